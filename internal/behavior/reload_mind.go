package behavior

import (
	"reflect"
	"slices"
	"unique"

	"github.com/throng-crowd/throng/internal/geom"
)

func (m *migration) move(t *thought) {
	was, wasKind, wasFirst := t.current, t.person.Kind, t.first
	t.person.Kind = m.heirs[wasKind]
	t.first, t.speed = unique.Make(m.change.Behavior(t.slot)), t.person.Speed(m.catalog)
	m.crowd.SetRadius(t.slot, float32(m.catalog.Kinds[t.person.Kind].Radius))
	m.moveVariables(t, m.old.variables.first(wasKind, wasFirst.Value(), nil))
	m.moveSenses(t)

	if t.current = m.stateOf[was]; t.current == none || t.first != wasFirst {
		start, ok := m.named[m.old.states[was].behavior]
		if !ok || t.first != wasFirst {
			start = m.named[t.first.Value()]
		}
		t.current, t.wake = none, 0
		t.vacate()
		t.enter(start)
		return
	}
	goalKept := m.moveGoal(t)
	placeKept := m.moveMemory(t)
	if seatKept := m.moveSeat(t); !m.sameAction[was] || !(goalKept && placeKept && seatKept) && t.result != done {
		t.restart()
	}
	if !m.sameAction[was] || !reflect.DeepEqual(m.old.states[was].span, t.state().span) {
		if t.until = never; t.state().slotsOf == nil || t.settled {
			t.startTimer()
		}
		if t.wake = 0; t.result == done {
			t.restart()
		}
	}
}

// restart has the state's action start again, from the slot that the thinker still holds, if any.
func (t *thought) restart() {
	t.started, t.result, t.memory, t.wake = false, running, memory{place: none}, 0
	t.intent.Go, t.intent.To, t.leaving = false, nil, false
}

// moveVariables keeps values by name. One that still has its first value takes the new first value.
func (m *migration) moveVariables(t *thought, wereFirst []float64) {
	values := m.variables.first(t.person.Kind, t.first.Value(), nil)
	for was, name := range m.old.variables.names {
		if i, ok := m.variables.index(name); ok && m.variables.types[i] == m.old.variables.types[was] && t.person.Vars[was] != wereFirst[was] {
			values[i] = t.person.Vars[was]
		}
	}
	t.person.Vars = values
}

func (m *migration) moveSenses(t *thought) {
	var heard uint64
	for was, name := range m.old.signals {
		if i := slices.Index(m.signals, name); i >= 0 {
			heard |= t.heard >> was & 1 << i
		}
	}
	t.heard, t.sentFrom = heard, m.shift(t.sentFrom)
	if t.bereft {
		t.exit, t.bereft = m.change.Carry(t.exit)
	}
}

func (m *migration) shift(p geom.Vec3) geom.Vec3 {
	if m.origin == m.old.origin {
		return p
	}
	return geom.Local(p.World(m.old.origin), m.origin)
}

func (m *migration) moveGoal(t *thought) (kept bool) {
	goal, ok := m.change.Carry(t.intent.Goal)
	if !ok {
		goal = t.at
	}
	t.intent.Goal = goal
	return ok || !t.intent.Go
}

func (m *migration) moveMemory(t *thought) (kept bool) {
	t.memory.anchor = m.shift(t.memory.anchor)
	was := t.memory.place
	if was == none {
		return true
	}
	if t.memory.shunned != none {
		t.memory.shunned = m.placeOf[t.memory.shunned]
	}
	if t.memory.place = m.placeOf[was]; t.intent.To == nil {
		return m.samePlace[was]
	}
	task, leaves := t.state().task.(*leaving)
	if t.intent.To = nil; !leaves || !m.samePlace[was] || !slices.Contains(task.places, t.memory.place) {
		t.memory.place = none
		return false
	}
	t.intent.To = m.exits.of[t.memory.place].to
	return true
}

// moveSeat gives up a slot that the state has no use for, and gets up from one that has moved.
func (m *migration) moveSeat(t *thought) (kept bool) {
	if !t.asked {
		return true
	}
	if s := t.state(); t.held == none || !slices.Contains(s.slotsOf, t.held) && !(s.source.Keep && t.settled) {
		t.vacate()
		return false
	}
	if spot, isSlot := t.ownSpot(); t.settled && isSlot && t.at.Pos.Dist(spot.At.Pos) <= nearSpot {
		t.settle(spot)
	} else if t.settled {
		t.unsettle()
	}
	return true
}
