package navmesh_test

import (
	"slices"
	"testing"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/navmesh/meshtest"
	"github.com/throng-crowd/throng/internal/rng"
	"github.com/throng-crowd/throng/internal/scene/shape"
)

// compareHastened returns the share of the work that is left.
func compareHastened(t *testing.T, m *navmesh.Mesh) float64 {
	plain, hastened, r := navmesh.NewSearcher(m), navmesh.NewSearcher(m), rng.New(1)
	hastened.Hasten()
	largest := slices.MaxFunc(m.Components(), func(a, b navmesh.Component) int { return int(a.Area - b.Area) })
	for range 250 {
		from, _ := m.RandomNear(largest.Centre, m.Bounds().Size().Len()/2, &r)
		to, _ := m.RandomNear(largest.Centre, m.Bounds().Size().Len()/2, &r)
		usual, want, _ := plain.Route(from, to, nil)
		corners, got, ok := hastened.Route(from, to, nil)
		if !ok || geom.Abs(got-want) > 0.02+0.0005*want {
			t.Fatalf("from %v to %v it is %g m, want %g", from, to, got, want)
		}
		for i, corner := range corners[1:] {
			if !m.Sees(corners[i], corner) && !slices.Equal(corners, usual) {
				t.Fatalf("a wall lies between %v and %v", corners[i], corner)
			}
		}
	}
	return float64(hastened.Work()) / float64(plain.Work())
}

func TestAHastenedSearcherFindsRoutesAsShort(t *testing.T) {
	if share := compareHastened(t, meshtest.BakeWith(t, 0.25, shape.GridTown())); share > 0.5 {
		t.Errorf("in the grid town it did %.2f of the work", share)
	}
	// A wall across nearly all of it makes half of the routes far longer than the straight line.
	walled := shape.Blocks(6)
	walled.Meshes = append(walled.Meshes, shape.Box(-100, -1, 120, 1, 0, 3))
	if share := compareHastened(t, meshtest.BakeWith(t, 0.25, walled)); share > 0.8 {
		t.Errorf("in the walled town it did %.2f of the work", share)
	}
	for _, name := range []string{"nav_test.obj", "zdm2.glb"} {
		t.Run(name, func(t *testing.T) {
			_, m := meshtest.Real(t, name)
			if share := compareHastened(t, m); share > 1 {
				t.Errorf("it did %.2f of the work", share)
			}
		})
	}
}
