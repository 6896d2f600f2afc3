package flat_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/planar"
	"pgregory.net/rapid"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/navmesh/flat"
	"github.com/throng-crowd/throng/internal/navmesh/flat/flattest"
	"github.com/throng-crowd/throng/internal/scene/plan"
)

// pose turns and shifts a plan, so that nothing in it lies along the lattice.
type pose struct{ angle, east, north float64 }

func between(t *rapid.T, low, high float64, label string) float64 {
	return low + (high-low)*float64(rapid.IntRange(0, 9973).Draw(t, label)*7919%9974)/9973
}

func anyPose(t *rapid.T) pose {
	return pose{between(t, 0, 2*math.Pi, "angle"), between(t, 0, 200, "east"), between(t, 0, 200, "north")}
}

func (p pose) plan(x, y float64) orb.Point {
	sin, cos := math.Sincos(p.angle)
	return orb.Point{p.east + x*cos - y*sin, p.north + x*sin + y*cos}
}

func (p pose) at(x, y, height float64) geom.Vec3 {
	q := p.plan(x, y)
	return geom.Vec3{X: float32(q[0]), Y: float32(height), Z: float32(-q[1])}
}

// polygon writes corners of x, y and height.
func (p pose) polygon(corners ...[3]float64) string {
	var words []string
	for _, c := range append(corners, corners[0]) {
		q := p.plan(c[0], c[1])
		words = append(words, fmt.Sprintf("%.4f %.4f %g", q[0], q[1], c[2]))
	}
	return "POLYGON Z((" + strings.Join(words, ", ") + "))\n"
}

// flight writes a rectangle that goes from one height at x0 to another at x1.
func (p pose) flight(x0, y0, x1, y1, h0, h1 float64) string {
	return p.polygon([3]float64{x0, y0, h0}, [3]float64{x1, y0, h1}, [3]float64{x1, y1, h1}, [3]float64{x0, y1, h0})
}

func (p pose) room(x0, y0, x1, y1, height float64) string {
	return p.flight(x0, y0, x1, y1, height, height)
}

func point(t flattest.T, m *navmesh.Mesh, p geom.Vec3) navmesh.Point {
	t.Helper()
	found, ok := m.Nearest(p, navmesh.Reach{Across: 0.001, Vertical: 0.05})
	if !ok {
		t.Fatalf("no navmesh at %v", p)
	}
	return found
}

func holds(m *navmesh.Mesh, p geom.Vec3) bool {
	_, ok := m.Nearest(p, navmesh.Reach{Across: 0.0005, Vertical: 0.3})
	return ok
}

// width returns the distance between the real walls, along a line through a point.
func width(t flattest.T, m *navmesh.Mesh, middle, left, right geom.Vec3) float64 {
	const skin = 0.002 // by which a ray stops short
	from := point(t, m, middle)
	a, _ := m.Ray(from, left.Flat())
	b, _ := m.Ray(from, right.Flat())
	return float64(a.Pos.Flat().Dist(b.Pos.Flat()) + 2*(m.Inset()+skin))
}

func routeLength(t flattest.T, m *navmesh.Mesh, from, to geom.Vec3) float64 {
	t.Helper()
	_, length, ok := navmesh.NewSearcher(m).Route(point(t, m, from), point(t, m, to), nil)
	if !ok {
		t.Fatalf("no route from %v to %v", from, to)
	}
	return float64(length)
}

// checkSound fails unless every polygon is convex and shares each open edge, whole, with its neighbour.
func checkSound(t flattest.T, m *navmesh.Mesh) (area float64) {
	t.Helper()
	for i := range int32(m.Polys()) {
		poly := m.Poly(i)
		area += float64(poly.Area)
		for k, a := range poly.Corners {
			b, c := poly.Corners[(k+1)%len(poly.Corners)], poly.Corners[(k+2)%len(poly.Corners)]
			if a == b || float64(b.X-a.X)*float64(c.Z-a.Z) < float64(b.Z-a.Z)*float64(c.X-a.X) {
				t.Fatalf("polygon %d is not convex: %v", i, poly.Corners)
			}
			if poly.Neighbours[k] < 0 {
				continue
			}
			other := m.Poly(poly.Neighbours[k])
			if j := slices.Index(other.Corners, b); j < 0 || other.Corners[(j+1)%len(other.Corners)] != a || other.Neighbours[j] != i {
				t.Fatalf("polygon %d does not share its edge from %v to %v", i, a, b)
			}
		}
	}
	if _, err := navmesh.Decode(m.Encode()); err != nil {
		t.Fatalf("the mesh is not read back: %v", err)
	}
	return area
}

func wallCount(m *navmesh.Mesh) (n int) {
	for i := range int32(m.Polys()) {
		for _, other := range m.Poly(i).Neighbours {
			if other < 0 {
				n++
			}
		}
	}
	return n
}

