package crowd

// settleTime is how long a body makes no progress, beside those who fill its goal, until it stops there, in seconds.
const settleTime = 1.3

// settle lets a body arrive, and reports so, if it is held up by someone who is on its goal or has stopped nearer to it.
func (w *walker) settle(near []neighbour) bool {
	if w.stage != Walking || w.stalled <= settleTime {
		return false
	}
	goal := w.end.Pos.Flat()
	for i := range near {
		n := &near[i]
		room := w.radius + n.radius
		if n.mode != going && n.dist < room+0.3 &&
			(n.pos.Dist(goal) < room || n.mode == settled && n.goal.Dist(goal) < room && n.to.Dot(w.aim) > 0) {
			w.arrive(true)
			return true
		}
	}
	return false
}
