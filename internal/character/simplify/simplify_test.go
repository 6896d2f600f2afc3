package simplify

import (
	"math"
	"slices"
	"testing"

	"github.com/throng-crowd/throng/internal/geom"
)

const across = 24

// lattice bends a grid of squares through a function of the unit square. Vertices at one place share a point.
func lattice(place func(u, v float64) geom.Vec3) *Mesh {
	var points []geom.Vec3
	var pointOf []int
	var indices []uint32
	for i := range uint32((across + 1) * (across + 1)) {
		column, row := i%(across+1), i/(across+1)
		p := place(float64(column)/across, float64(row)/across)
		point := slices.IndexFunc(points, func(q geom.Vec3) bool { return q.Dist(p) < 1e-5 })
		if point < 0 {
			point, points = len(points), append(points, p)
		}
		if pointOf = append(pointOf, point); column < across && row < across {
			indices = append(indices, i, i+1, i+across+1, i+1, i+across+2, i+across+1)
		}
	}
	return New(points, pointOf, indices, func(int, int) float64 { return 0 })
}

func TestABallStaysClosedAndKeepsItsVolume(t *testing.T) {
	m := lattice(func(u, v float64) geom.Vec3 {
		return geom.Facing(float32(-2 * math.Pi * u)).Scale(float32(math.Sin(math.Pi * v))).At(float32(math.Cos(math.Pi * v)))
	})
	for _, triangles := range []int{400, 100, 24} {
		corners, volume, edges := m.Reduce(triangles), float32(0), map[[2]int]int{}
		for c := range slices.Chunk(corners, 3) {
			volume += m.At(c[0].Point).Dot(m.At(c[1].Point).Cross(m.At(c[2].Point))) / 6
			for i := range c {
				edges[[2]int{c[i].Point, c[(i+1)%3].Point}]++
			}
		}
		for edge, count := range edges {
			if edges[[2]int{edge[1], edge[0]}] != count {
				t.Fatalf("at %d triangles the edge %v is open", triangles, edge)
			}
		}
		if len(corners) != 3*triangles || geom.Abs(volume/(4*math.Pi/3)-1) > 0.03 {
			t.Errorf("asked for %d triangles: %d, with volume %v", triangles, len(corners)/3, volume)
		}
	}
}

func TestASheetKeepsItsOutline(t *testing.T) {
	m, area := lattice(func(u, v float64) geom.Vec3 { return geom.Vec3{X: float32(u), Y: float32(v)} }), float32(0)
	for c := range slices.Chunk(m.Reduce(8), 3) {
		area += m.At(c[1].Point).Sub(m.At(c[0].Point)).Cross(m.At(c[2].Point).Sub(m.At(c[0].Point))).Len() / 2
	}
	if geom.Abs(area-1) > 0.1 {
		t.Errorf("its area is %v", area)
	}
}
