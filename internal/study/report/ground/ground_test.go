package ground

import (
	"image/color"
	"math"
	"slices"
	"testing"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/planar"

	"github.com/throng-crowd/throng/internal/study/record"
	"github.com/throng-crowd/throng/internal/study/report/chart"
)

func square(x0, y0, x1, y1 float64) []record.XY {
	return []record.XY{{x0, y0}, {x1, y0}, {x1, y1}, {x0, y1}}
}

// planOf walls in some polygons, but for the open edges.
func planOf(t *testing.T, inset float64, polygons [][]record.XY, open ...edge) *Plan {
	t.Helper()
	rim := slices.DeleteFunc(boundary(polygons), func(e edge) bool { return slices.Contains(open, e) })
	p, err := New(&record.Plan{
		Inset: inset, Cell: 0.5, Floors: []record.Floor{{Polygons: polygons, Rim: rim}},
		Places: []record.Shape{
			{Name: "hall", Floors: []int{0}, Rings: [][]record.XY{square(0, 0, 10, 10), square(4, 4, 6, 6)}},
			{Name: "nook", Floors: []int{0}, Rings: [][]record.XY{square(0, 0, 2, 2)}},
			{Name: "east", Kind: "exit", Floors: []int{0}, Rings: [][]record.XY{square(9, 0, 10, 10)}},
			{Name: "upstairs", Floors: []int{1}, Rings: [][]record.XY{square(0, 0, 1, 1)}},
		},
	})
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// hall is 10 m square with a 2 m pillar, as a navmesh 0.2 m from the walls has it. Some polygons run clockwise.
func hall(t *testing.T) *Plan {
	const cut = 0.2 * (math.Sqrt2 - 1) // past the pillar's corner, where its rounding begins
	return planOf(t, 0.2, [][]record.XY{
		{{0.2, 0.2}, {9.8, 0.2}, {6 + cut, 3.8}, {4 - cut, 3.8}}, {{9.8, 0.2}, {6.2, 4 - cut}, {6 + cut, 3.8}},
		{{9.8, 0.2}, {9.8, 9.8}, {6.2, 6 + cut}, {6.2, 4 - cut}}, {{9.8, 9.8}, {6.2, 6 + cut}, {6 + cut, 6.2}},
		{{9.8, 9.8}, {0.2, 9.8}, {4 - cut, 6.2}, {6 + cut, 6.2}}, {{0.2, 9.8}, {4 - cut, 6.2}, {3.8, 6 + cut}},
		{{0.2, 9.8}, {0.2, 0.2}, {3.8, 4 - cut}, {3.8, 6 + cut}}, {{0.2, 0.2}, {3.8, 4 - cut}, {4 - cut, 3.8}},
	})
}

func TestWallsStandWhereTheyWereBuilt(t *testing.T) {
	p := hall(t)
	area := 0.0
	for _, ring := range p.outlines[0].floor {
		area += math.Abs(planar.Area(orb.Ring(ring))) * float64(orb.Ring(ring).Orientation())
	}
	if length := planar.Length(orb.MultiLineString(p.outlines[0].walls)); math.Abs(area-96) > 1e-3 || math.Abs(length-48) > 1e-3 {
		t.Errorf("%v m² within %v m of wall, want 96 and 48", area, length)
	}
}

func TestTheWayToAnotherFloorIsNoWall(t *testing.T) {
	p := planOf(t, 0.2, [][]record.XY{square(0.2, 0.2, 5, 1.8)}, edge{{5, 0.2}, {5, 1.8}})
	if walls := p.outlines[0].walls; len(walls) != 1 || math.Abs(planar.Length(walls[0])-12) > 1e-6 {
		t.Errorf("walls %v, want one of 12 m", walls)
	}
}

func TestLike(t *testing.T) {
	whole := planOf(t, 0.2, [][]record.XY{square(0, 0, 10, 10)})
	if !whole.Like(planOf(t, 0.2, [][]record.XY{square(0, 0, 3, 10), square(3, 0, 10, 10)})) {
		t.Error("a cut across the floor makes another plan")
	}
	if whole.Like(planOf(t, 0.2, [][]record.XY{square(0, 0, 10.05, 10)})) || whole.Like(hall(t)) {
		t.Error("a wall was moved, and the plan is the same")
	}
}

func TestDescribe(t *testing.T) {
	p := hall(t)
	for at, want := range map[orb.Point]string{
		{0.5, 0.5}: "in nook, 8.5 m from the exit east", {7, 5}: "in hall, 2.0 m from the exit east",
		{5, 5}: "4.0 m from the exit east", {9.5, 5}: "in the exit east",
	} {
		if got := p.Describe(0, at); got != want {
			t.Errorf("%v is %q, want %q", at, got, want)
		}
	}
}

func TestHeatLiesOnTheFloorWithNorthUp(t *testing.T) {
	p := hall(t)
	g := p.NewGrid(0.25, 0.25)
	for i := range 400 { // the north-west is crowded, and the pillar claims to be
		x, y := float64(i%20)/2+0.25, float64(i/20)/2+0.25
		if x < 6 && y > 4 {
			g.Raise(0, x, y, 3)
		} else if y > 4 {
			g.Raise(0, x, y, 1)
		}
	}
	g.Raise(7, 1, 1, 9)
	g.Raise(0, math.NaN(), 1e9, 9)
	bands := Bands{Limits: []float64{1, 2}, Colors: slices.Repeat([]color.NRGBA{chart.Ink}, 3)}
	for _, pixels := range []int{100_000, 200} {
		picture := p.Heat(0, g, bands, pixels)
		width, height := p.Size()
		for at, want := range map[orb.Point]uint8{{2, 8}: 3, {8, 8}: 2, {2, 2}: 0, {5, 5}: 0} {
			x, y := (at[0]-p.Box.Left())/width*float64(picture.Rect.Dx()), (p.Box.Top()-at[1])/height*float64(picture.Rect.Dy())
			if got := picture.ColorIndexAt(int(x), int(y)); got != want || len(picture.Pix) > pixels {
				t.Errorf("in %d of %d pixels, %v has colour %d, want %d", len(picture.Pix), pixels, at, got, want)
			}
		}
	}
}

func TestAHugeLevelKeepsItsPeaksInABoundedGrid(t *testing.T) {
	p := planOf(t, 0.2, [][]record.XY{square(0, 0, 5000, 5000)})
	g := p.NewGrid(0.25, 0.25)
	g.Raise(0, 1234.25, 4321.25, 6)
	g.Raise(0, 1234.75, 4321.25, 2)
	if squares := len(g.floors[0]); squares > 1_100_000 || g.At(0, 1240, 4325, 30) != 6 {
		t.Errorf("%d squares, and a peak of %v", squares, g.At(0, 1240, 4325, 30))
	}
}
