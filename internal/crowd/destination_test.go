package crowd

import (
	"testing"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/navmesh/meshtest"
	"github.com/throng-crowd/throng/internal/scene/shape"
)

// twoDoors is a wall along x = 0, with doors at z = 0 and z = 10 that are zones 0 and 1.
func twoDoors(t *testing.T) *rig {
	door := func(z float32) navmesh.Zone {
		return navmesh.Zone{Rings: [][]geom.Vec2{{{X: -0.5, Z: z - 2}, {X: 0.5, Z: z - 2}, {X: 0.5, Z: z + 2}, {X: -0.5, Z: z + 2}}}, Low: -1, High: 1}
	}
	m := meshtest.Bake(t, shape.Floor(-15, -8, 15, 15, 0),
		shape.Box(0, -9, 0.2, -1, 0, 3), shape.Box(0, 1, 0.2, 9, 0, 3), shape.Box(0, 11, 0.2, 16, 0, 3))
	return rigOn(t, m.Cut([]navmesh.Zone{door(0), door(10)}), Settings{})
}

func TestEachHeadsForTheNearestPointOfADestination(t *testing.T) {
	r := twoDoors(t)
	d := r.NewDestinations([]navmesh.Point{r.point(10, 0), r.point(10, 10)})[0]
	for _, z := range []float32{-3, 12} {
		r.Intent(r.walker(-10, z, 10, 0)).To = d
	}
	if metres, ok := d.DistanceIn(nil, r.point(-10, 10)); !ok || geom.Abs(metres-20) > 0.01 {
		t.Errorf("the distance is %g, %v", metres, ok)
	}
	r.finish(17)
	if r.flat(0).Dist(geom.Vec2{X: 10}) > 0.4 || r.flat(1).Dist(geom.Vec2{X: 10, Z: 10}) > 0.4 {
		t.Errorf("they ended at %v and %v", r.flat(0), r.flat(1))
	}
}

func TestClosuresTurnPeopleRoundAndLetOutWhoeverIsInside(t *testing.T) {
	for name := range models {
		for _, shared := range []bool{false, true} {
			r := twoDoors(t)
			r = rigOn(t, r.mesh, withModel(name))
			outside, inside := r.walker(-6, 0, 10, 0), r.walker(-0.3, 0, 10, 2)
			if shared {
				r.Intent(outside).To = r.NewDestinations([]navmesh.Point{r.point(10, 0)})[0]
			}
			r.step()
			r.SetClosed(r.mesh.Closing([]int{0, 1}))
			for range 200 {
				r.step()
			}
			if r.Status(outside) != Unreachable || r.Status(inside) != Arrived {
				t.Fatalf("%s: with both doors shut, one is %v and the other %v", name, r.Status(outside), r.Status(inside))
			}
			r.SetClosed(r.mesh.Closing([]int{0}))
			for r.Status(outside) != Arrived {
				if r.step(); r.mesh.Closed(r.At(outside)) || r.seconds > 33 {
					t.Fatalf("%s: at %v after %g s", name, r.flat(outside), r.seconds)
				}
			}
		}
	}
}
