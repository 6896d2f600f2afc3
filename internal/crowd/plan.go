package crowd

import (
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
)

// path is the first corners of a route. Whoever comes near the end of a partial one asks for the rest.
type path struct {
	corners [8]corner
}

// corner is a point of the mesh, less its height.
type corner struct {
	at   geom.Vec2
	poly int32
}

func cornerAt(p navmesh.Point) corner { return corner{p.Pos.Flat(), p.Poly} }

func (c *Crowd) point(k corner) navmesh.Point {
	return navmesh.Point{Pos: k.at.At(c.mesh.Height(k.poly, k.at)), Poly: k.poly}
}

// plan is a body's progress towards a goal.
type plan struct {
	goal   navmesh.Point // as in the intent
	to     *Destination  // likewise
	end    navmesh.Point // of its route: the goal, or a point of the destination
	target geom.Vec2     // the next corner
	aim    geom.Vec2     // the unit direction that it last wanted, or zero
	rest   float32       // metres from the target to the goal

	best    float32 // the least that has been left to walk; once arrived, how far it stood from the goal
	stalled float32 // seconds since that fell
	astray  float32 // metres that it has gone sideways since it last checked its way

	stage       Status // unplanned, Routing, Walking, Arrived or Unreachable
	next, count uint8  // of the path's corners
	bend        int8   // the way that the route turns at the target: 1 right, −1 left, 0 not at all
	partial     bool   // the path stops short of the goal
	lost        bool   // it needs a route; meanwhile it follows the old one, if any
	crowdedOut  bool   // it arrived by stopping behind others
}

const unplanned = Idle

const (
	nudge       = 2    // a goal that moves less than this, m, is the same goal
	leastWithin = 0.08 // nobody stands more exactly than this, m
	leash       = 0.4  // one who has arrived walks back when pushed this much further off, m
	progress    = 0.1  // getting this much nearer ends a stall, m
	cornerNear  = 1.2  // this near to a corner, m, a body looks past it on every step
	glance      = 10   // elsewhere it checks its way once in this many steps,
	offLine     = 0.08 // if it has gone this far to the side, m
	brakingTime = 0.4  // s
)

// hasNewGoal reports whether the intent asks for a route that the plan cannot be bent to.
func (w *walker) hasNewGoal() bool {
	return w.stage == unplanned || w.intent.To != w.to || w.intent.Goal != w.goal && !w.nudged()
}

// nudged reports whether the intent's goal is the plan's, moved a little.
func (w *walker) nudged() bool {
	return (w.stage == Walking || w.stage == Arrived) && w.to == nil && w.intent.Goal.Pos.Sub(w.goal.Pos).Len2() < nudge*nudge
}

// strayed reports whether a body that had arrived should walk again.
func (w *walker) strayed() bool {
	left := w.at.Pos.Flat().Dist(w.end.Pos.Flat())
	if w.crowdedOut {
		return left > w.best+3*leash
	}
	return left > max(w.intent.Within, leastWithin)+leash
}

// follow sets out along a route's corners, which end at the goal.
func (w *walker) follow(p *path, corners []navmesh.Point) {
	w.next, w.count = 0, uint8(min(len(p.corners), len(corners)))
	for i := range w.count {
		p.corners[i] = cornerAt(corners[i])
	}
	w.partial = int(w.count) < len(corners)
	w.target, w.end, w.rest = corners[0].Pos.Flat(), corners[len(corners)-1], 0
	for i := 1; i < len(corners); i++ {
		w.rest += corners[i].Pos.Flat().Dist(corners[i-1].Pos.Flat())
	}
	w.noteBend(p)
	if left := w.left(); w.stage != Walking {
		w.best, w.stalled = left, 0
	} else if left > w.best+nudge {
		w.best = left // it has been carried off, and coming back is progress
	}
	w.stage, w.crowdedOut = Walking, false
}

func (w *walker) noteBend(p *path) {
	if w.bend = 0; w.next+1 < w.count {
		if w.bend = 1; w.target.Sub(w.at.Pos.Flat()).Cross(p.corners[w.next+1].at.Sub(w.target)) < 0 {
			w.bend = -1
		}
	}
}

func (w *walker) left() float32 { return w.rest + w.target.Dist(w.at.Pos.Flat()) }

func (w *walker) arrive(crowdedOut bool) {
	w.stage, w.lost, w.crowdedOut = Arrived, false, crowdedOut
	w.best = w.at.Pos.Flat().Dist(w.end.Pos.Flat())
}

