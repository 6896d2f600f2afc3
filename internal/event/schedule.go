package event

import (
	"math"
	"slices"

	"github.com/throng-crowd/throng/internal/config"
)

// Schedule is a world's events in one run.
type Schedule struct {
	Events   []Event  // in the order of their names
	Closable []string // the places that any of them closes

	outbreaks []Event // one for each hazard
	rate      float64
	log
}

// Now is how far a run has come.
type Now struct {
	Elapsed float64 // seconds
	Turned  float64 // seconds that the clock has gone on from the world's start, over any number of days
}

// log is what does not follow from the time. Its times are elapsed seconds, and it names things, so it outlives a reload.
type log struct {
	due, fired map[string]float64 // by event: when one that was set off is to happen, and when it last did
	changes    map[subject]past   // the latest that no timed event made
}

func newLog() log { return log{map[string]float64{}, map[string]float64{}, map[subject]past{}} }

// Continue takes over what has happened under the schedule of an earlier version of the world.
func (s *Schedule) Continue(old *Schedule) {
	s.log = old.log
	for name := range s.due {
		if s.Find(name) == nil {
			delete(s.due, name)
		}
	}
}

// Find returns the event of that name, or nil.
func (s *Schedule) Find(name string) *Event {
	if i := slices.IndexFunc(s.Events, func(e Event) bool { return e.Name == name }); i >= 0 {
		return &s.Events[i]
	}
	return nil
}

const day = float64(config.Day)

// slack keeps an event that falls on a tick from slipping to the next by rounding, in seconds.
const slack = 1e-6

// times returns how often the event's time has come by now, and how many seconds ago it last did.
func (s *Schedule) times(e *Event, now Now) (count, ago float64) {
	if e.at == nil {
		return 0, 0
	}
	if !e.at.ByClock {
		if ago = now.Elapsed - e.at.Seconds + slack; ago < 0 {
			return 0, 0
		}
		return 1, ago
	}
	since := now.Turned - e.at.Seconds + slack
	if since < 0 {
		return 0, 0
	}
	return 1 + math.Floor(since/day), math.Mod(since, day) / max(s.rate, slack)
}

// comes reports whether an event's time comes after one moment and by another.
func (s *Schedule) comes(e *Event, after, by Now) bool {
	before, _ := s.times(e, after)
	since, _ := s.times(e, by)
	return since > before
}

func (s *Schedule) isDue(e *Event, by Now) bool {
	at, ok := s.due[e.Name]
	return ok && at <= by.Elapsed+slack
}

// Hear sets off the events that wait for a signal.
func (s *Schedule) Hear(signal string, now Now) {
	for i := range s.Events {
		e := &s.Events[i]
		if _, waiting := s.due[e.Name]; !waiting && slices.Contains(e.on, signal) {
			s.due[e.Name] = now.Elapsed + e.after
		}
	}
}

// SetOff makes an event due at once.
func (s *Schedule) SetOff(e *Event, now Now) { s.due[e.Name] = now.Elapsed }

// Advance appends the events that happen after one moment and by another, and reports whether
// [Schedule.Standing] may have changed.
func (s *Schedule) Advance(after, by Now, happened []*Event) (_ []*Event, changed bool) {
	for i := range s.Events {
		e := &s.Events[i]
		due := s.isDue(e, by)
		if due {
			delete(s.due, e.Name)
			for _, c := range e.changes {
				s.record(c, by)
			}
		}
		if due || s.comes(e, after, by) {
			s.fired[e.Name], happened, changed = by.Elapsed, append(happened, e), changed || len(e.changes) > 0
		}
	}
	return happened, changed || s.breaksOut(after, by)
}

func (s *Schedule) breaksOut(after, by Now) bool {
	for i := range s.outbreaks {
		if s.comes(&s.outbreaks[i], after, by) {
			return true
		}
	}
	return false
}

// Pending reports whether any event or hazard is to come within so many seconds.
func (s *Schedule) Pending(now Now, seconds float64) bool {
	end := Now{now.Elapsed + seconds, now.Turned + seconds*s.rate}
	for i := range s.Events {
		if e := &s.Events[i]; s.comes(e, now, end) || s.isDue(e, end) {
			return true
		}
	}
	return s.breaksOut(now, end)
}

// Repeats reports whether an event's guidance is still being given.
func (s *Schedule) Repeats(e *Event, tell *Tell, now Now) bool {
	at, ok := s.fired[e.Name]
	return ok && now.Elapsed < at+tell.Seconds
}
