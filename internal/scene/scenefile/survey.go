package scenefile

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/scene"
)

const axisX, axisY, axisZ = 0, 1, 2

// survey sums up a level's solid triangles, by axis.
type survey struct {
	seen   [3]float64 // their area as seen along it, from both sides
	net    [3]float64 // the same, less those that face the other way: a closed solid adds nothing, a sheet of ground its area
	square [3]float64 // the area of those that face exactly along it
	weight [3]float64 // where along it the area that is seen lies, on average
	low    [3]float64 // the bounds, but for outliers such as a sky box
	size   [3]float64
	bounds geom.Box // with the outliers
	sample []face   // evenly through the file
}

// face is a solid triangle.
type face struct {
	corners [3]geom.Vec3
	front   r3.Vec // its normal, as long as its area
	mesh    int
	index   int
}

func byAxis(v r3.Vec) [3]float64 { return [3]float64{v.X, v.Y, v.Z} }
func widen(v geom.Vec3) r3.Vec   { return v.World(r3.Vec{}) }

func (f *face) middle() geom.Vec3 {
	return f.corners[0].Add(f.corners[1]).Add(f.corners[2]).Scale(1.0 / 3)
}

func solidFaces(s *scene.Scene) func(func(face) bool) {
	return func(yield func(face) bool) {
		for i := range s.Meshes {
			m := &s.Meshes[i]
			for t := 0; t < m.Triangles() && scene.Solid(m); t++ {
				a, b, c := m.Triangle(t)
				front := r3.Scale(0.5, r3.Cross(widen(b.Sub(a)), widen(c.Sub(a))))
				if front != (r3.Vec{}) && !yield(face{[3]geom.Vec3{a, b, c}, front, i, t}) {
					return
				}
			}
		}
	}
}

func surveyOf(s *scene.Scene) *survey {
	const sample, outliers = 4000, 0.02
	v, count := &survey{bounds: geom.EmptyBox()}, 0
	for f := range solidFaces(s) {
		middle := byAxis(widen(f.middle()))
		for axis, area := range byAxis(f.front) {
			v.seen[axis], v.net[axis] = v.seen[axis]+math.Abs(area), v.net[axis]+area
			v.weight[axis] += math.Abs(area) * middle[axis]
			if area*area > 0.9999*r3.Norm2(f.front) {
				v.square[axis] += math.Abs(area)
			}
		}
		v.bounds, count = v.bounds.With(f.corners[0]).With(f.corners[1]).With(f.corners[2]), count+1
	}
	due := 0.0
	for f := range solidFaces(s) {
		if due -= sample / float64(count); due < 0 {
			v.sample, due = append(v.sample, f), due+1
		}
	}
	for axis := range 3 {
		var along []float64
		for _, f := range v.sample {
			for _, corner := range f.corners {
				along = append(along, byAxis(widen(corner))[axis])
			}
		}
		v.low[axis] = quantile(along, outliers)
		v.size[axis] = quantile(along, 1-outliers) - v.low[axis]
		v.weight[axis] /= max(v.seen[axis], math.SmallestNonzeroFloat32)
	}
	return v
}

// quantile sorts the values, and returns the one at a fraction of the way along: zero if there are none.
func quantile(values []float64, fraction float64) float64 {
	if len(values) == 0 {
		return 0
	}
	slices.Sort(values)
	return values[int(fraction*float64(len(values)-1)+0.5)]
}

// across returns the level's greatest extent.
func (v *survey) across() float64 {
	size := v.bounds.Size()
	return float64(max(size.X, size.Y, size.Z))
}
