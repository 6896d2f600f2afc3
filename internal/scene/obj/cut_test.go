package obj

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"
	"pgregory.net/rapid"
)

// checkCut demands triangles that all face as the outline does, and add up to its area: so none overlaps or strays.
func checkCut(t interface{ Fatalf(string, ...any) }, outline []r3.Vec) {
	var normal r3.Vec
	for i, p := range outline {
		normal = r3.Add(normal, r3.Cross(p, outline[(i+1)%len(outline)]))
	}
	area := 0.0
	for c := range slices.Chunk(new(cutter).cut(outline), 3) {
		area += r3.Norm(r3.Cross(r3.Sub(outline[c[1]], outline[c[0]]), r3.Sub(outline[c[2]], outline[c[0]])))
	}
	if want := r3.Norm(normal); math.Abs(area-want) > 1e-6*want {
		t.Fatalf("the triangles cover %g, and the face %g: %v", area/2, want/2, outline)
	}
}

func flat(xy ...float64) (outline []r3.Vec) {
	for p := range slices.Chunk(xy, 2) {
		outline = append(outline, r3.Vec{X: p[0], Z: p[1]})
	}
	return outline
}

func TestAwkwardFacesFromEveryCornerAndSide(t *testing.T) {
	for _, outline := range [][]r3.Vec{
		flat(0, 0, 4, 0, 1, 1, 0, 4),                                                 // a dart
		flat(0, 0, 1, 0, 2, 0, 2, 2, 2, 2, 1, 1, 0, 2),                               // corners in line, and one twice
		flat(0, 0, 9, 0, 9, 9, 0, 9, 0, 0, 3, 3, 3, 6, 6, 6, 6, 3, 3, 3),             // a courtyard, joined by a doubled edge
		flat(0, 0, 2, 0, 2, 2, 4, 2, 4, 4, 2, 4, 2, 2, 0, 2),                         // squares that touch at a corner
		flat(0, 0, 6, 0, 6, 6, 3, 6, 4, 3, 2, 3, 3, 6, 0, 6),                         // a hole that touches the rim
		flat(0, 0, 4, 0, 4, 2, 7, 2, 4, 2, 4, 4, 0, 4),                               // a spike of no width
		flat(0, 0, 5, 0, 5, 5, 0, 5, 0, 2, 3, 2, 3, 3, 1, 3, 1, 4, 4, 4, 4, 1, 0, 1), // a spiral
	} {
		for range 2 {
			for i := range outline {
				checkCut(t, slices.Concat(outline[i:], outline[:i]))
			}
			slices.Reverse(outline)
		}
	}
}

func TestAnySimpleFaceInAnyPlane(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		// A skyline over a jagged base, on a grid, is deeply concave and has many corners in line.
		var top, bottom []r3.Vec
		for x := range rapid.IntRange(1, 30).Draw(t, "columns") {
			high, low := float64(rapid.IntRange(1, 5).Draw(t, "high")), float64(rapid.IntRange(-4, 0).Draw(t, "low"))
			top, bottom = append(top, flat(float64(x), high, float64(x+1), high)...), append(bottom, flat(float64(x), low, float64(x+1), low)...)
		}
		slices.Reverse(top)
		outline := append(bottom, top...)
		turn := r3.NewRotation(float64(rapid.IntRange(0, 62).Draw(t, "angle"))/10, r3.Vec{X: 1, Y: 2, Z: float64(rapid.IntRange(-3, 3).Draw(t, "axis"))})
		for i, p := range outline {
			outline[i] = turn.Rotate(p)
		}
		first := rapid.IntRange(0, len(outline)-1).Draw(t, "first")
		checkCut(t, slices.Concat(outline[first:], outline[:first]))
	})
}

func TestATangledFaceStillGivesItsTriangles(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var outline []r3.Vec
		for _, n := range rapid.SliceOfN(rapid.IntRange(0, 26), 3, 60).Draw(t, "corners") {
			outline = append(outline, r3.Vec{X: float64(n % 3), Y: float64(n / 3 % 3), Z: float64(n / 9)})
		}
		if got := len(new(cutter).cut(outline)); got != 3*(len(outline)-2) {
			t.Fatalf("%d corners", got)
		}
	})
}

func TestALongSpiralIsCutWhole(t *testing.T) {
	const turns = 1500
	var outline []r3.Vec
	for i := range 2 * turns {
		k, outer := float64(min(i, 2*turns-1-i)), float64(i/turns)
		sin, cos := math.Sincos(0.3 * k)
		outline = append(outline, r3.Scale(1+0.002*k+0.02*outer, r3.Vec{X: cos, Z: sin}))
	}
	var signed, covered float64
	for c := range slices.Chunk(new(cutter).cut(outline), 3) {
		area := r3.Triangle{outline[c[0]], outline[c[1]], outline[c[2]]}.Normal().Y
		signed, covered = signed+area, covered+math.Abs(area)
	}
	if math.Abs(covered/math.Abs(signed)-1) > 1e-6 {
		t.Errorf("its triangles cover %g, and it encloses %g", covered, signed)
	}
}
