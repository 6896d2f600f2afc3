package crowd

import (
	"github.com/throng-crowd/throng/internal/crowd/anticipate"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
)

// Intent is what a body wants. It holds until it is changed. The zero Intent is to stand.
type Intent struct {
	Goal   navmesh.Point // moving it a little, even every step, costs no new route
	To     *Destination  // if not nil, walk to the nearest of its points instead; Goal should be any one of them
	Along  *Trail        // if not nil, a route that ends at or near Goal, to be taken from wherever the body is on it
	Within float32       // how near to Goal is near enough, in metres on foot
	Speed  float32       // m/s
	Face   geom.Vec2     // the way to turn when not walking; zero leaves it be
	Steer  geom.Vec2     // a velocity that is added to the one wanted

	Go     bool // walk to Goal
	Pinned bool // neither move nor be pushed: seated, say
	Ghost  bool // neither avoid others nor be avoided
}

// Intent returns a body's intent, to read or write.
func (c *Crowd) Intent(slot int32) *Intent { return &c.walkers[slot].intent }

// Status is how a body is getting on with its intent.
type Status uint8

// The statuses.
const (
	Idle        Status = iota // it has nowhere to go
	Routing                   // it waits for a route
	Walking                   // it is on its way
	Arrived                   // it is at its goal, or as near as those who stand there allow
	Unreachable               // there is no way to its goal
	Stuck                     // it has got no nearer for a long time, and is still trying
)

// String returns the status in a word.
func (s Status) String() string {
	return [...]string{"idle", "routing", "walking", "arrived", "unreachable", "stuck"}[s]
}

// Status returns how a body is getting on with its intent as that stands, even if no step has seen it yet.
func (c *Crowd) Status(slot int32) Status {
	w := &c.walkers[slot]
	in := &w.intent
	switch {
	case !in.Go:
		return Idle
	case w.stage == Walking && !w.lost && !w.partial && in.Goal == w.goal && in.To == w.to:
		return w.progress() // its route proves that there is a way, and the mesh is seldom in the cache
	case in.To == nil && !c.chart(w).Reachable(w.at, in.Goal), in.To != nil && !in.To.field(w.view, w.at).Reaches(w.at):
		return Unreachable
	case w.hasNewGoal():
		return Routing
	case in.Goal != w.goal || w.stage == Arrived && w.strayed():
		return Walking
	}
	return w.progress()
}

// Ended returns a body's status as its last step left it. That costs far less than [Crowd.Status].
func (c *Crowd) Ended(slot int32) Status { return c.ended[slot] }

// progress returns the status of the plan that a body has.
func (w *walker) progress() Status {
	if w.stage == Walking && w.stalled > anticipate.StuckAfter {
		return Stuck
	}
	return w.stage
}

// Path appends to into the corners that are left on a body's way, the goal last.
// Of a long way it gives only the first few before the goal.
func (c *Crowd) Path(slot int32, into []geom.Vec3) []geom.Vec3 {
	w, p := &c.walkers[slot], &c.paths[slot]
	if !w.intent.Go || w.stage != Walking {
		return into
	}
	for _, corner := range p.corners[w.next:w.count] {
		into = append(into, c.point(corner).Pos)
	}
	if w.partial {
		into = append(into, w.end.Pos)
	}
	return into
}
