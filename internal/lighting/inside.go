package lighting

import (
	"math"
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
		if p.Y += eyeHeight; !inThicket(in, p) {
			s.eyes[s.cellOf(p, 0, 0)] = append(s.eyes[s.cellOf(p, 0, 0)], p)
		}
	}
	return s
}

// inThicket reports whether an eye is shut in by something small that people walk through, such as a bush.
// It is pitch dark in there, and whoever passes should keep the light from round about.
func inThicket(in Input, eye geom.Vec3) bool {
	const ways, reach, clearance = 8, 4, 0.5 // metres
	top, covered := in.Sight.Cast(eye, geom.Vec3{Y: 1}, reach)
	if !covered || !top.Back || !in.Scene.Meshes[top.Mesh].Decoration || !in.Sight.Inside(eye) {
		return false
	}
	// A room may be decoration too, but then something unseen makes its walls solid.
	soft := 0
	for i := range ways {
		dir := geom.Facing(0.3 + 2*math.Pi*float32(i)/ways).At(0)
		if side, ok := in.Sight.Cast(eye, dir, reach); ok && !in.Solids.Blocked(eye, eye.Add(dir.Scale(side.Distance+clearance))) {
			soft++
		}
	}
	return 2*soft >= ways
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
