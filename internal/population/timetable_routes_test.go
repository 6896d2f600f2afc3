package population

import (
	"slices"
	"testing"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/navmesh/flat/flattest"
)

func TestARouteOnAMeshIsSearchedForOnce(t *testing.T) {
	mesh := flattest.Mesh(t, "POLYGON((-10 -10, 10 -10, 10 10, -10 10, -10 -10), (-1 -5, 1 -5, 1 5, -1 5, -1 -5))")
	at := func(x float32) navmesh.Point {
		p, _ := mesh.Nearest(geom.Vec3{X: x}, navmesh.Reach{Across: 1, Vertical: 1})
		return p
	}
	first, second := ways{mesh: mesh, goal: at(8), known: routesOn(mesh)}, ways{mesh: mesh, goal: at(8), known: routesOn(mesh)}
	a, b := first.from(at(-8)), second.from(at(-8))
	if second.field != nil || a[0].trail != b[0].trail || a[0].metres < 17 {
		t.Errorf("%+v, and then %+v", a[0], b[0])
	}
	back := slices.Clone(a[1].corners)
	if slices.Reverse(back); !slices.Equal(back, a[0].corners) {
		t.Errorf("there by %v, and back by %v", a[0].corners, a[1].corners)
	}
}