// wish keeps a body's plan up to date, sets its aim, and returns the speed that it would have if it were alone.
func (c *Crowd) wish(w *walker, slot int32) float32 {
	if w.intent.Pinned {
		w.aim, w.vel = geom.Vec2{}, geom.Vec2{}
		return 0
	}
	velocity := w.intent.Steer
	if w.intent.Go {
		p := &c.paths[slot]
		if w.intent.Goal != w.goal {
			c.moveGoal(w, p)
		} else if w.stage == Arrived && w.strayed() {
			c.headForGoal(w, p)
		}
		if w.stage == Walking {
			velocity = velocity.Add(c.walk(w, p))
		}
	}
	speed := velocity.Len()
	if w.aim = (geom.Vec2{}); speed > 0 {
		w.aim = velocity.Scale(1 / speed)
	}
	return speed * c.settings.Stairs.share(w.grade)
}

// headForGoal makes a plan with no search, if the goal is in sight, and otherwise asks for one.
func (c *Crowd) headForGoal(w *walker, p *path) {
	if w.to == nil && c.chart(w).Sees(w.at, w.goal) {
		w.follow(p, []navmesh.Point{w.goal})
	} else {
		w.stage, w.lost = Routing, true
	}
}

// moveGoal follows a goal that has been nudged.
func (c *Crowd) moveGoal(w *walker, p *path) {
	old := w.goal
	w.goal, w.end = w.intent.Goal, w.intent.Goal
	if w.stage != Walking {
		c.headForGoal(w, p)
		return
	}
	if w.partial {
		return
	}
	last, before := &p.corners[w.count-1], w.at
	if w.next+1 < w.count {
		before = c.point(p.corners[w.count-2])
	}
	if *last != cornerAt(old) || !c.chart(w).Shortcut(before, old, w.goal) {
		w.lost, w.partial = true, true
		return
	}
	*last = cornerAt(w.goal)
	longer := before.Pos.Flat().Dist(w.goal.Pos.Flat()) - before.Pos.Flat().Dist(old.Pos.Flat())
	if w.best += longer; w.next+1 < w.count {
		w.rest += longer
	} else {
		w.target = w.goal.Pos.Flat()
	}
}

// walk returns the velocity along the path, and notes progress and arrival.
func (c *Crowd) walk(w *walker, p *path) geom.Vec2 {
	at := w.at.Pos.Flat()
	w.astray += geom.Abs(w.vel.Cross(w.aim)) * w.dt
	due := ((c.tick+w.id)%glance == 0 || w.far) && (w.astray > offLine || w.stalled > 0.5 || w.partial && w.next+2 >= w.count)
	if due || w.rest > 0 && w.target.Sub(at).Len2() < cornerNear*cornerNear {
		c.checkWay(w, p, due)
	}
	to := w.target.Sub(at)
	dist := to.Len()
	left := dist + w.rest
	if left <= geom.Max(w.intent.Within, leastWithin) && !w.partial {
		w.arrive(false)
		return geom.Vec2{}
	}
	if w.stalled += w.dt; left < w.best-progress {
		w.best, w.stalled = left, 0
	}
	if dist == 0 {
		return geom.Vec2{}
	}
	if w.far { // so long a step must not carry it past its goal
		return to.Scale(min(w.intent.Speed, left/w.dt) / dist)
	}
	return to.Scale(geom.Min(w.intent.Speed, left*(1/brakingTime)+0.1) / dist)
}

// checkWay skips the corners that the body can see past. If thorough, it also makes sure that the next is in sight.
func (c *Crowd) checkWay(w *walker, p *path, thorough bool) {
	if thorough {
		w.astray = 0
	}
	for w.next+1 < w.count {
		corner, after := c.point(p.corners[w.next]), c.point(p.corners[w.next+1])
		if w.target.Dist(w.at.Pos.Flat()) > leastWithin && !c.chart(w).Shortcut(w.at, corner, after) {
			break
		}
		w.next++
		w.rest, w.target = max(0, w.rest-w.target.Dist(after.Pos.Flat())), after.Pos.Flat()
		if w.next+1 == w.count && !w.partial {
			w.rest = 0
		}
		w.noteBend(p)
		thorough = false
	}
	// Asking a destination again is cheap, and its nearest point changes as a body is jostled.
	if w.partial && w.next+2 >= w.count || thorough && w.to != nil || thorough && !c.chart(w).Sees(w.at, c.point(p.corners[w.next])) {
		w.lost = true
	}
}
