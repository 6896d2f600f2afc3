package study

import (
	"cmp"
	"math"
	"slices"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/planar"
	"github.com/paulmach/orb/simplify"

	"github.com/throng-crowd/throng/internal/note"
	"github.com/throng-crowd/throng/internal/population"
	"github.com/throng-crowd/throng/internal/study/record"
)

// trip is one that is under way. Only those have any state, so a world without trips pays nothing for them.
type trip struct {
	record.Trip
	before float64 // metres that the body had walked when it began
	due    bool
	trail  orb.LineString
}

// A trail has a point every trailEvery ticks, if that is trailStride metres on. Its route keeps within routeTolerance metres of it.
const trailEvery, trailStride, routeTolerance = perSecond, 0.5, 0.75

func (r *run) tripOf(id uint32) (int, bool) {
	return slices.BinarySearchFunc(r.trips, id, func(t *trip, id uint32) int { return cmp.Compare(t.ID, id) })
}

// heedTrip takes in a note, if it is about a trip.
func (r *run) heedTrip(w *walker, n *note.Note) {
	if n.Kind == note.TripBegan {
		r.beginTrip(w, n)
		return
	}
	i, open := r.tripOf(w.id)
	if !open {
		return
	}
	switch t := r.trips[i]; n.Kind {
	case population.NoteGoal:
		t.Goal, t.due = n.Name, n.Value > 0
	case population.NotePurpose:
		t.Purpose, t.Lecture = n.Name, int(n.Value)
	case note.Rerouted:
		t.Rerouted++
	case population.NoteAbandoned:
		t.To, t.Outcome = n.Name, record.Abandoned
		r.endTrip(w)
	case note.TripEnded:
		if t.To, t.Outcome = n.Name, record.Arrived; t.due || n.Value > 0 {
			t.Late = n.Value
		}
		r.endTrip(w)
	}
}

func (r *run) beginTrip(w *walker, n *note.Note) {
	r.endTrip(w)
	i, _ := r.tripOf(w.id)
	r.trips = slices.Insert(r.trips, i, &trip{before: w.path, trail: orb.LineString{r.inPlan(w.pos)}, Trip: record.Trip{
		ID: w.id, Population: n.Who.Population, Ordinal: n.Who.Ordinal, From: n.Name, Outcome: record.Unfinished,
		Began: seconds(r.tick), Planned: n.Value, Late: math.NaN(),
	}})
}

// extendTrails relies on both the trips and the walkers being in the order of IDs.
func (r *run) extendTrails() {
	i := 0
	for _, t := range r.trips {
		for r.walkers[i].id < t.ID {
			i++
		}
		if at := r.inPlan(r.walkers[i].pos); planar.Distance(at, t.trail[len(t.trail)-1]) >= trailStride {
			t.trail = append(t.trail, at)
		}
	}
}

// endTrip gives a body's trip its row, if it is on one.
func (r *run) endTrip(w *walker) {
	i, open := r.tripOf(w.id)
	if !open {
		return
	}
	t := r.trips[i]
	r.trips = slices.Delete(r.trips, i, i+1)
	t.Seconds, t.Metres = seconds(r.tick)-t.Began, w.path-t.before
	t.Route = record.LineOf(simplify.DouglasPeucker(routeTolerance).LineString(append(t.trail, r.inPlan(w.pos))))
	tell(r.Trips, t.Trip)
	if r.summary.Trips++; t.Outcome == record.Arrived && t.From != t.To {
		r.pairs[[2]string{min(t.From, t.To), max(t.From, t.To)}]++
	}
}
