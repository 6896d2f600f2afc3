package behavior

import (
	"slices"

	"github.com/throng-crowd/throng/internal/crowd"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/note"
	"github.com/throng-crowd/throng/internal/place"
)

const (
	thinkEvery = TicksPerSecond / 2 // ticks between thoughts, when nothing happens
	mostHops   = 8                  // transitions in one thought; a longer chain goes on in the next
)

var retryAfter = Span{1, 2}

// thought is one worker's view of the mind that it attends to.
type thought struct {
	*Runner
	*mind
	slot   int32
	at     navmesh.Point
	mesh   *navmesh.Mesh // with the closures and dangers that the thinker knows of
	intent *crowd.Intent

	near   []int32
	values []float64
	queued []effect

	why     string // the next state is entered
	steps   []Step
	waiting []int32 // slots whose thoughts call the game
	inTurn  bool    // those are being had
	noted   []note.Note
}

func (t *thought) turnTo(slot int32) {
	t.slot, t.mind, t.at, t.intent = slot, &t.minds[slot], t.crowd.At(slot), t.crowd.Intent(slot)
	t.mesh = t.believedMesh()
}

func (t *thought) state() *state { return &t.states[t.current] }

func (t *thought) place(i int32) *place.Place { return &t.places.Places[i] }

// run is one thought: act, and take transitions until none applies.
func (t *thought) run() {
	t.wake = t.tick + thinkEvery - (t.tick+t.id)%thinkEvery // spread over the ticks by ID
	for hop := 0; ; hop++ {
		if t.postponed() {
			return
		}
		t.perform()
		if hop == mostHops {
			break
		}
		way := t.choose(hop == 0)
		if way == nil {
			t.rest()
			break
		}
		if way.readsEvents {
			t.forgetEvents() // one event causes one transition
		}
		t.why = way.why
		t.enter(way.to)
	}
	t.forgetEvents()
	t.drawn &^= t.state().eventBits
	t.setAlarms()
}

// perform starts or continues the state's action.
func (t *thought) perform() {
	if t.result.failed() && t.tick >= t.retry {
		t.started = false
	}
	before := t.result
	switch task := t.state().task; {
	case !t.started:
		before, t.started, t.memory.resume = running, true, 0
		t.intent.Speed = t.cruise()
		t.result = task.start(t)
	case t.result == running:
		t.intent.Speed = t.cruise()
		t.result = task.update(t)
	}
	if t.tick >= t.until {
		t.result = done
	}
	if t.result.failed() && before == running {
		t.retry = t.tick + retryAfter.draw(&t.dice.actions)
	}
}

// rest is for an action that is over, with no transition to take. Whoever is stuck keeps pressing on.
func (t *thought) rest() {
	if t.result == running {
		return
	}
	if t.state().slotsOf != nil {
		t.vacate()
	}
	if t.result != stuck {
		t.intent.Go = false
	}
}

// choose returns the first transition that applies, or nil. Those with an interval get one try a tick.
func (t *thought) choose(firstTry bool) *transition {
	ways := t.state().ways
	for i := range ways {
		way := &ways[i]
		if way.every != 0 && (!firstTry || !t.isDue(way)) {
			continue
		}
		if way.when(t) == 0 {
			t.drawn &^= way.bit
			continue
		}
		if way.barred || t.drawn&way.bit != 0 {
			continue
		}
		if t.drawn |= way.bit; way.chance == 1 || t.dice.chances.Float32() < way.chance {
			return way
		}
	}
	return nil
}

// isDue reports whether a transition's interval has just come round. Someone far from every player thinks only in their turn.
func (t *thought) isDue(way *transition) bool {
	since := t.sinceFor(way)
	return since >= way.every && since%way.every < t.crowd.Stride(t.slot)
}

// sinceFor returns the ticks by which a transition's interval is counted.
func (t *thought) sinceFor(way *transition) uint32 {
	if way.fromAny {
		return t.tick - t.born
	}
	return t.tick - t.entered
}

// enter leaves the present state for another, whose action starts at the next [thought.perform].
func (t *thought) enter(next int32) {
	t.noteStep(next)
	to := &t.states[next]
	if t.current == none || t.state().behavior != to.behavior {
		t.drawn = 0
	}
	if t.settled && (to.source.Keep || t.state().source.Keep && slices.Contains(to.slotsOf, t.held)) {
		t.intent.Go = false
	} else {
		t.vacate()
		*t.intent = crowd.Intent{}
	}
	t.current, t.entered, t.until, t.wake = next, t.tick, never, min(t.wake, t.tick+thinkEvery)
	t.started, t.result, t.memory = false, running, memory{place: none}
	if t.aware != nil {
		t.aware.of[t.slot].venturing = false
		t.useChart(t.slot)
		t.mesh = t.believedMesh()
	}
	t.drawn &^= firstAnyBit - 1
	t.leaving, t.luck = false, t.dice.chances.Float32()
	if to.slotsOf == nil || t.settled {
		t.startTimer()
	}
}

func (t *thought) startTimer() {
	if span := t.state().span; span != nil {
		t.until = t.tick + span.draw(&t.dice.actions)
	}
}

// setAlarms brings the next thought forward to when something is due, so that times are exact.
func (t *thought) setAlarms() {
	s := t.state()
	t.wakeAt(t.until)
	t.wakeAt(t.memory.resume)
	if i, _ := slices.BinarySearch(s.alarms, t.tick-t.entered+1); i < len(s.alarms) {
		t.wakeAt(t.entered + s.alarms[i])
	}
	for i := range s.ways {
		if way := &s.ways[i]; way.every != 0 {
			t.wakeAt(t.tick + way.every - t.sinceFor(way)%way.every)
		}
	}
}

func (t *thought) wakeAt(tick uint32) {
	if tick > t.tick {
		t.wake = min(t.wake, tick)
	}
}

// stayAlert asks for the next thought soon, as tracking something that moves does.
func (t *thought) stayAlert() { t.wakeAt(t.tick + 3) }

// around returns the slots of the NPCs near the thinker, itself among them, until the next call.
func (t *thought) around(radius float32) []int32 {
	t.near = t.crowd.Near(t.at, radius, t.near[:0])
	return t.near
}
