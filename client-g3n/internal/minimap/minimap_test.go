package minimap

import (
	"testing"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh/meshtest"
	"github.com/throng-crowd/throng/internal/scene/shape"
)

func TestThePlanShowsWhatCanBeReached(t *testing.T) {
	mesh := meshtest.Bake(t, shape.Floor(0, 0, 20, 12, 0), shape.Ramp(20, 0, 30, 12, 0, 3), shape.Floor(40, 0, 50, 12, 0))
	plan := New(mesh, meshtest.At(t, mesh, 1, 0, 1))
	at := func(x, z float32) (brightness, alpha uint8) {
		p := plan.Pixel(geom.Vec2{X: x, Z: z})
		c := plan.Picture.NRGBAAt(int(p.X), int(p.Z))
		return c.R, c.A
	}
	for x := float32(1); x < 29; x += 0.2 {
		if _, alpha := at(x, 1+x/3); alpha != 255 {
			t.Fatalf("the floor has a hole at x = %g", x)
		}
	}
	low, _ := at(5, 5)
	high, _ := at(29, 5)
	if _, island := at(45, 5); island != 0 || high <= low {
		t.Errorf("the island has alpha %d; low ground is %d and high ground %d", island, low, high)
	}
}
