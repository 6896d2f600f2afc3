package overlay

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func rectangle(x0, z0, x1, z1 int32) Shape {
	return Ring(Point{x0, z0}, Point{x1, z0}, Point{x1, z1}, Point{x0, z1})
}

func TestAreasOfCombinations(t *testing.T) {
	a, b := rectangle(0, 0, 10, 10), rectangle(6, 7, 20, 20)
	for name, c := range map[string]struct {
		shape Shape
		area  float64
	}{
		"union":        {Union(a, b), 100 + 182 - 12},
		"intersection": {Intersect(a, b), 12},
		"difference":   {Subtract(a, b), 88},
		"hole":         {Subtract(a, rectangle(2, 2, 4, 4)), 96},
		"nothing":      {Subtract(a, a), 0},
		"touching":     {Intersect(a, rectangle(10, 0, 20, 10)), 0},
	} {
		if got := c.shape.Area(); got != c.area {
			t.Errorf("%s: area %g, want %g", name, got, c.area)
		}
	}
}

// scribbles draws rings that cross themselves and each other. On a small lattice nearly everything coincides.
func scribbles(t *rapid.T, size int32) (shapes []Shape) {
	point := rapid.Custom(func(t *rapid.T) Point {
		return Point{rapid.Int32Range(-size, size).Draw(t, "x"), rapid.Int32Range(-size, size).Draw(t, "z")}
	})
	for _, corners := range rapid.SliceOfN(rapid.SliceOfN(point, 3, 7), 1, 4).Draw(t, "rings") {
		shapes = append(shapes, Ring(corners...))
	}
	return shapes
}

func turnsRound(shape Shape, p Point) (turns int32) {
	for _, s := range shape {
		if s.From.Z <= p.Z && p.Z < s.To.Z && s.Side(p) > 0 {
			turns++
		} else if s.To.Z <= p.Z && p.Z < s.From.Z && s.Side(p) < 0 {
			turns--
		}
	}
	return turns
}

func TestEdgesMeetOnlyAtTheirEnds(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		edges := Arrange(scribbles(t, rapid.SampledFrom([]int32{3, 10, 1000, Farthest}).Draw(t, "size")))
		for i, e := range edges {
			for _, f := range edges[:i] {
				through := func(s Segment, p Point) bool { return s.Side(p) == 0 && s.Along(p) > 0 && s.Along(p) < s.Along(s.To) }
				if e.Segment == f.Segment || e.Crosses(f.Segment) ||
					through(e.Segment, f.From) || through(e.Segment, f.To) || through(f.Segment, e.From) || through(f.Segment, e.To) {
					t.Fatalf("%v meets %v", e, f)
				}
			}
		}
	})
}

func TestCombineAgreesWithTheWindingOfPoints(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		size := rapid.SampledFrom([]int32{5, 30, 1000, Farthest}).Draw(t, "size")
		shapes := scribbles(t, size)
		result, sides := Subtract(shapes...), slices.Concat(shapes...)
		for i := range 200 {
			p := Round(float64(size)*math.Sin(float64(i)*1.7), float64(size)*math.Sin(float64(i)*2.9))
			if slices.ContainsFunc(sides, func(s Segment) bool { return s.Distance(p) < 0.71 }) {
				continue
			}
			var want int32
			if turnsRound(shapes[0], p) > 0 && !slices.ContainsFunc(shapes[1:], func(s Shape) bool { return turnsRound(s, p) > 0 }) {
				want = 1
			}
			if got := turnsRound(result, p); got != want {
				t.Fatalf("the result winds %d times round %v, want %d", got, p, want)
			}
		}
	})
}

func TestWeldClosesCracksBetweenShapesOnly(t *testing.T) {
	room, door := rectangle(0, 0, 1000, 1000), rectangle(1003, 400, 1200, 600)
	crack := Point{1001, 500}
	if turnsRound(Union(Weld([]Shape{room, door}, 5, 5)...), crack) != 1 {
		t.Error("the crack is open")
	}
	for name, shapes := range map[string][]Shape{
		"out of reach": Weld([]Shape{room, door}, 2, 5),
		"one shape":    Weld([]Shape{slices.Concat(room, door)}, 5, 5),
	} {
		if turnsRound(Union(shapes...), crack) != 0 {
			t.Errorf("%s: the gap is closed", name)
		}
	}
}
