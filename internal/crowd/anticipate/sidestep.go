package anticipate

import "github.com/throng-crowd/throng/internal/geom"

const (
	horizon   = 2.5  // how far ahead collisions are foreseen, s
	soonest   = 0.35 // the least time that a sidestep is spread over, s
	elbowRoom = 0.15 // kept between bodies in passing, m
	keepRight = 0.25 // those who meet cross over to pass on the right if they are less than this to the left, m
)

// sidestep returns the change of velocity with which a body would pass a neighbour with room to spare.
func (w *Body) sidestep(wish geom.Vec2, n *neighbour) geom.Vec2 {
	closing := wish.Sub(n.Vel)
	rate2, ahead := closing.Len2(), n.to.Dot(closing)
	if ahead <= 0 || rate2 < 0.01 || ahead > horizon*rate2 {
		return geom.Vec2{}
	}
	when := ahead / rate2
	if w.Walking > 0 && w.Rest == 0 && n.Mode != Going && n.dist > w.left()+n.width {
		return geom.Vec2{} // they stand beyond the goal
	}
	right := closing.Perp().Scale(1 / geom.Sqrt(rate2))
	room, miss := n.width+elbowRoom*(1-w.Impatience), n.to.Dot(right)
	if geom.Abs(miss) >= room {
		return geom.Vec2{}
	}
	side := w.passing(n, miss)
	weight := min(1, 2*(1-when/horizon))
	if w.follows(n) {
		// Behind someone who is held up too, there is nothing to gain by weaving.
		weight *= min(1, max(0.15, n.Vel.Dot(n.Aim)))
	}
	return right.Scale(side * weight * min(room+side*miss, 3*(room-geom.Abs(miss))) / max(when, soonest))
}

// passing chooses whether to pass a neighbour on the right (1) or the left (−1).
func (w *Body) passing(n *neighbour, miss float32) float32 {
	// Both judge by how they really move, which gives them the same answer.
	if closing := w.Vel.Sub(n.Vel); n.Mode == Going && closing.Len2() > 0.04 && closing.Dot(n.to) > 0 {
		miss = closing.Cross(n.to) / closing.Len()
	}
	if n.Room != 0 {
		return n.Room
	}
	if miss > 0.03+keepRight*max(0, -n.Aim.Dot(w.Aim))*min(1, n.dist/2) {
		return -1
	}
	return 1
}

// goRound returns the push, as a share of its speed, that takes a held-up body along a row of people who cannot make way.
func (w *Body) goRound(near []neighbour) geom.Vec2 {
	if w.Impatience == 0 {
		return geom.Vec2{}
	}
	var fixed geom.Vec2
	for i := range near {
		if n := &near[i]; n.Mode > Settled && n.dist < w.Radius+n.Radius+Touching && n.to.Dot(w.Aim) > 0 {
			fixed = fixed.Add(n.to)
		}
	}
	if fixed == (geom.Vec2{}) {
		return fixed
	}
	if w.side == 0 {
		if w.side = 1; w.Aim.Cross(fixed) > 0 {
			w.side = -1
		}
	}
	fixed = fixed.Unit()
	return fixed.Perp().Scale(2 * w.side).Sub(fixed).Scale(w.Impatience)
}

// makeWay returns the velocity of a body that stands: zero, unless a player is about to walk into it.
func (w *Body) makeWay(near []neighbour) (velocity geom.Vec2) {
	const warning = 0.8 // s
	for i := range near {
		n := &near[i]
		rate2, ahead := n.Vel.Len2(), -n.to.Dot(n.Vel)
		if n.Mode != Guest || ahead <= 0 || ahead > warning*rate2 {
			continue
		}
		right := n.Vel.Unit().Perp()
		miss := n.to.Dot(right)
		if short := w.Radius + n.Radius + 0.05 - geom.Abs(miss); short > 0 {
			if miss > 0 {
				short = -short
			}
			velocity = velocity.Add(right.Scale(short / max(ahead/rate2, 0.2)))
		}
	}
	return velocity
}
