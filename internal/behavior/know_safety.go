package behavior

import (
	"math"
	"slices"

	"github.com/throng-crowd/throng/internal/crowd"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/place"
)

// toSafety returns the metres on foot, in a view, to the nearest exit, or refuge that a body's person hopes for.
// With none they are infinite.
func (r *Runner) toSafety(slot int32, view *crowd.View, from navmesh.Point) float32 {
	least := nowhereNear
	for i := range int32(len(r.exits.of)) {
		if kind := r.places.Places[i].Kind; kind == place.Exit || kind == place.Refuge {
			least = min(least, r.toDoorway(slot, i, view, from))
		}
	}
	return least
}

// toDoorway is infinite if the place is of no use to a body's person.
func (r *Runner) toDoorway(slot, i int32, view *crowd.View, from navmesh.Point) float32 {
	to, pl := r.exits.of[i].to, &r.places.Places[i]
	if to == nil || r.knowsClosed(slot, i) || pl.Kind == place.Refuge && !(r.hopesFor(slot, i) && r.hasSafeSpot(slot, pl)) {
		return nowhereNear
	}
	if metres, ok := to.DistanceIn(view, from); ok {
		return metres
	}
	return nowhereNear
}

func (r *Runner) hasSafeSpot(slot int32, pl *place.Place) bool {
	return slices.ContainsFunc(pl.Goals, func(p navmesh.Point) bool { return !r.fears(slot, p, false) })
}

// isHemmedIn reports whether a view leaves a body nowhere to shelter or to leave by.
func (r *Runner) isHemmedIn(slot int32, view *crowd.View) bool {
	for i := range int32(len(r.exits.of)) {
		if r.toDoorway(slot, i, view, r.crowd.At(slot)) != nowhereNear {
			return false
		}
	}
	return true
}

// seeksSafety reports whether a state's action heads for a refuge or an exit.
func (s *state) seeksSafety() bool {
	switch s.task.(type) {
	case *sheltering, *leaving:
		return true
	}
	return false
}

// wayToSafety is [Runner.toSafety] by the way that the thinker would take to shelter or to leave.
func (t *thought) wayToSafety(from navmesh.Point) float32 {
	return t.toSafety(t.slot, t.viewFor(t.slot, true), from)
}

var nowhereNear = float32(math.Inf(1))
