package crowd

import (
	"math"
	"testing"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh/meshtest"
	"github.com/throng-crowd/throng/internal/scene/shape"
)

func TestSocialForceRelaxesInHalfASecond(t *testing.T) {
	r := rigOn(t, meshtest.Bake(t, shape.Floor(-10, -5, 10, 5, 0)), withModel("social-force"))
	r.walker(-8, 0, 8, 0)
	for range 10 {
		r.step()
	}
	if got, want := r.Vel(0).X, float32(pace*(1-1/math.E)); geom.Abs(got-want) > 0.01 {
		t.Errorf("%g m/s, want %g", got, want)
	}
}

// One who leans on another comes to rest where m v₀ / τ = A exp(g / B) + k g.
func TestSocialForceBalances(t *testing.T) {
	for _, speed := range []float64{1.34, 25} {
		r := rigOn(t, meshtest.Bake(t, shape.Floor(-10, -5, 10, 5, 0)), withModel("social-force"))
		r.Intent(r.stander(0, 0)).Pinned = true
		slot := r.stander(-0.6, 0)
		for range 200 {
			r.walkers[slot].at.Pos.Z, r.walkers[slot].vel.Z = 0, 0 // or it would slip round
			r.Intent(slot).Steer = geom.Vec2{X: float32(speed)}
			r.step()
		}
		overlap := float64(2*body + r.flat(slot).X)
		if force := 2000*math.Exp(overlap/0.08) + 1.2e5*max(0, overlap); math.Abs(force/(80*speed/0.5)-1) > 0.05 {
			t.Errorf("at %g m/s the overlap is %.3f m, which gives %.0f N", speed, overlap, force)
		}
	}
}

func TestSocialForceLetsAHeadOnPairPassAndStaysCalmInACrush(t *testing.T) {
	m := meshtest.Bake(t, shape.Floor(-15, -8, 15, 8, 0), shape.Box(0, -9, 0.1, -0.6, 0, 3), shape.Box(0, 0.6, 0.1, 9, 0, 3))
	r := rigOn(t, m, withModel("social-force"))
	r.walker(-12, 0, -2, 0)
	r.walker(-2, 0, -12, 0)
	r.finish(15)

	r = rigOn(t, m, withModel("social-force"))
	for i := range 200 {
		slot := r.walker(-1-float32(i/20)*0.75, float32(i%20)*0.75-7, 14, 0)
		r.SetRadius(slot, 0.3)
		r.Intent(slot).Speed = 5
	}
	for range 200 {
		r.step()
	}
	var jitter float32
	for slot := range r.n {
		if !meshtest.Holds(m, r.At(slot)) {
			t.Fatalf("%d is off the mesh, at %v", slot, r.At(slot))
		}
		if r.flat(slot).X < -1 {
			jitter += r.Vel(slot).Len() / float32(r.n)
		}
	}
	if r.wantApart(0.3); jitter > 0.4 {
		t.Errorf("those who wait move at %g m/s", jitter)
	}
}
