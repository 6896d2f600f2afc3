package signs

import (
	"image/color"

	"github.com/paulmach/orb"
	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/client-g3n/internal/sketch"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
)

// Rings returns an area of the wire, relative to a world's origin.
func Rings(area orb.Polygon, origin r3.Vec) (rings [][]geom.Vec2) {
	for _, corners := range area {
		ring := make([]geom.Vec2, len(corners))
		for i, c := range corners {
			ring[i] = geom.FromPlan(c, origin)
		}
		rings = append(rings, ring)
	}
	return rings
}

// Drape lays a ring on the floor that is at about a height, and returns a line that ends where it starts.
// Where there is no floor it keeps level.
func Drape(ring []geom.Vec2, height float32, mesh *navmesh.Mesh) (line []geom.Vec3) {
	const piece, mostPieces = 1, 200 // metres; for one side
	for i, from := range ring {
		to := ring[(i+1)%len(ring)]
		pieces := min(1+geom.Floor(from.Dist(to)/piece), mostPieces)
		for n := range pieces {
			at := from.Lerp(to, float32(n)/float32(pieces))
			if floor, ok := mesh.Nearest(at.At(height), navmesh.Reach{Across: 1, Vertical: 1.5}); ok {
				height = floor.Pos.Y
			}
			line = append(line, at.At(height).Add(lift))
		}
	}
	return append(line, line[:min(len(line), 1)]...)
}

// Fence draws a line on the floor with a glow over it, so that it shows both from above and from eye level.
func Fence(line []geom.Vec3, tint color.NRGBA, m *sketch.Marks) {
	const width, height = 0.2, 0.9 // metres
	foot := func(i int) sketch.Vertex { return sketch.Vertex{At: line[i], Color: alpha(tint, 0.6)} }
	top := func(i int) sketch.Vertex {
		return sketch.Vertex{At: line[i].Add(geom.Vec3{Y: height}), Color: alpha(tint, 0)}
	}
	for i := 1; i < len(line); i++ {
		m.Ribbon(line[i-1], line[i], width, tint)
		m.Triangles = append(m.Triangles, foot(i-1), foot(i), top(i), foot(i-1), top(i), top(i-1))
	}
}
