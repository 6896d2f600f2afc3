package navmesh

import (
	"math"

	"github.com/throng-crowd/throng/internal/geom"
)

// spot is a [geom.Vec2] in double precision, which a search needs to tell apart
// lines of sight that differ by a millimetre after a kilometre.
type spot struct{ x, z float64 }

func (a spot) vec() geom.Vec2              { return geom.Vec2{X: float32(a.x), Z: float32(a.z)} }
func (a spot) sub(b spot) spot             { return spot{a.x - b.x, a.z - b.z} }
func (a spot) scale(s float64) spot        { return spot{a.x * s, a.z * s} }
func (a spot) perp() spot                  { return spot{-a.z, a.x} }
func (a spot) dot(b spot) float64          { return a.x*b.x + a.z*b.z }
func (a spot) cross(b spot) float64        { return a.x*b.z - a.z*b.x }
func (a spot) dist(b spot) float64         { return math.Sqrt(a.sub(b).dot(a.sub(b))) }
func (a spot) lerp(b spot, t float64) spot { return spot{a.x + (b.x-a.x)*t, a.z + (b.z-a.z)*t} }

func (a spot) unit() spot {
	if l2 := a.dot(a); l2 > 0 {
		return a.scale(1 / math.Sqrt(l2))
	}
	return spot{}
}

// through returns the length of the shortest way from root to goal that touches the segment
// from a to b, where b lies on the positive side of the line from root to a.
func through(root, a, b, goal spot) float64 {
	edge := b.sub(a)
	if side := edge.cross(goal.sub(a)); side > 0 {
		// The goal is on the root's side: aim at its mirror image.
		goal = goal.sub(edge.perp().scale(2 * side / edge.dot(edge)))
	}
	switch to := goal.sub(root); {
	case a.sub(root).cross(to) < 0, b.sub(root).cross(to) > 0:
		return min(root.dist(a)+a.dist(goal), root.dist(b)+b.dist(goal))
	}
	return root.dist(goal)
}
