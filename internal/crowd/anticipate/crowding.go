package anticipate

import "github.com/throng-crowd/throng/internal/geom"

// People slow down in a crowd well before anybody is in their own line. The speed that a crowd allows grows with the
// mean spacing of those ahead; these constants fit it to the corridor experiments, and to Weidmann's curve beyond them.
// Only those ahead count, which is why a door passes more people a metre than a corridor does.
const (
	crowdingRange = 1.5  // m
	jamSpacing    = 0.52 // m; at this spacing people only shuffle
	spacingTime   = 0.5  // s; each metre of spacing beyond it allows 1 / spacingTime m/s
	shuffle       = 0.15 // m/s
	keepUp        = 1.0  // whatever the crowding, people keep up this share of the speed of those ahead
	caution       = 0.13 // the slowing for each person close ahead, however much room there is
	parting       = 0.85 // someone who goes another way will soon be past, and crowds a body this much less
	wariness      = 0.1  // the slowing for each such person in sight after the first, up to three
	usualSpeed    = 1.34 // m/s
	eagerness     = 2
	mostHaste     = 1.6
)

// haste is the factor by which someone who likes to go faster than most also does so in a crowd.
func (w *Body) haste() float32 { return min(mostHaste, 1+eagerness*max(0, w.Liking*(1/usualSpeed)-1)) }

// crowdSpeed returns the speed, up to the one wished for, that the crowd along a way allows.
func (w *Body) crowdSpeed(way geom.Vec2, near []neighbour) float32 {
	var weight, onward, against float32
	for i := range near {
		if n := &near[i]; n.to.Dot(way) > 0 {
			against += max(0, -n.Aim.Dot(way))
		}
	}
	for i := range near[:w.Close] {
		n := &near[i]
		if ahead := n.to.Dot(way); ahead > 0 && n.dist < crowdingRange {
			share := ahead / n.dist * (1 - n.dist*n.dist*(1/(crowdingRange*crowdingRange)))
			if n.Mode == Going {
				share *= 1 - parting*min(1, max(0, 1.25*(0.6-n.Aim.Dot(way))))
			}
			weight, onward = weight+share, onward+share*n.Vel.Dot(way)
		}
	}
	wished := w.Speed / (1 + wariness*min(max(0, against-1), 3))
	if weight == 0 {
		return wished
	}
	wished /= 1 + caution*weight
	// At a density of one, the weights would sum to half the square of the range.
	spacing := crowdingRange / geom.Sqrt(2*weight)
	allowed := max(shuffle, (spacing-jamSpacing)/spacingTime) * w.haste()
	return min(wished, max(allowed, keepUp*onward/weight))
}

const (
	// As tangents of the angle from the shortest way, for a body that the crowd has brought to a halt.
	swing      = 1.3 // wide of the next corner
	leanTime   = 3   // s; so long does a swing last past its corner
	spread     = 1.0 // away from each person close beside it
	mostSpread = 2
)

// roomyWay returns the direction that a body takes. The more a crowd slows it, the more it leaves the shortest
// way for one with room. Otherwise a crowd would wring itself round each corner and leave a wide door's middle empty.
func (w *Body) roomyWay(slowed float32, near []neighbour) geom.Vec2 {
	tilt := -swing * w.lean
	for i := range near {
		if n := &near[i]; n.Mode == Going && n.dist < crowdingRange && n.dist > 0 && n.to.Dot(w.Aim) > -0.3*n.dist {
			tilt -= spread * w.Aim.Cross(n.to) / n.dist * (1 - n.dist*n.dist*(1/(crowdingRange*crowdingRange))) * max(0, n.Aim.Dot(w.Aim))
		}
	}
	aside := w.Aim.Perp().Scale(slowed * min(max(tilt, -mostSpread), mostSpread))
	if aside.Dot(w.Away) < 0 {
		aside = aside.Scale(min(1, w.Clear/crowdingRange))
	}
	return w.Aim.Add(aside).Unit()
}
