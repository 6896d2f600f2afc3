package lightprobe_test

import (
	"slices"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/lightprobe"
)

func TestPlace(t *testing.T) {
	l := ground(9, grey).solid(xyz(-1, 1.5, -1), xyz(1, 2, 1), grey).solid(xyz(3, 0, -1), xyz(5, 3, 1), grey).solid(xyz(-9, 0, 4), xyz(9, 3, 4.1), grey)
	for _, c := range []struct {
		name         string
		ground, want []r3.Vec
	}{
		{"in the open", []r3.Vec{xyz(-5, 0, 0)}, []r3.Vec{xyz(-5, 0.5, 0), xyz(-5, 1.7, 0)}},
		{"in a solid", []r3.Vec{xyz(4, 0, 0)}, nil},
		{"close together", []r3.Vec{xyz(-5, 0, 0), xyz(-4, 0, 0)}, []r3.Vec{xyz(-5, 0.5, 0), xyz(-5, 1.7, 0)}},
		{"either side of a wall", []r3.Vec{xyz(0, 0, 3.5), xyz(0, 0, 4.5)}, []r3.Vec{xyz(0, 0.5, 3.5), xyz(0, 1.7, 3.5), xyz(0, 0.5, 4.5), xyz(0, 1.7, 4.5)}},
		{"under a low ceiling", []r3.Vec{{}}, []r3.Vec{xyz(0, 0.5*1.4/1.7, 0), xyz(0, 1.4, 0)}},
	} {
		got := lightprobe.Place(l, c.ground, lightprobe.Columns{Heights: layers, Spacing: 2})
		if !slices.EqualFunc(got, c.want, func(a, b r3.Vec) bool { return r3.Norm(r3.Sub(a, b)) < 1e-9 }) {
			t.Errorf("%s: got %v, want %v", c.name, got, c.want)
		}
	}
}

func TestFillKeepsOffTheFloorAndOutOfSolids(t *testing.T) {
	l := ground(9, grey).solid(xyz(0.5, -1, 0.5), xyz(1.5, 9, 1.5), grey)
	got := lightprobe.Fill(l, r3.Box{Max: xyz(2, 2, 2)}, 1)
	if len(got) != 24 || slices.ContainsFunc(got, func(p r3.Vec) bool { return p.Y <= 0 || l.Inside(p) }) {
		t.Errorf("got %v, want the 24 round the pillar, all above the floor", got)
	}
}
