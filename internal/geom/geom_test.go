package geom

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"
)

func TestPerpIsToTheRight(t *testing.T) {
	for heading := float32(-3); heading < 3; heading += 0.5 {
		ahead := Facing(heading)
		right := ahead.At(0).Cross(Vec3{Y: 1})
		if ahead.Perp().Dist(right.Flat()) > 1e-6 || ahead.Cross(ahead.Perp()) <= 0 || Abs(ahead.Heading()-heading) > 1e-6 {
			t.Errorf("at %g: ahead %v, Perp %v, right %v", heading, ahead, ahead.Perp(), right)
		}
	}
	if Facing(math.Pi/2).Dist(Vec2{X: 1}) > 1e-6 {
		t.Error("a quarter turn should face +X")
	}
}

func TestLocalKeepsMillimetresFarFromTheOrigin(t *testing.T) {
	origin, p := r3.Vec{X: 5e6, Z: -4e6}, r3.Vec{X: 5e6 + 12.3456, Y: 1, Z: -4e6 - 0.0012}
	if off := r3.Norm(r3.Sub(Local(p, origin).World(origin), p)); off > 1e-5 {
		t.Errorf("off by %g m", off)
	}
}

func TestFloor(t *testing.T) {
	for _, x := range []float32{-2, -1.5, -1e-9, 0, 0.9, 3} {
		if Floor(x) != int(math.Floor(float64(x))) {
			t.Errorf("Floor(%g) = %d", x, Floor(x))
		}
	}
}