func TestADoorKeepsItsWidthAtAnyAngle(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p, half, wall := anyPose(t), between(t, 0.5, 2.5, "width")/2, between(t, 0.02, 1, "wall")
		m := flattest.Mesh(t, p.room(-6, -4, 0, 4, 0)+p.room(0, -half, wall, half, 0)+p.room(wall, -5, 6, 3, 0))
		checkSound(t, m)
		if got := width(t, m, p.at(wall/2, 0, 0), p.at(wall/2, -3, 0), p.at(wall/2, 3, 0)); math.Abs(got-2*half) > 0.004 {
			t.Fatalf("a door of %.4f m is %.4f m wide", 2*half, got)
		}
		if got := routeLength(t, m, p.at(-3, 0, 0), p.at(3, 0, 0)); math.Abs(got-6) > 0.001 {
			t.Fatalf("the way through is %g m", got)
		}
		// Two rooms of four corners, and two points for each of the door's four.
		if got := wallCount(m); got != 16 && wall > 0.1 {
			t.Fatalf("%d walls, want 16", got)
		}
	})
}

func TestAGapBetweenTwoCornersKeepsItsWidth(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p, half := anyPose(t), between(t, 0.7, 1.5, "width")/2
		side := func(label string) float64 { return between(t, 0.01, 4, label) }
		m := flattest.Inset(t, p.polygon(
			[3]float64{-6, -3}, [3]float64{-side("a"), -3}, [3]float64{0, -half}, [3]float64{side("b"), -3}, [3]float64{6, -3},
			[3]float64{6, 3}, [3]float64{side("c"), 3}, [3]float64{0, half}, [3]float64{-side("d"), 3}, [3]float64{-6, 3},
		), rapid.SampledFrom([]float64{0.15, 0.05, 0.3}).Draw(t, "radius"))
		if got := width(t, m, p.at(0, 0, 0), p.at(0, -2, 0), p.at(0, 2, 0)); math.Abs(got-2*half) > 0.02 {
			t.Fatalf("a gap of %.4f m is %.4f m wide", 2*half, got)
		}
	})
}

func TestAPlanSavedInWholeCentimetresHasNoCracks(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := anyPose(t)
		text := p.room(-6, -4, 0, 4, 0) + p.room(0, -0.25, 0.2, 0.25, 0) + p.room(0.2, -5, 6, 3, 0)
		m := flattest.Mesh(t, regexp.MustCompile(`\.\d+`).ReplaceAllStringFunc(text, func(decimals string) string { return decimals[:3] }))
		routeLength(t, m, p.at(-3, 0, 0), p.at(3, 0, 0))
	})
}

func TestAGapNarrowerThanTwoRadiiIsClosed(t *testing.T) {
	p := pose{angle: 0.4}
	m := flattest.Mesh(t, p.room(-6, -4, 0, 4, 0)+p.room(0, -0.14, 0.2, 0.14, 0)+p.room(0.2, -4, 6, 4, 0))
	if len(m.Components()) != 2 {
		t.Errorf("%d floors, want 2", len(m.Components()))
	}
}

func TestTheAreaOfARoomWithAColumn(t *testing.T) {
	var corners []string
	for i := range 129 {
		sin, cos := math.Sincos(float64(i%128) * math.Pi / 64)
		corners = append(corners, fmt.Sprint(4+0.3*cos, 3+0.3*sin))
	}
	m := flattest.Mesh(t, "POLYGON((0 0, 10 0, 10 6, 0 6, 0 0), ("+strings.Join(corners, ",")+"))")
	if got, want := checkSound(t, m), 9.7*5.7-math.Pi*0.45*0.45; math.Abs(got-want) > 0.02 {
		t.Errorf("area %.3f, want %.3f", got, want)
	}
	if got := wallCount(m); got > 4+32 {
		t.Errorf("a column of 128 corners leaves %d walls", got)
	}
}

