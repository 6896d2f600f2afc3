package geom

import (
	"math"
	"testing"
)

func TestHeadingIsTheArcTangent(t *testing.T) {
	for angle := -3.1415; angle < math.Pi; angle += 0.0003 {
		if got := Facing(float32(angle)).Scale(7).Heading(); math.Abs(float64(got)-angle) > 1e-6 {
			t.Fatalf("got %g, want %g", got, angle)
		}
	}
	if zero, ahead := (Vec2{}).Heading(), (Vec2{Z: 1}).Heading(); zero != 0 || ahead != 0 {
		t.Errorf("got %g for no direction, and %g for +Z", zero, ahead)
	}
}
