package sim

import (
	"cmp"
	"slices"

	"github.com/throng-crowd/throng/internal/behavior"
	"github.com/throng-crowd/throng/internal/dense"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/person"
	"github.com/throng-crowd/throng/internal/population"
)

// roster says who has which slot.
type roster struct {
	npcs  []npc   // by slot
	order []entry // by rising ID; it may hold some who have gone since the last frame
	gone  bool    // it does

	populations []string // the names of all that anybody has come from

	memories  memories
	firstFill []int32 // the slots of those who came with one in this tick
	near      []int32
}

type npc struct {
	id         uint32 // zero in a free slot
	appearance uint16
	again      bool  // they are to have another body
	led        bool  // they came as a companion
	ledBy      int32 // of someone of this kind
	population int32 // into the roster's
	person     *person.Person
}

type entry struct {
	id   uint32
	slot int32
}

// mostAtOnce is how many people may come or go in a tick before it has to make room for them.
const mostAtOnce = 4096

// emptied returns an empty list, and lets go of the room that a multitude has needed.
func emptied[T any](list []T) []T {
	if cap(list) > 4*mostAtOnce && len(list) <= mostAtOnce {
		return make([]T, 0, mostAtOnce)
	}
	return list[:0]
}

// reserve makes the people of the whole pool, and room for them everywhere, ahead of time.
func (s *Sim) reserve() {
	const forPlayers, forEvents, forCorners = 64, 256, 1024
	r, slots := &s.roster, s.pops.Slots()
	people := dense.Grow[person.Person](nil, slots-len(r.npcs))
	r.npcs = dense.Grow(r.npcs, slots)
	for i := range people {
		r.npcs[slots-len(people)+i].person = &people[i]
	}
	n := s.program.Variables()
	vars := make([]float64, n*slots)
	for slot := range r.npcs {
		if p := r.npcs[slot].person; r.npcs[slot].id == 0 {
			p.Vars = vars[slot*n : slot*n : (slot+1)*n]
		}
	}
	atOnce := min(slots, mostAtOnce)
	r.order = slices.Grow(r.order, slots+atOnce-len(r.order))
	s.shown = shown{make([]int32, 0, slots+forPlayers), s.showNPCs}
	r.near = slices.Grow(r.near, 64)
	r.populations = slices.Grow(r.populations, len(s.world.Populations))
	r.firstFill = slices.Grow(r.firstFill, atOnce)
	s.out.People = slices.Grow(s.out.People[:0], slots+forPlayers)
	s.out.Entered, s.out.Left = slices.Grow(s.out.Entered, atOnce), slices.Grow(s.out.Left, atOnce)
	s.out.Events = slices.Grow(s.out.Events[:0], forEvents)
	s.answers.list = slices.Grow(s.answers.list[:0], forPlayers)
	s.answers.corners = slices.Grow(s.answers.corners[:0], forCorners)
}

func (s *Sim) newID() uint32 {
	s.lastID++
	return s.lastID
}

// prune drops those who have gone from the order.
func (r *roster) prune() {
	if r.gone {
		r.order, r.gone = slices.DeleteFunc(r.order, func(e entry) bool { return r.npcs[e.slot].id != e.id }), false
	}
}

func (r *roster) renumberLeaders(heirs []int) {
	for slot := range r.npcs {
		if n := &r.npcs[slot]; n.id != 0 && n.led {
			n.ledBy = int32(heirs[n.ledBy])
		}
	}
}

// number returns a population's place in the list, which takes less room than its name.
func (r *roster) number(population string) int32 {
	i := slices.Index(r.populations, population)
	if i < 0 {
		i, r.populations = len(r.populations), append(r.populations, population)
	}
	return int32(i)
}

func (r *roster) find(id uint32) (slot int32, ok bool) {
	i, ok := slices.BinarySearchFunc(r.order, id, func(e entry, id uint32) int { return cmp.Compare(e.id, id) })
	if !ok {
		return 0, false
	}
	return r.order[i].slot, true
}

// host is the sim as its populations see it.
type host Sim

// Position is where the body is drawn, since that is what a player may see vanish.
func (h *host) Position(slot int32) geom.Vec3 {
	return h.crowd.At(slot).Pos.Add(h.minds.Offset(slot).At(0))
}

func (h *host) AnyoneNear(at navmesh.Point, metres float32) bool {
	h.roster.near = h.crowd.Near(at, metres, h.roster.near[:0])
	return len(h.roster.near) > 0
}

func (h *host) Enter(a population.Arrival) {
	n := &h.roster.npcs[a.Slot]
	n.person.Become(a.Kind, a.Identity)
	h.roster.memories.restore(n.person)
	*n = npc{id: (*Sim)(h).newID(), appearance: n.person.Appearance(), person: n.person, population: h.roster.number(a.Population), again: a.Again}
	if a.Leader >= 0 {
		n.led, n.ledBy = true, int32(h.roster.npcs[a.Leader].person.Kind)
	}
	if a.FirstFill {
		h.roster.firstFill = append(h.roster.firstFill, a.Slot)
	}
	h.roster.order = append(h.roster.order, entry{n.id, a.Slot})
	h.minds.Add(a.Slot, behavior.Birth{
		ID: n.id, Person: n.person, Errand: a.Errand, Behavior: a.Behavior, Leader: a.Leader, At: a.At, Facing: a.Facing, Goal: a.Goal, HasGoal: a.HasGoal,
		AtRest: a.AtRest, Delay: a.Delay, Exit: a.Exit, Relation: a.Relation, Apart: a.Apart,
	})
	h.out.Entered = append(h.out.Entered, Entrant{
		ID: n.id, Config: uint16(a.Kind), At: a.At.Pos, Population: a.Population, Ordinal: a.Ordinal, Again: a.Again,
		Age: n.person.Age(h.catalog), Speed: n.person.Speed(h.catalog), Delay: a.Delay,
	})
}

func (h *host) Exit(slot int32) {
	h.out.Left = append(h.out.Left, Leaver{ID: h.roster.npcs[slot].id})
	if n := &h.roster.npcs[slot]; n.again {
		h.roster.memories.keep(n.person)
	}
	h.minds.Remove(slot)
	h.roster.npcs[slot].id, h.roster.gone = 0, true
}
