package navmesh_test

import (
	"testing"

	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/navmesh/meshtest"
	"github.com/throng-crowd/throng/internal/scene/shape"
)

func TestTheShortestWayIgnoresCostsButNotWalls(t *testing.T) {
	mud := shape.Floor(-8, -15, -4, 15, 0.02)
	mud.Cost = 10
	m := meshtest.Bake(t, shape.Floor(-20, -20, 20, 20, 0), mud, shape.Box(-1, -4, 1, 10, 0, 3))
	from, to := meshtest.At(t, m, -10, 0, 0), meshtest.At(t, m, 10, 0, 0)
	corners, ok := navmesh.NewSearcher(m).Shortest(from, to, nil)
	if !ok || corners[0] != from || corners[len(corners)-1] != to {
		t.Fatalf("%v, %v", corners, ok)
	}
	checkWalkable(t, m, corners)
	var length float32
	for i, corner := range corners[1:] {
		length += corners[i].Pos.Dist(corner.Pos)
	}
	if length < 21.7 || length > 22.4 { // 21.7 m would graze the box
		t.Errorf("it is %g m long", length)
	}
}
