package lightprobe_test

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/lightprobe"
)

// level is a Geometry that tests every triangle, as a user's own might.
type level struct {
	triangles []lightprobe.Triangle
	looks     []lightprobe.Surface
	solids    []r3.Box
}

var (
	white = lightprobe.RGB{R: 1, G: 1, B: 1}
	grey  = lightprobe.Surface{Albedo: lightprobe.RGB{R: 0.5, G: 0.5, B: 0.5}}
	black = lightprobe.Surface{}

	whiteSky = lightprobe.Sky{Zenith: white, Horizon: white, Ground: white}
	noon     = []lightprobe.Sun{{Direction: xyz(0.3, -1, 0.2), Irradiance: lightprobe.RGB{R: 3, G: 3, B: 3}}}
	up       = xyz(0, 1, 0)
)

func xyz(x, y, z float64) r3.Vec { return r3.Vec{X: x, Y: y, Z: z} }

// quad adds a parallelogram that faces along u × v.
func (l *level) quad(corner, u, v r3.Vec, look lightprobe.Surface) *level {
	far := r3.Add(corner, r3.Add(u, v))
	l.triangles = append(l.triangles,
		lightprobe.Triangle{Corners: [3]r3.Vec{corner, r3.Add(corner, u), far}},
		lightprobe.Triangle{Corners: [3]r3.Vec{corner, far, r3.Add(corner, v)}})
	l.looks = append(l.looks, look, look)
	return l
}

func ground(half float64, look lightprobe.Surface) *level {
	return new(level).quad(xyz(-half, 0, -half), xyz(0, 0, 2*half), xyz(2*half, 0, 0), look)
}

// room adds a box whose faces point in.
func (l *level) room(low, high r3.Vec, look lightprobe.Surface) *level {
	size := r3.Sub(high, low)
	edges := [3]r3.Vec{{X: size.X}, {Y: size.Y}, {Z: size.Z}}
	for i, across := range edges {
		u, v := edges[(i+1)%3], edges[(i+2)%3]
		l.quad(low, u, v, look).quad(r3.Add(low, across), v, u, look)
	}
	return l
}

func (l *level) solid(low, high r3.Vec, look lightprobe.Surface) *level {
	first := len(l.triangles)
	for i := range l.room(low, high, look).triangles[first:] {
		slices.Reverse(l.triangles[first+i].Corners[:])
	}
	l.solids = append(l.solids, r3.Box{Min: low, Max: high})
	return l
}

// hut adds walls and a roof 10 cm thick round the space within 2 m of the origin and under 3 m.
func (l *level) hut() *level {
	return l.solid(xyz(-2.1, 0, -2.1), xyz(-2, 3, 2.1), grey).solid(xyz(2, 0, -2.1), xyz(2.1, 3, 2.1), grey).
		solid(xyz(-2, 0, -2.1), xyz(2, 3, -2), grey).solid(xyz(-2, 0, 2), xyz(2, 3, 2.1), grey).
		solid(xyz(-2.1, 3, -2.1), xyz(2.1, 3.1, 2.1), grey)
}

func (l *level) Cast(from, dir r3.Vec) (nearest lightprobe.Hit, found bool) {
	for face := range l.triangles {
		c := &l.triangles[face].Corners
		first, second, offset := r3.Sub(c[1], c[0]), r3.Sub(c[2], c[0]), r3.Sub(from, c[0])
		normal, swept := r3.Cross(first, second), r3.Cross(offset, dir)
		k := -1 / r3.Dot(dir, normal)
		d, u, v := r3.Dot(offset, normal)*k, r3.Dot(second, swept)*k, -r3.Dot(first, swept)*k
		if d > 0 && u >= -1e-9 && v >= -1e-9 && u+v <= 1+1e-9 && (!found || d < nearest.Distance) {
			nearest, found = lightprobe.Hit{Distance: d, Normal: normal, Face: face, U: u, V: v}, true
		}
	}
	nearest.Normal = r3.Scale(1/math.Sqrt(r3.Norm2(nearest.Normal)), nearest.Normal)
	return nearest, found
}

func (l *level) Blocked(from, to r3.Vec) bool {
	d := math.Sqrt(r3.Norm2(r3.Sub(to, from)))
	hit, ok := l.Cast(from, r3.Scale(1/d, r3.Sub(to, from)))
	return ok && hit.Distance < d
}

func (l *level) Inside(p r3.Vec) bool {
	return slices.ContainsFunc(l.solids, func(b r3.Box) bool { return b.Contains(p) })
}

func (l *level) Surface(at lightprobe.Hit) lightprobe.Surface { return l.looks[at.Face] }

func (l *level) lit(s lightprobe.Scene) lightprobe.Scene {
	s.Geometry, s.Triangles = l, l.triangles
	return s
}

func bake(t testing.TB, s lightprobe.Scene, o lightprobe.Options, at ...r3.Vec) *lightprobe.Set {
	t.Helper()
	set, err := lightprobe.Bake(t.Context(), s, at, o)
	if err != nil {
		t.Fatal(err)
	}
	return set
}

// lattice returns points on the ground, at odd half multiples of the spacing.
func lattice(half, spacing float64) (points []r3.Vec) {
	for x := spacing/2 - half; x < half; x += spacing {
		for z := spacing/2 - half; z < half; z += spacing {
			points = append(points, xyz(x, 0, z))
		}
	}
	return points
}

func near(t testing.TB, what string, got float32, want, share float64) {
	t.Helper()
	if !(math.Abs(float64(got)-want) <= share*math.Abs(want)) {
		t.Errorf("%s is %.5g, want %.5g within %g%%", what, got, want, 100*share)
	}
}
