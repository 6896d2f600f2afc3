package sim

import (
	"cmp"
	"slices"

	"github.com/throng-crowd/throng/internal/behavior"
	"github.com/throng-crowd/throng/internal/dense"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/rng"
)

// frame describes the world as it stands.
func (s *Sim) frame(questions []Question) *Frame {
	f := &s.out
	f.Tick, f.Clock, f.Live, f.Pool, f.Names = s.tick, s.clock, s.pops.Live(), s.pops.Size(), s.names
	f.Closed, f.Detail = s.timeline.shown, float32(s.movement(s.world).FullDetail)
	s.roster.prune()
	f.Players, s.shown.slots = f.Players[:0], s.shown.slots[:0]
	f.People = slices.Grow(f.People[:0], len(s.roster.order)+len(s.players.list))
	players := s.players.list
	for _, e := range s.roster.order {
		for ; len(players) > 0 && players[0].id < e.id; players = players[1:] {
			s.showPlayer(&players[0])
		}
		if !s.crowd.Far(e.slot) {
			s.shown.slots = append(s.shown.slots, e.slot)
		}
	}
	for i := range players {
		s.showPlayer(&players[i])
	}
	f.People = f.People[:len(s.shown.slots)]
	s.pool.For(len(f.People), 1024, s.shown.fill)
	slices.SortFunc(f.Players, func(a, b Player) int { return cmp.Compare(a.Key, b.Key) })
	s.showLinks()
	f.Answers = s.Ask(questions)
	return f
}

// shown is who is in the frame.
type shown struct {
	slots []int32 // as in Frame.People; negative for a player
	fill  func(worker, from, to int)
}

func (s *Sim) showNPCs(_, from, to int) {
	for i := from; i < to; i++ {
		s.fetchShown(s.shown.slots[i:to])
		if slot := s.shown.slots[i]; slot >= 0 {
			n, look, p := &s.roster.npcs[slot], s.minds.Look(slot), &s.out.People[i]
			p.ID, p.Pos, p.Vel, p.Heading, p.Offset = n.id, s.crowd.At(slot).Pos, s.crowd.Vel(slot), s.crowd.Heading(slot), look.Offset.At(0)
			p.Config, p.State, p.Clip, p.Appearance, p.Watching, p.IsPlayer = uint16(n.person.Kind), look.State, look.Clip, n.appearance, look.Watching, false
		}
	}
}

// fetchShown starts fetching what will be needed of those a little way down a list; see [dense.Fetch].
func (s *Sim) fetchShown(slots []int32) {
	const ahead = 5
	if len(slots) <= 2*ahead || slots[ahead] < 0 || slots[2*ahead] < 0 {
		return
	}
	dense.Fetch(&s.roster.npcs[slots[2*ahead]])
	dense.Fetch(&s.roster.npcs[slots[ahead]].person.Kind)
	s.crowd.Fetch(slots[ahead])
	s.minds.FetchLook(slots[ahead])
}

func (s *Sim) showPlayer(p *player) {
	looks := rng.New(uint64(p.id))
	s.out.People = append(s.out.People[:len(s.shown.slots)], Person{
		ID: p.id, Pos: p.feet(), Vel: p.vel, Heading: p.heading, IsPlayer: true,
		Config: uint16(len(s.names.Configs) - 1), State: uint16(len(s.names.States) - 1), Appearance: uint16(looks.Uint64()),
	})
	s.shown.slots = append(s.shown.slots, -1)
	s.out.Players = append(s.out.Players, Player{Key: p.key, ID: p.id, Seq: p.seq, Pos: p.feet(), Poly: p.at.Poly})
}

// mostSteps is how many of an NPC's transitions an answer has.
const mostSteps = 8

// answers is the memory of the latest answers.
type answers struct {
	list    []Answer
	corners []geom.Vec3
	steps   []behavior.Step
}

// Ask answers questions between ticks, and changes nothing in the world. The answers are valid
// until the next call or step, and replace those of the last frame.
func (s *Sim) Ask(questions []Question) []Answer {
	a := &s.answers
	a.list, a.corners, a.steps = a.list[:0], a.corners[:0], a.steps[:0]
	for _, q := range questions {
		answer := Answer{Question: q}
		if q.Route != nil {
			answer.Routed = s.route(q.Route)
			answer.Routed.N, answer.Routed.Tick = q.Route.N, s.tick
		} else if slot, ok := s.roster.find(q.ID); ok {
			intent, first := s.crowd.Intent(slot), len(a.corners)
			a.corners = s.crowd.Path(slot, a.corners)
			answer.At = s.crowd.At(slot).Pos
			answer.Found, answer.Going, answer.Goal, answer.Path = true, intent.Go, intent.Goal.Pos, slices.Clip(a.corners[first:])
			answer.Config, answer.State = s.catalog.Kinds[s.roster.npcs[slot].person.Kind].Name, s.names.States[s.minds.Look(slot).State]
			answer.Action, answer.Result = s.minds.Doing(slot)
			pin, _ := s.pinOf(q.ID)
			first, a.steps = len(a.steps), s.minds.LastSteps(slot, mostSteps, a.steps)
			answer.Pinned, answer.Steps = pin != nil, slices.Clip(a.steps[first:])
		}
		a.list = append(a.list, answer)
	}
	return a.list
}
