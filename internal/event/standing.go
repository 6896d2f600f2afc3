package event

import (
	"cmp"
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

// occurrence is the last time that a change was made.
type occurrence struct {
	past
	timed   bool
	earlier float64 // how often a timed event had made it before, a day apart
}

// history is in the order of time. Of events at one time the last by name comes last, and then the log.
func (s *Schedule) history(now Now) (all []occurrence) {
	for _, e := range slices.Concat(s.outbreaks, s.Events) {
		if count, ago := s.times(&e, now); count > 0 {
			for _, c := range e.changes {
				all = append(all, occurrence{past{c, now.Elapsed - ago}, true, count - 1})
			}
		}
	}
	for _, p := range s.changes { // each is of another subject, so their order does not count
		all = append(all, occurrence{past: p})
	}
	slices.SortStableFunc(all, func(a, b occurrence) int { return cmp.Compare(math.Round(a.at*1000), math.Round(b.at*1000)) })
	return all
}

// latest returns the change that holds for each subject. Of a hazard's timed starts that is the first
// since it was last stopped, or started by the log, which holds only starts that took effect.
func (s *Schedule) latest(now Now) map[subject]past {
	latest, since, period := map[subject]past{}, map[subject]float64{}, day/max(s.rate, slack)
	for _, o := range s.history(now) {
		if !o.timed || !o.hazard || !o.on {
			latest[o.subject], since[o.subject] = o.past, o.at
			continue
		}
		if at, ok := since[o.subject]; ok {
			o.earlier = min(o.earlier, math.Floor(max(0, o.at-at)/period))
		}
		o.at -= o.earlier * period
		if last := latest[o.subject]; !last.on || o.at < last.at-slack {
			latest[o.subject] = o.past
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
