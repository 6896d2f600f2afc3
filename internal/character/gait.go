package character

import (
	"slices"

	"github.com/throng-crowd/throng/internal/geom"
)

// gait is how a clip gets over the ground. It is read from the soles, so it needs no bone's name.
type gait struct {
	velocity geom.Vec2 // m/s; zero for a clip that goes nowhere
	steps    []float32
}

// touch is a foot's lowest point at one instant.
type touch struct {
	height   float32
	velocity geom.Vec2
}

func (s *stance) gaitOf(m *motion) (g gait) {
	const perSecond, fewest, most = 90, 48, 900
	if m.seconds < 0.1 {
		return g
	}
	seconds := float32(m.seconds)
	poses, travel := s.onTheSpot(m, int(max(fewest, min(most, m.seconds*perSecond))))
	interval := seconds / float32(len(poses))
	feet := [2][]touch{touches(s.soles[0], poses, interval), touches(s.soles[1], poses, interval)}
	ground := s.height
	for _, t := range slices.Concat(feet[:]...) {
		ground = min(ground, t.height)
	}
	if g.velocity = pushed(feet, ground+0.015*s.height).Scale(-1); travel.Len() > s.height/4 {
		g.velocity = travel.Scale(1 / seconds) // the animator's own word
	}
	if !(g.velocity.Len() > s.height/10) {
		return gait{}
	}
	for _, foot := range feet {
		g.steps = append(g.steps, landings(foot, g.velocity, ground+0.025*s.height, interval)...)
	}
	slices.Sort(g.steps)
	return g
}

func touches(sole []Vertex, poses [][]Matrix, interval float32) (all []touch) {
	if len(sole) == 0 {
		return nil
	}
	for i, pose := range poses {
		lowest, at := 0, sole[0].posed(pose)
		for j := range sole {
			if p := sole[j].posed(pose); p.Y < at.Y {
				lowest, at = j, p
			}
		}
		next := sole[lowest].posed(poses[(i+1)%len(poses)])
		all = append(all, touch{max(at.Y, next.Y), next.Sub(at).Flat().Scale(1 / interval)})
	}
	return all
}

// pushed returns the median velocity of the lower foot, while it is below a height.
func pushed(feet [2][]touch, below float32) geom.Vec2 {
	var xs, zs []float32
	for side, foot := range feet {
		other := feet[1-side]
		for i, t := range foot {
			if t.height <= below && (other == nil || t.height <= other[i].height) {
				xs, zs = append(xs, t.velocity.X), append(zs, t.velocity.Z)
			}
		}
	}
	if len(xs) == 0 {
		return geom.Vec2{}
	}
	return geom.Vec2{X: quantile(xs, 0.5), Z: quantile(zs, 0.5)}
}

// quantile sorts the values, and returns the one at a fraction of the way along.
func quantile(values []float32, fraction float32) float32 {
	slices.Sort(values)
	return values[int(fraction*float32(len(values)-1)+0.5)]
}

// landings returns the fractions of the loop at which a foot starts to bear weight, after a swing.
func landings(foot []touch, velocity geom.Vec2, below, interval float32) (steps []float32) {
	const shortestSwing = 0.12 // seconds
	aloft := float32(0)
	for i := range 2 * len(foot) { // the first time round only winds the loop up
		if t := foot[i%len(foot)]; t.height > below || t.velocity.Dot(velocity) > -0.7*velocity.Len2() {
			aloft += interval
			continue
		}
		if i >= len(foot) && aloft >= shortestSwing {
			steps = append(steps, float32(i-len(foot))/float32(len(foot)))
		}
		aloft = 0
	}
	return steps
}

// passing returns the fraction of a gait's loop at which the feet are closest: the nearest that it comes to standing.
func (s *stance) passing(m *motion) (best float64) {
	const samples = 32
	var least float32
	for i := range samples {
		pose, box := s.pose(m, float64(i)/samples), geom.EmptyBox()
		for _, v := range slices.Concat(s.soles[:]...) {
			box = box.With(v.posed(pose))
		}
		if spread := box.Size().Len2(); i == 0 || spread < least {
			best, least = float64(i)/samples, spread
		}
	}
	return best
}
