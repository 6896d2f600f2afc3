package crowd

import "github.com/throng-crowd/throng/internal/geom"

const (
	firmness = 5    // the share of an overlap that is undone in a second
	slop     = 0.05 // the share of their width by which people who stand let themselves be pressed
	shoulder = 0.45 // the share that it takes from someone whom it shoulders past
	courtesy = 0.8  // s that it waits before doing so
	squeeze  = 0.3  // the share that a body gives up by turning sideways

	// A passage may be too narrow for two, and nobody backs out. So a body that stays held up begins,
	// after grace × despair seconds, to brush through those who are bound elsewhere.
	despair = 6 // s
	grace   = 0.5
)

// width returns how near a body likes its centre to come to a neighbour's.
func (w *walker) width(n *neighbour) float32 {
	if w.aim == (geom.Vec2{}) {
		return (w.radius + n.radius) * (1 - slop)
	}
	if (n.mode == going || n.mode == settled) && w.rest == 0 && n.goal.Sub(w.target).Len2() < 0.25 {
		return w.radius + n.radius // at the goal that they share, pressing gains nothing
	}
	if w.goesFirst(n) {
		return (w.radius + n.radius) * (1 - shoulder)
	}
	if w.follows(n) {
		return (w.radius + n.radius) * (1 - squeeze*w.impatience/2)
	}
	width := (w.radius + n.radius) * (1 - squeeze*w.impatience)
	if w.desperation > grace && (w.stalled > stuckAfter && n.mode != going || w.stalled > 3*stuckAfter || w.opposes(n)) {
		width *= 1 - 0.9*(w.desperation-grace)
	}
	return width
}

// goesFirst reports whether a body has waited long enough to shoulder past a neighbour who has further to go.
// That is what breaks an arch before a door.
func (w *walker) goesFirst(n *neighbour) bool {
	return w.stalled > courtesy && w.stage == Walking && n.mode == going && n.left > w.left() && !w.opposes(n)
}

// opposes reports whether a neighbour is bound elsewhere, and so will not clear the way by going on first.
func (w *walker) opposes(n *neighbour) bool {
	if n.mode != going {
		return false
	}
	// Two who press towards one door from either side of it face each other too, but the door lies between them.
	headOn := n.aim.Dot(w.aim) < -0.7 && w.target.Sub(n.pos).Dot(w.aim) > 1.5
	return headOn || n.goal.Sub(n.pos).Unit().Dot(w.end.Pos.Flat().Sub(n.pos).Unit()) < 0.7
}

// touch keeps a velocity from deepening any contact, and adds what parts bodies that overlap.
func touch(w *walker, velocity geom.Vec2, near []neighbour, rim rim, dt float32) geom.Vec2 {
	type contact struct {
		toward     geom.Vec2
		soft, hard float32 // the fastest that it should close in, and that it may
	}
	var room [12]contact
	contacts := room[:0]
	for i := range near {
		n := &near[i]
		if n.dist > w.radius+n.radius+0.3 || len(contacts) == len(room) {
			continue
		}
		// Each takes half of the gap, so that two who close in at once still stop short of the core.
		width, toward := w.width(n), apart(w, n)
		core := min(width, (w.radius+n.radius)*(1-squeeze))
		c := contact{toward, (n.dist - width) * min(firmness, 0.5/dt), max(0, n.dist-core) * 0.5 / dt}
		if retreat := n.vel.Dot(toward); n.mode == guest {
			c.soft = 2*c.soft + retreat
		} else if c.soft > 0 && retreat > 0 {
			c.soft += retreat
		}
		contacts = append(contacts, c)
	}
	if depth := rim.push.Len(); depth > 0 && (w.stage != Walking || w.left() > 1) {
		velocity = velocity.Add(rim.push.Scale(0.5 * max(0, depth*firmness-velocity.Dot(rim.push)/depth) / depth))
	}
	// Each contact is met in turn; later rounds mend what that undid.
	for range 3 {
		for _, c := range contacts {
			velocity = velocity.Sub(c.toward.Scale(0.6 * max(0, velocity.Dot(c.toward)-c.soft)))
		}
	}
	for _, c := range contacts {
		velocity = velocity.Sub(c.toward.Scale(max(0, velocity.Dot(c.toward)-c.hard)))
	}
	velocity = rim.along(velocity, dt)
	for _, c := range contacts {
		if closing := velocity.Dot(c.toward); closing > c.hard+0.01 {
			velocity = velocity.Scale((c.hard + 0.01) / closing)
		}
	}
	return velocity
}

// apart returns the unit vector to a neighbour. Those who stand on the very same spot each get their own.
func apart(w *walker, n *neighbour) geom.Vec2 {
	if n.dist > 1e-4 {
		return n.to.Scale(1 / n.dist)
	}
	return geom.Facing(float32(w.id%1024) * 2.39996)
}
