package event

import (
	"cmp"
	"maps"
	"math"
	"slices"
)

// subject is a place or a hazard.
type subject struct {
	name   string
	hazard bool
}

// change closes or opens a place, or starts or stops a hazard.
type change struct {
	subject
	on     bool
	hidden bool // of a closure: people must find it
}

// past is a change that was made, so many seconds into the run. That may be before its start.
type past struct {
	change
	at float64
}

// Standing is what the events up to some time have left, by name.
type Standing struct {
	Closed  []Closure          // in the order of their names
	Hazards map[string]float64 // the elapsed seconds at which each of those that last began
}

// Closure is a place that stands closed.
type Closure struct {
	Place  string
	Hidden bool // people must see it, or be told
}

// SetClosed closes or opens a place that some event closes, until an event next does.
func (s *Schedule) SetClosed(place string, closed, hidden bool, now Now) {
	s.record(change{subject{name: place}, closed, hidden}, now)
}

// record logs a change. Starting a hazard that lasts already does nothing.
func (s *Schedule) record(c change, now Now) {
	if c.hazard && c.on && s.latest(now)[c.subject].on {
		return
	}
	s.changes[c.subject] = past{c, now.Elapsed}
}

// latest returns the change that holds for each subject. Of events at one time the last by name wins, and then the log.
func (s *Schedule) latest(now Now) map[subject]past {
	var history []past
	for _, e := range slices.Concat(s.outbreaks, s.Events) {
		if count, ago := s.times(&e, now); count > 0 {
			for _, c := range e.changes {
				history = append(history, past{c, now.Elapsed - ago})
			}
		}
	}
	history = slices.AppendSeq(history, maps.Values(s.changes)) // each is of another subject, so their order does not count
	slices.SortStableFunc(history, func(a, b past) int { return cmp.Compare(math.Round(a.at*1000), math.Round(b.at*1000)) })
	latest := map[subject]past{}
	for _, p := range history {
		if !p.hazard || !p.on || !latest[p.subject].on {
			latest[p.subject] = p
		}
	}
	return latest
}

// Standing returns what the events up to now have left.
func (s *Schedule) Standing(now Now) Standing {
	standing := Standing{Hazards: map[string]float64{}}
	for _, p := range s.latest(now) {
		if p.on && p.hazard {
			standing.Hazards[p.name] = p.at
		} else if p.on && slices.Contains(s.Closable, p.name) {
			standing.Closed = append(standing.Closed, Closure{p.name, p.hidden})
		}
	}
	slices.SortFunc(standing.Closed, func(a, b Closure) int { return cmp.Compare(a.Place, b.Place) })
	return standing
}
