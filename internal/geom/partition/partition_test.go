package partition

import (
	"testing"

	"pgregory.net/rapid"
)

// Any set of squares has an outline: with holes, islands, and corners that only touch.
func TestPiecesAreConvexAndCoverTheArea(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const side = 7
		drawn := rapid.SliceOfN(rapid.IntRange(0, 3), side*side, side*side).Draw(t, "squares")
		filled := func(x, z int32) bool { return min(x, z) >= 0 && max(x, z) < side && drawn[z*side+x] != 1 }
		var outline []Segment
		var want int64
		for i := range int32(side * side) {
			x, z := i%side, i/side
			if !filled(x, z) {
				continue
			}
			want += 2
			corners := []Point{{x, z}, {x + 1, z}, {x + 1, z + 1}, {x, z + 1}}
			for k, beside := range []Point{{x, z - 1}, {x + 1, z}, {x, z + 1}, {x - 1, z}} {
				if !filled(beside.X, beside.Z) {
					outline = append(outline, Segment{From: corners[k], To: corners[(k+1)%4]})
				}
			}
		}
		pieces, err := Convex(outline)
		if err != nil {
			t.Fatal(err)
		}
		var got int64
		for _, piece := range pieces {
			at := func(i int) Point { return Point{piece[i%len(piece)].X, piece[i%len(piece)].Z} }
			for i := range piece {
				if got += Side(Point{}, at(i), at(i+1)); Side(at(i), at(i+1), at(i+2)) < 0 {
					t.Fatalf("%v is not convex", piece)
				}
			}
		}
		if got != want {
			t.Fatalf("the pieces cover %d half squares, want %d", got, want)
		}
	})
}
