package behavior

import (
	"cmp"
	"slices"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
)

// lingering is how far past a trigger radius a player must go to have left it, in metres,
// so that one who stands on its edge does not come and go.
const lingering = 0.2

// Trigger is a player's coming into an NPC's trigger radius, or leaving it.
type Trigger struct {
	NPC, Player uint32 // IDs
	Entered     bool
	At          navmesh.Point // of the NPC
}

// lookout keeps track of which players are in which trigger radius.
type lookout struct {
	now, before []sighting // by NPC, then player
	near        []int32
	searcher    *navmesh.Searcher
}

type sighting struct {
	npc, player uint32
	slot        int32
	at          navmesh.Point
	distance    float32
}

func bySighting(a, b sighting) int {
	return cmp.Or(cmp.Compare(a.npc, b.npc), cmp.Compare(a.player, b.player))
}

func (l *lookout) reserve(room int) {
	l.now, l.before, l.near = slices.Grow(l.now, room), slices.Grow(l.before, room), slices.Grow(l.near, room)
}

// Sense starts a tick, at a time of day in seconds, and tells minds about the players and their own
// groups. The players are in the order of their IDs, and must stay as they are until the next call.
func (r *Runner) Sense(tick uint32, clock float64, players []Player) {
	r.tick, r.clock, r.players = tick, clock, players
	r.report = Report{r.report.Triggers[:0], r.report.Lines[:0], r.report.Leavers[:0]}
	l := &r.lookout
	l.now, l.before = l.before[:0], l.now
	for i := range players {
		r.lookRound(&players[i])
	}
	slices.SortFunc(l.now, bySighting)
	r.notice()
	r.watchKin()
	if tick%thinkEvery == 0 {
		r.reviewHelpers()
		r.countHeads(true)
	} else if r.parties && r.crowd.LimitsDetail() {
		r.countHeads(false)
	}
	if tick%TicksPerSecond == 0 && len(r.exits.of) > 0 {
		r.countLeavers()
	}
}

// lookRound lists the NPCs who have a player in their trigger radius.
func (r *Runner) lookRound(p *Player) {
	l := &r.lookout
	l.near = r.crowd.Near(p.At, r.trigger+lingering, l.near[:0])
	for _, slot := range l.near {
		m := &r.minds[slot]
		s := sighting{npc: m.id, player: p.ID, slot: slot, at: r.crowd.At(slot)}
		s.distance = s.at.Pos.Flat().Dist(p.At.Pos.Flat())
		radius := float32(r.catalog.Kinds[m.person.Kind].Trigger)
		if radius == 0 || s.distance > radius+lingering {
			continue
		}
		if _, was := slices.BinarySearchFunc(l.before, s, bySighting); was || s.distance <= radius && r.noWallBetween(s, p) {
			l.now = append(l.now, s)
		}
	}
}

// noWallBetween tells a wall from a post or a bench by how far it is round.
func (r *Runner) noWallBetween(s sighting, p *Player) bool {
	const detour, every = 4, 5 // metres; ticks
	return r.mesh.Sees(s.at, p.At) || (r.tick+s.npc)%every == 0 && r.lookout.searcher.Within(s.at, p.At, s.distance+detour)
}

// notice wakes those whom a player has come near or left.
func (r *Runner) notice() {
	l := &r.lookout
	for _, s := range l.before {
		m := &r.minds[s.slot]
		if m.id != s.npc {
			continue
		}
		m.playersNear, m.watching = 0, 0
		if _, still := slices.BinarySearchFunc(l.now, s, bySighting); !still {
			m.wentAway, m.wake = true, r.tick
			r.report.Triggers = append(r.report.Triggers, Trigger{s.npc, s.player, false, r.crowd.At(s.slot)})
		}
	}
	var nearest float32
	for _, s := range l.now {
		m := &r.minds[s.slot]
		if m.playersNear++; m.playersNear == 1 || s.distance < nearest {
			m.watching, nearest = s.player, s.distance
		}
		if _, was := slices.BinarySearchFunc(l.before, s, bySighting); !was {
			m.cameNear, m.wake = true, r.tick
			r.report.Triggers = append(r.report.Triggers, Trigger{s.npc, s.player, true, s.at})
		}
	}
}

// Player is a body that minds notice, and that something else moves.
type Player struct {
	ID  uint32
	At  navmesh.Point
	Vel geom.Vec2
}

func (r *Runner) player(id uint32) (*Player, bool) {
	i, ok := slices.BinarySearchFunc(r.players, id, func(p Player, id uint32) int { return cmp.Compare(p.ID, id) })
	if !ok {
		return nil, false
	}
	return &r.players[i], true
}