// The mesh is what lies a radius inside the floor, whatever the costs, however the polygons overlap.
func TestTheMeshIsTheInsetOfAnyPlan(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		features := []string{`{"type": "Polygon", "coordinates": [[[0,0],[12,0],[12,12],[0,12],[0,0]]]}`}
		var obstacles, lawns []orb.Ring
		grid := rapid.SampledFrom([]float64{0.25, 0.0001}).Draw(t, "grid")
		for range rapid.IntRange(1, 12).Draw(t, "triangles") {
			ring, x, y := orb.Ring{}, between(t, 0, 12, "x"), between(t, 0, 12, "y")
			for range 3 {
				ring = append(ring, orb.Point{grid * math.Round((x+between(t, -3, 3, "dx"))/grid), grid * math.Round((y+between(t, -3, 3, "dy"))/grid)})
			}
			if ring = append(ring, ring[0]); planar.Area(orb.Polygon{ring}) < 0.2 {
				continue
			}
			properties := `"kind": "obstacle"`
			if room := (orb.Bound{Max: orb.Point{12, 12}}); room.Union(ring.Bound()) == room && rapid.Bool().Draw(t, "lawn") {
				properties, lawns = `"cost": 3`, append(lawns, ring)
			} else {
				obstacles = append(obstacles, ring)
			}
			coordinates := strings.ReplaceAll(fmt.Sprint(ring), " ", ",")
			features = append(features, fmt.Sprintf(`{"type": "Feature", "properties": {%s}, "geometry": {"type": "Polygon", "coordinates": [%s]}}`, properties, coordinates))
		}
		m := flattest.Mesh(t, `{"type": "FeatureCollection", "features": [`+strings.Join(features, ",")+`]}`)
		checkSound(t, m)
		clearance := func(p orb.Point) float64 { return min(p[0], p[1], 12-p[0], 12-p[1], outside(obstacles, p)) }
		checkWalls(t, m, clearance)
		for i := range 300 {
			p := orb.Point{12 * math.Mod(float64(i)*0.7548776662, 1), 12 * math.Mod(float64(i)*0.5698402910, 1)}
			at, room := pose{}.at(p[0], p[1], 0), clearance(p)
			if on := holds(m, at); on && room < flat.Radius-0.02 || !on && room > flat.Radius+0.1 {
				t.Fatalf("%v is %.3f m from a wall; on the mesh: %v", p, room, on)
			} else if lawn := outside(lawns, p); on && math.Abs(lawn) > 0.02 && (m.Poly(point(t, m, at).Poly).Cost == 3) != (lawn < 0) {
				t.Fatalf("%v has the wrong cost", p)
			}
		}
	})
}

// outside returns how far a point is from the nearest ring, or less than zero if it is in one.
func outside(rings []orb.Ring, p orb.Point) float64 {
	least := math.Inf(1)
	for _, ring := range rings {
		d := planar.DistanceFrom(ring, p)
		if planar.RingContains(ring, p) {
			d = -d
		}
		least = min(least, d)
	}
	return least
}

// checkWalls fails if a wall of the mesh is not a radius from a real one, give or take a corner's tolerance and a weld.
func checkWalls(t flattest.T, m *navmesh.Mesh, clearance func(orb.Point) float64) {
	for i := range int32(m.Polys()) {
		poly := m.Poly(i)
		for k, a := range poly.Corners {
			for _, p := range []geom.Vec2{a, a.Lerp(poly.Corners[(k+1)%len(poly.Corners)], 0.5)} {
				if room := clearance(orb.Point{float64(p.X), -float64(p.Z)}); poly.Neighbours[k] < 0 && math.Abs(room-flat.Radius) > 0.02 {
					t.Fatalf("the mesh's wall at %v is %.3f m from a real one", p, room)
				}
			}
		}
	}
}

func TestWhatCannotBeWalkedIsRefused(t *testing.T) {
	build := func(text string) error {
		level, err := plan.Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		_, err = flat.Build(context.Background(), level.Sheets, navmesh.Settings{Radius: 0.15, Slope: 45})
		return err
	}
	if err := build(pose{}.room(0, 0, 9, 0.25, 0)); !errors.Is(err, flat.ErrNoFloor) {
		t.Errorf("a slit: %v", err)
	}
	if err := build(pose{}.flight(0, 0, 2, 2, 0, 3)); err == nil || !strings.Contains(err.Error(), "polygon 1 rises at 56°") {
		t.Errorf("a ladder: %v", err)
	}
}

// blocks is a town of n × n blocks on a pitch of 10 m, each turned differently.
func blocks(n int) string {
	text := fmt.Sprintf("POLYGON Z((0 0 0, %[1]d 0 0, %[1]d %[1]d 0, 0 %[1]d 0, 0 0 0)", 10*n)
	for i := range n * n {
		block := pose{float64(i), float64(i%n*10 + 5), float64(i/n*10 + 5)}.room(-3, -3, 3, 3, 0)
		text += "," + strings.TrimSuffix(strings.TrimPrefix(block, "POLYGON Z("), ")\n")
	}
	return text + ")"
}

func TestATownIsSoundAndAlwaysTheSame(t *testing.T) {
	m := flattest.Mesh(t, blocks(10))
	if got, want := checkSound(t, m), 99.7*99.7-100*(36+24*0.15+math.Pi*0.15*0.15); math.Abs(got-want) > 0.5 || wallCount(m) != 4+100*8 {
		t.Errorf("area %.2f, want %.2f; %d walls", got, want, wallCount(m))
	}
	if !bytes.Equal(m.Encode(), flattest.Mesh(t, blocks(10)).Encode()) {
		t.Error("two builds differ")
	}
}

// A plan 500 m across, with 10,000 corners, from its text to its mesh.
func BenchmarkTown(b *testing.B) {
	text := blocks(50)
	for b.Loop() {
		flattest.Mesh(b, text)
	}
}
