package behavior

import (
	"github.com/throng-crowd/throng/internal/behavior/steering"
	"github.com/throng-crowd/throng/internal/crowd"
	"github.com/throng-crowd/throng/internal/geom"
)

// Ticks between two sums, spread by ID. A body takes longer than the first to follow a change.
const (
	steerEvery = 2  // of noise and neighbours
	boundEvery = 10 // of the boundary
	pullEvery  = 20 // of points and exits, each of which asks for a route
)

// steerAll follows the thoughts, on all cores.
func (r *Runner) steerAll() {
	const chunk = 256
	if r.visitors != nil {
		r.pool.For(len(r.minds), chunk, r.visitors.steer)
	}
}

// steer brings one mind's urge to leave up to date, and sums its terms into its intent.
func (t *thought) steer(slot int32) {
	if t.minds[slot].rouse != 0 {
		return
	}
	t.turnTo(slot)
	t.feelUrge()
	h, v := t.state().helm, t.visitor()
	if h == nil {
		return
	}
	if !t.underWay(h) {
		t.intent.Steer, v.summed = geom.Vec2{}, 0
		return
	}
	fresh := v.summed <= t.entered // it has been standing, or in another state
	if v.summed = t.tick; fresh || (t.tick+t.id)%pullEvery == 0 {
		v.pull = t.pulls(h)
	}
	if fresh || (t.tick+t.id)%boundEvery == 0 {
		v.bound = t.boundaryTerm(h)
	}
	sum := v.pull.Add(v.bound).Add(t.socialTerms(h))
	if h.Noise != nil {
		sum = sum.Add(h.Noise.Step(&v.drift, float32(steerEvery)/TicksPerSecond))
	}
	var ahead geom.Vec2
	if t.intent.Go {
		ahead = t.crowd.Vel(slot).Flat().Unit()
	}
	t.intent.Steer = h.Cut(sum, ahead, t.cruise())
}

// underWay reports whether the terms apply. Those who pause, wait or browse stand still, and those who are stuck follow their route alone.
func (t *thought) underWay(h *helm) bool {
	switch {
	case t.intent.Pinned || h.visits && t.tick < t.visitor().ended:
		return false
	case t.intent.Go:
		return t.status < crowd.Arrived
	}
	return h.drifts
}

func (t *thought) pulls(h *helm) (sum geom.Vec2) {
	for _, mark := range h.points {
		attraction := t.landmarkPlace(mark).Attraction
		if attraction == 0 || t.visitors.hasVisited(t.slot, mark) {
			continue
		}
		if way, metres, ok := t.bearing(mark, float32(h.Points.Within)); ok {
			sum = sum.Add(h.Points.Pull(attraction, way, metres))
		}
	}
	if h.Exit != nil {
		way, _, _ := t.destination(h.exits).BearingIn(t.crowd.ViewOf(t.slot), t.at)
		sum = sum.Add(h.Exit.Pull(t.visitor().urge, way))
	}
	return sum
}

// boundaryTerm takes the weakest push of the places that hold the thinker, so that it may pass where two overlap.
func (t *thought) boundaryTerm(h *helm) (weakest geom.Vec2) {
	if h.Boundary == nil {
		return weakest
	}
	inside := false
	for _, mark := range h.bounds {
		if !t.landmarkPlace(mark).Contains(t.at.Pos) {
			continue
		}
		if push := h.Boundary.Push(t.at.Pos.Flat(), t.dispersal.landmarks[mark].rings); !inside || push.Len2() < weakest.Len2() {
			weakest, inside = push, true
		}
	}
	if !inside {
		return h.Boundary.Return(t.wayToNearest(h.bounds))
	}
	return weakest
}

// socialTerms makes one pass over the neighbours who are behind no wall or floor.
func (t *thought) socialTerms(h *helm) geom.Vec2 {
	radius := t.crowd.Radius(t.slot)
	reach := h.social.Reach(radius + t.dispersal.widest)
	if reach == 0 {
		return geom.Vec2{}
	}
	var sums steering.Sums
	vel, facing, walls := t.crowd.Vel(t.slot).Flat(), t.crowd.Facing(t.slot), t.mesh.Open()
	for _, slot := range t.around(reach) {
		at := t.crowd.At(slot)
		if slot == t.slot || t.crowd.Intent(slot).Ghost || at.Poly != t.at.Poly && !walls.Sees(t.at, at) {
			continue
		}
		to := at.Pos.Sub(t.at.Pos).Flat()
		if to.Len2() < 1e-10 { // two on one spot part, the older to the west
			if to = (geom.Vec2{X: 1e-3}); t.minds[slot].id < t.id {
				to.X = -to.X
			}
		}
		h.social.Add(&sums, facing, steering.Neighbour{To: to, Vel: t.crowd.Vel(slot).Flat().Sub(vel), Room: radius + t.crowd.Radius(slot)})
	}
	return h.social.Total(&sums)
}
