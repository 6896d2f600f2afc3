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
		// It runs, and then leaps back.
		watcher := geom.Vec2{X: float32(tick%300)*0.3 - 50, Z: 17}
		for _, c := range []*wanderers{w, twin} {
			c.SetWatchers([]geom.Vec2{watcher})
			c.step()
		}
		for slot := range int32(w.Slots()) {
			if w.At(slot) != twin.At(slot) {
				t.Fatalf("tick %d: %d is elsewhere on three threads", tick, slot)
			}
			if far += int(flag(w.Far(slot))); w.Far(slot) && w.At(slot).Pos.Flat().Dist(watcher) < 15 {
				t.Fatalf("tick %d: %d is far at %v", tick, slot, w.At(slot))
			}
		}
	}
	if far < 500*w.Slots()/2 {
		t.Errorf("on average only %d were far", far/500)
	}
}
