package geom

import (
	"slices"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"
	"pgregory.net/rapid"
)

func TestNorthIsMinusZ(t *testing.T) {
	origin := r3.Vec{X: 100, Y: 5, Z: -200}
	p := FromPlan([2]float64{103, 204}, origin)
	if p != (Vec2{3, -4}) || p.Plan(origin) != [2]float64{103, 204} {
		t.Errorf("it is %v, and back %v", p, p.Plan(origin))
	}
}

func TestAChordHoldsWhatItsPolygonEncloses(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		ring := Circle(Vec2{1, 2}, 3, rapid.IntRange(3, 9).Draw(t, "corners"))
		if rapid.Bool().Draw(t, "reversed") {
			slices.Reverse(ring)
		}
		p := Vec2{float32(rapid.IntRange(-30, 50).Draw(t, "x")) / 10, float32(rapid.IntRange(-20, 60).Draw(t, "z"))/10 + 0.013}
		west, east := Chord(ring, p.Z)
		if inside := p.X > west && p.X < east; inside != Encloses(ring, p) && min(Abs(p.X-west), Abs(p.X-east)) > 1e-3 {
			t.Fatalf("%v is on the chord from %v to %v: %v", p, west, east, inside)
		}
		if box := EmptyBox().WithFlat(ring); west <= east && (west < box.Min.X-1e-3 || east > box.Max.X+1e-3) {
			t.Fatalf("the chord from %v to %v leaves %v", west, east, box)
		}
	})
}
