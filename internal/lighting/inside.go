package lighting

import (
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/scene"
)

// eyeHeight is how far over a spawn point the level is looked at from, in metres.
const eyeHeight = 1.2

// solids knows what is inside a solid. Faces alone can mislead: a room may be a double-sided
// box, an awning a hood, or a whole level inside out. So what can be seen from a spawn point is not.
type solids struct {
	bvh  *scene.BVH
	cell float32                // metres
	eyes map[[2]int][]geom.Vec3 // over the spawn points, by cell
}

func newSolids(bvh *scene.BVH, in Input) solids {
	s := solids{bvh, 2 * max(1, in.Spacing), map[[2]int][]geom.Vec3{}}
	for _, p := range in.Points {
		p.Y += eyeHeight
		s.eyes[s.cellOf(p, 0, 0)] = append(s.eyes[s.cellOf(p, 0, 0)], p)
	}
	return s
}

func (s solids) cellOf(p geom.Vec3, east, south int) [2]int {
	return [2]int{geom.Floor(p.X/s.cell) + east, geom.Floor(p.Z/s.cell) + south}
}

func (s solids) holds(at r3.Vec) bool {
	p := narrow(at)
	if !s.bvh.Inside(p) {
		return false
	}
	for _, east := range [...]int{0, -1, 1} {
		for _, south := range [...]int{0, -1, 1} {
			if slices.ContainsFunc(s.eyes[s.cellOf(p, east, south)], func(eye geom.Vec3) bool { return !s.bvh.Blocked(eye, p) }) {
				return false
			}
		}
	}
	return true
}

// probeRoom is the geometry, with no room for a probe in what is solid but not seen either.
type probeRoom struct {
	*geometry
	unseen solids
}

func (r probeRoom) Inside(p r3.Vec) bool { return r.geometry.Inside(p) || r.unseen.holds(p) }
