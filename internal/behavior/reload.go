package behavior

import (
	"reflect"
	"slices"

	"github.com/throng-crowd/throng/internal/crowd"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/place"
)

// Change is a changed world, for [Runner.Reload].
type Change struct {
	Program *Program
	Crowd   *crowd.Crowd // the same, or another with the same bodies and intents
	// Behavior returns the behaviour in which the body would start now.
	Behavior func(slot int32) string
	// Carry moves a point of the old navmesh to the new, if that has floor there.
	Carry func(navmesh.Point) (navmesh.Point, bool)
}

// Reload goes on with another program. Things are matched by name; an NPC that is gone has
// an heir. A mind keeps its state, time, variables and slot where those still exist, and starts its
// action again only if that, or the place that it chose, has changed.
func (r *Runner) Reload(c Change) {
	m := migration{change: c, Runner: r, old: r.Program, heirs: c.Program.catalog.Heirs(r.catalog)}
	board, sameCrowd := r.board, r.crowd == c.Crowd
	r.Program, r.crowd, r.board = c.Program, c.Crowd, place.NewBoard(c.Program.places)
	if r.mesh != m.old.mesh {
		r.lookout.searcher = navmesh.NewSearcher(r.mesh)
	}
	for i := range r.workers {
		r.workers[i].mind, r.workers[i].intent, r.workers[i].mesh = nil, nil, nil // or a last thought keeps the old world in memory
	}
	r.Grow()
	m.matchStates()
	m.matchPlaces()
	m.moveAwareness()
	m.moveBoard(board)
	m.moveExits(sameCrowd)
	r.moveErrands()
	m.moveVisitors(sameCrowd)
	for slot := range r.minds {
		if r.minds[slot].id != 0 {
			m.move(r.serially(int32(slot)))
		}
	}
	r.carryKin(c.Carry)
	r.carryWounds()
}

// migration takes minds from the old program to the runner's.
type migration struct {
	change Change
	*Runner
	old *Program

	heirs                 []int   // by their old kinds
	stateOf, placeOf      []int32 // by their old numbers; none if gone
	sameAction, samePlace []bool  // likewise
}

func (m *migration) matchStates() {
	for i, name := range m.old.States {
		next, ok := m.named[name]
		if !ok {
			next = none
		}
		m.stateOf = append(m.stateOf, next)
		m.sameAction = append(m.sameAction, ok && reflect.DeepEqual(m.old.states[i].source.Action, m.states[next].source.Action))
	}
}

func (m *migration) matchPlaces() {
	for i := range m.old.places.Places {
		was := &m.old.places.Places[i]
		next, ok := m.places.Index(was.Name)
		if !ok {
			next = none
		}
		m.placeOf = append(m.placeOf, next)
		m.samePlace = append(m.samePlace, ok && reflect.DeepEqual(was, &m.places.Places[next]))
	}
}

// moveExits spares the search of the whole mesh for each exit that has not changed.
func (m *migration) moveExits(sameCrowd bool) {
	old := m.exits.of
	m.openExits(func(place int32) *exit {
		if was := slices.Index(m.placeOf, place); sameCrowd && was >= 0 && was < len(old) && m.samePlace[was] {
			return &old[was]
		}
		return nil
	})
}

// moveBoard keeps people in their slots, and lines in their order, as far as there is still room.
func (m *migration) moveBoard(old *place.Board) {
	for was, now := range m.placeOf {
		var waiting []int32
		for index, slot := range old.Holders(int32(was)) {
			if slot == place.Nobody {
				continue
			}
			if m.minds[slot].held = none; now != none && index < len(m.board.Holders(now)) {
				m.board.Claim(now, index, slot)
				m.minds[slot].held = now
			} else {
				waiting = append(waiting, slot)
			}
		}
		for _, slot := range append(waiting, old.Line(int32(was))...) {
			if m.minds[slot].held = none; now != none && m.board.Join(now, slot) {
				m.minds[slot].held = now
			}
		}
	}
}
