package crowd

import (
	"testing"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh/meshtest"
	"github.com/throng-crowd/throng/internal/parallel"
	"github.com/throng-crowd/throng/internal/scene"
	"github.com/throng-crowd/throng/internal/scene/shape"
)

// quarter is three blocks of the grid town, at its density.
func quarter(t *testing.T, model string, fullDetail float64, pool *parallel.Pool) *wanderers {
	meshes := []scene.Mesh{shape.Floor(-60, -20, 60, 20, 0)}
	for i := range 3 {
		meshes = append(meshes, shape.Box(float32(40*i-54), -14, float32(40*i-26), 14, 0, 10))
	}
	s := withModel(model)
	s.FullDetail = fullDetail
	return wanderersIn(New(meshtest.Bake(t, meshes...), s, 300, pool), 60, 1)
}

func TestThoseFarOffKeepTheirPace(t *testing.T) {
	walked := func(model string, fullDetail float64) (metres float32, arrivals int) {
		w := quarter(t, model, fullDetail, nil)
		var was [300]geom.Vec3
		for round := range 100 {
			for range FarSteps {
				w.step()
			}
			for slot := range int32(len(was)) {
				if round > 0 {
					metres += was[slot].Dist(w.At(slot).Pos)
				}
				if was[slot] = w.At(slot).Pos; !meshtest.Holds(w.mesh, w.At(slot)) || w.Far(slot) != (fullDetail > 0) {
					t.Fatalf("%d is %+v", slot, w.walkers[slot])
				}
			}
		}
		return metres, w.arrivals - len(was)
	}
	metres, arrivals := walked("anticipate", 0)
	for name := range models {
		if far, there := walked(name, 20); geom.Abs(far/metres-1) > 0.1 || there < arrivals*85/100 {
			t.Errorf("%s: they walked %g m to %d goals, and at full detail %g m to %d", name, far, there, metres, arrivals)
		}
	}
}

func TestNobodyNearAWatcherIsFar(t *testing.T) {
	pool := parallel.NewPool(3)
	defer pool.Close()
	w, twin := quarter(t, "anticipate", 15, nil), quarter(t, "anticipate", 15, pool)
	far := 0
	for tick := range 500 {
		// It runs, leaps back, and drives at 10 m/s.
		watcher := geom.Vec2{X: float32(tick)*0.3 - 50, Z: 17}
		if tick >= 300 {
			watcher.X = float32(tick-300)*0.499 - 50
		}
		for _, c := range []*wanderers{w, twin} {
			c.SetWatchers([]geom.Vec2{watcher})
			c.step()
		}
		for slot := range int32(w.Slots()) {
			if w.At(slot) != twin.At(slot) {
				t.Fatalf("tick %d: %d is elsewhere on three threads", tick, slot)
			}
			if far += int(flag(w.Far(slot))); w.Far(slot) && w.At(slot).Pos.Flat().Dist(watcher) < 16.5 {
				t.Fatalf("tick %d: %d is far at %v", tick, slot, w.At(slot))
			}
		}
	}
	if far < 500*w.Slots()/2 {
		t.Errorf("on average only %d were far", far/500)
	}
}

// farAndNear returns the seconds until all who are placed have passed x, far from every watcher and at full detail.
func farAndNear(t *testing.T, x float32, place func(*rig), meshes ...scene.Mesh) (far, near float32) {
	mesh := meshtest.Bake(t, meshes...)
	seconds := func(fullDetail float64) float32 {
		s := withModel("anticipate")
		s.FullDetail = fullDetail
		r := rigOn(t, mesh, s)
		for place(r); r.Len() > 0 && r.seconds < 300; r.seconds += dt {
			r.Step(dt)
			for slot := range r.n {
				if r.walkers[slot].live && r.flat(slot).X > x {
					r.Remove(slot)
				}
			}
		}
		return r.seconds
	}
	return seconds(20), seconds(0)
}

func TestADoorPassesAsManyFarOff(t *testing.T) {
	far, near := farAndNear(t, 4, func(r *rig) {
		for i := range 150 {
			r.walker(-2-float32(i/15)*0.8, float32(i%15)*0.8-5.6, 10, 0)
		}
	}, shape.Floor(-15, -8, 15, 8, 0), shape.Box(0, -9, 0.3, -0.6, 0, 3), shape.Box(0, 0.6, 0.3, 9, 0, 3))
	if geom.Abs(far/near-1) > 0.15 {
		t.Errorf("the room emptied in %g s, and at full detail in %g", far, near)
	}
}

func TestASlopeIsAsSteepFarOff(t *testing.T) {
	for _, rise := range []float32{7, 20} {
		far, near := farAndNear(t, 39, func(r *rig) {
			r.Intent(r.walker(-2, 0, -2, 0)).Goal = meshtest.At(t, r.mesh, 43, rise, 0)
		}, shape.Floor(-5, -2, 0, 2, 0), shape.Ramp(0, -2, 40, 2, 0, rise), shape.Floor(40, -2, 45, 2, rise))
		if geom.Abs(far/near-1) > 0.05 {
			t.Errorf("%g m up in 40 took %g s, and at full detail %g", rise, far, near)
		}
	}
}

func TestNobodyIsStillCrushedOnceFarOff(t *testing.T) {
	s := withModel("social-force")
	s.FullDetail = 5
	r := rigOn(t, meshtest.Bake(t, shape.Floor(-10, -5, 10, 5, 0)), s)
	r.stander(0, 0)
	r.stander(0.05, 0)
	r.SetWatchers([]geom.Vec2{{}})
	if r.step(); r.Pressure(0) == 0 {
		t.Fatal("two on one spot are not pressed")
	}
	r.SetWatchers(nil)
	if r.step(); !r.Far(0) || r.Pressure(0) != 0 {
		t.Errorf("the pressure is still %g", r.Pressure(0))
	}
}
