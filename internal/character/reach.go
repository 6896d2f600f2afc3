package character

import (
	"math"

	"github.com/throng-crowd/throng/internal/geom"
)

// measureReach finds the sphere that holds every pose, from the box round what each bone moves.
func (b *builder) measureReach() error {
	boxes := make([]geom.Box, len(b.Bones))
	for i := range boxes {
		boxes[i] = geom.EmptyBox()
	}
	for _, v := range b.whole.Vertices {
		for i, bone := range v.Joints {
			if v.Weights[i] > 0 {
				boxes[bone] = boxes[bone].With(v.Position)
			}
		}
	}
	for _, clip := range b.Model.Clips {
		for i := range clip.Matrices {
			b.Radius = max(b.Radius, farthest(boxes[i%len(boxes)], &clip.Matrices[i], geom.Vec3{Y: b.Height / 2}))
		}
		if !(b.Radius < math.MaxFloat32) {
			return b.file.Errorf("the clip %q throws it out of all range; check its bones' scales, and export it again", clip.Name)
		}
	}
	return nil
}

func farthest(box geom.Box, m *Matrix, from geom.Vec3) (distance float32) {
	if box.Empty() {
		return 0 * m.Point(geom.Vec3{X: 1, Y: 1, Z: 1}).Len() // zero, unless the matrix is not finite
	}
	ends := [2]geom.Vec3{box.Min, box.Max}
	for corner := range 8 {
		distance = max(distance, m.Point(geom.Vec3{X: ends[corner&1].X, Y: ends[corner>>1&1].Y, Z: ends[corner>>2].Z}).Dist(from))
	}
	return distance
}
