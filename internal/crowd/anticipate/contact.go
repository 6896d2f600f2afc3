package anticipate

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

// measure works out how near a body may come to each of those who are close. Further off, it gives everybody full room.
func (w *Body) measure(near []neighbour) {
	for i := range near {
		n := &near[i]
		if n.first = 0; w.goesFirst(n) {
			n.first = 1
		}
		n.width = w.width(n)
	}
}

// width returns how near a body likes its centre to come to a neighbour's.
func (w *Body) width(n *neighbour) float32 {
	if w.Aim == (geom.Vec2{}) {
		return (w.Radius + n.Radius) * (1 - slop)
	}
	if (n.Mode == Going || n.Mode == Settled) && w.Rest == 0 && n.Goal.Sub(w.Target).Len2() < 0.25 {
		return w.Radius + n.Radius // at the goal that they share, pressing gains nothing
	}
	if n.first != 0 {
		return (w.Radius + n.Radius) * (1 - shoulder)
	}
	if w.follows(n) {
		return (w.Radius + n.Radius) * (1 - squeeze*w.Impatience/2)
	}
	width := (w.Radius + n.Radius) * (1 - squeeze*w.Impatience*w.Impatience)
	if w.desperation > grace {
		if w.Stalled > StuckAfter && n.Mode != Going || w.Stalled > 3*StuckAfter || w.opposes(n) {
			width *= 1 - 0.9*(w.desperation-grace)
		}
	}
	return width
}

// goesFirst reports whether a body has waited long enough to shoulder past a neighbour who has further to go.
// That is what breaks an arch before a door.
func (w *Body) goesFirst(n *neighbour) bool {
	if w.Stalled > courtesy && w.Walking > 0 && n.Mode == Going && n.Left > w.left() {
		return !w.opposes(n)
	}
	return false
}

// opposes reports whether a neighbour is bound elsewhere, and so will not clear the way by going on first.
func (w *Body) opposes(n *neighbour) bool {
	if n.Mode != Going {
		return false
	}
	// Two who press towards one door from either side of it face each other too, but the door lies between them.
	headOn := n.Aim.Dot(w.Aim) < -0.7 && w.Target.Sub(n.Pos).Dot(w.Aim) > 1.5
	return headOn || n.Goal.Sub(n.Pos).Unit().Dot(w.Goal.Sub(n.Pos).Unit()) < 0.7
}

// contact is a neighbour as a body touches them, or nearly.
type contact struct {
	toward     geom.Vec2 // zero if they are too far off
	soft, hard float32   // the fastest that it should close in, and that it may
}

// contacts marks those whom a body touches, or nearly, and reports whether there are any.
func (w *Body) contacts(near []neighbour) (touches bool) {
	for i := range near {
		n := &near[i]
		if n.contact = (contact{}); n.dist > w.Radius+n.Radius+0.3 {
			continue
		}
		if touches, n.toward = true, w.Apart; n.dist > 1e-4 {
			n.toward = n.to.Scale(1 / n.dist)
		}
		// Each takes half of the gap, so that two who close in at once still stop short of the core.
		core, half := min(n.width, (w.Radius+n.Radius)*(1-squeeze)), 0.5/w.Dt
		n.soft, n.hard = (n.dist-n.width)*min(firmness, half), max(0, n.dist-core)*half
		if retreat := n.Vel.Dot(n.toward); n.Mode == Guest {
			n.soft = 2*n.soft + retreat
		} else if n.soft > 0 && retreat > 0 {
			n.soft += retreat
		}
	}
	return touches
}

// touch keeps a velocity from deepening any contact, and adds what parts bodies that overlap.
func (w *Body) touch(velocity geom.Vec2, near []neighbour) geom.Vec2 {
	if depth := w.Push.Len(); depth > 0 && (w.Walking == 0 || w.left() > 1) {
		velocity = velocity.Add(w.Push.Scale(0.5 * max(0, depth*firmness-velocity.Dot(w.Push)/depth) / depth))
	}
	if !w.contacts(near) {
		return w.along(velocity)
	}
	// Each contact is met in turn; later rounds mend what that undid.
	for range 3 {
		for i := range near {
			c := &near[i]
			velocity = velocity.Sub(c.toward.Scale(0.6 * max(0, velocity.Dot(c.toward)-c.soft)))
		}
	}
	for i := range near {
		c := &near[i]
		velocity = velocity.Sub(c.toward.Scale(max(0, velocity.Dot(c.toward)-c.hard)))
	}
	velocity = w.along(velocity)
	for i := range near {
		c := &near[i]
		if closing := velocity.Dot(c.toward); closing > c.hard+0.01 {
			velocity = velocity.Scale((c.hard + 0.01) / closing)
		}
	}
	return velocity
}
