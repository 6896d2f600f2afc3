package event

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

var fire, door = subject{"fire", true}, subject{name: "door"}

func sets(name string, at *Time, what subject, on bool) Event {
	return Event{Name: name, at: at, on: []string{name}, changes: []change{{subject: what, on: on}}}
}

func scheduleOf(events ...Event) *Schedule {
	return &Schedule{Events: events, Closable: []string{door.name}, rate: 1, log: newLog()}
}

func at(seconds float64) Now { return Now{seconds, seconds} }

func TestAHazardCountsFromTheStartThatTookEffect(t *testing.T) {
	const hour = 3600
	rapid.Check(t, func(t *rapid.T) {
		// Each timed event has an hour of the day to itself, and signals come at half past.
		events := []Event{sets("light", nil, fire, true), sets("douse", nil, fire, false)}
		for _, h := range rapid.SliceOfNDistinct(rapid.IntRange(1, 23), 0, 4, rapid.ID).Draw(t, "hours") {
			events = append(events, sets("timed", &Time{float64(h * hour), rapid.Bool().Draw(t, "daily")}, fire, rapid.Bool().Draw(t, "starts")))
		}
		signals := rapid.MapOfN(rapid.IntRange(0, 95), rapid.SampledFrom([]string{"light", "douse"}), 0, 5).Draw(t, "signals")
		s, lasts, began := scheduleOf(events...), false, 0.0
		for half := range 2 * 96 {
			now := float64(half+1) * hour / 2
			if half%2 == 0 {
				s.Hear(signals[half/2], at(now))
			}
			happened, _ := s.Advance(at(now-hour/2), at(now), nil)
			for _, e := range happened {
				if e.changes[0].on && !lasts {
					began = now
				}
				lasts = e.changes[0].on
			}
			if got, ok := s.Standing(at(now)).Hazards[fire.name]; ok != lasts || lasts && math.Abs(got-began) > 0.001 {
				t.Fatalf("at %v h it lasts: %v, since %v h; want %v, since %v h", now/hour, ok, got/hour, lasts, began/hour)
			}
		}
	})
}

func TestWhatWasSetOffOutlivesAReload(t *testing.T) {
	late := sets("shut", nil, door, true)
	late.after = 10
	old := scheduleOf(late)
	old.Hear("shut", at(5))
	old.Hear("shut", at(8))
	s := scheduleOf(sets("open", &Time{Seconds: 20}, door, false), late)
	s.Continue(old)
	if s.Pending(at(8), 6) || !s.Pending(at(8), 7) {
		t.Error("it is not due 10 s after the first signal")
	}
	s.Advance(at(14), at(15), nil)
	if shut, opened := s.Standing(at(19)).Closed, s.Standing(at(20)).Closed; !slices.Equal(shut, []Closure{{Place: door.name}}) || opened != nil {
		t.Errorf("closed are %v, and then %v", shut, opened)
	}
}
