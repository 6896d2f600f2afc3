package gateway

import (
	"cmp"
	"math"
	"slices"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/sim"
)

// maxOverview is about the most people that an overview sends from beyond the camera's range.
const maxOverview = 20_000

// vantage is where a client sees from that has more than one place to: a host, an overview, or whoever pins NPCs.
type vantage struct {
	key      uint32 // of its commands
	overview bool
	own      []ownPlayer // by rising id
}

type ownPlayer struct {
	id, key uint32 // of the body; the host's
	at      geom.Vec2
}

// locate finds the session's players in the frame. It needs the session's lock.
func (h *hosting) locate(f *sim.Frame, overview bool) *vantage {
	v := &h.vantage
	v.key, v.overview, v.own = h.key, overview, v.own[:0]
	for i := range h.players {
		if j, ok := slices.BinarySearchFunc(f.Players, h.players[i].key, byKey); ok {
			v.own = append(v.own, ownPlayer{f.Players[j].ID, h.players[i].pose.Key, f.Players[j].Pos.Flat()})
		}
	}
	slices.SortFunc(v.own, func(a, b ownPlayer) int { return cmp.Compare(a.id, b.id) })
	return v
}

// keyOf returns the host's key for a body, or zero if that is not one of its players.
func (v *vantage) keyOf(id uint32) uint32 {
	if v == nil {
		return 0
	}
	if i, ok := slices.BinarySearchFunc(v.own, id, func(p ownPlayer, id uint32) int { return cmp.Compare(p.id, id) }); ok {
		return v.own[i].key
	}
	return 0
}

func (v *vantage) pins(f *sim.Frame, id uint32) bool {
	i, ok := slices.BinarySearchFunc(f.Pins, id, func(p sim.Pin, id uint32) int { return cmp.Compare(p.ID, id) })
	return ok && f.Pins[i].By == v.key
}

// oneIn returns by how much an overview thins a crowd. It is a power of two, so that it seldom changes.
func oneIn(people int) (n uint32) {
	for n = 1; people > int(n)*maxOverview; n *= 2 {
	}
	return n
}

// survey is how far each person is from the nearest of a vantage's places. One serves every client in turn.
type survey struct {
	distance []float32 // by person; it means something only for those who are found
	noted    []bool    // likewise, and all false between uses
	found    []int32
}

// look returns, in order, the indices of everyone whom the client might see. Both they and the distances are valid until the next call.
func (s *survey) look(g *grid, f *sim.Frame, at outlook) []int32 {
	s.distance, s.noted, s.found = sized(s.distance, len(f.People)), sized(s.noted, len(f.People)), s.found[:0]
	v := at.vantage
	if v.overview {
		s.noteAll(f)
	}
	s.noteAround(g, at)
	for _, p := range v.own {
		s.noteAround(g, outlook{placed: true, centre: p.at, reach: at.reach})
	}
	for i := range f.Pins {
		if j, there := slices.BinarySearchFunc(f.People, f.Pins[i].ID, byID); there && f.Pins[i].By == v.key {
			s.note(int32(j), 0)
		}
	}
	slices.Sort(s.found)
	for _, i := range s.found {
		s.noted[i] = false
	}
	return s.found
}

// noteAll has players followed closely, since their areas turn with them. Ids are scrambled, so that no kind of person is favoured.
func (s *survey) noteAll(f *sim.Frame) {
	most := math.MaxUint32 / oneIn(len(f.People))
	for i := range f.People {
		if p := &f.People[i]; p.IsPlayer {
			s.note(int32(i), 0)
		} else if p.ID*0x9e3779b1 <= most {
			s.note(int32(i), anywhere)
		}
	}
}

// anywhere is the distance of someone who is in view however far off they are.
const anywhere = math.MaxFloat32

func (s *survey) noteAround(g *grid, at outlook) {
	for _, i := range g.around(at) {
		p := &g.people[i]
		if d := p.Pos.Add(p.Offset).Flat().Dist(at.centre); d <= at.reach || !s.noted[i] || s.distance[i] != anywhere {
			s.note(i, d)
		}
	}
}

func (s *survey) note(i int32, distance float32) {
	if !s.noted[i] {
		s.noted[i], s.distance[i], s.found = true, distance, append(s.found, i)
	}
	s.distance[i] = min(s.distance[i], distance)
}
