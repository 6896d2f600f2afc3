package packing

import (
	"fmt"
	"testing"

	"pgregory.net/rapid"

	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/navmesh/meshtest"
	"github.com/throng-crowd/throng/internal/place"
	"github.com/throng-crowd/throng/internal/rng"
	"github.com/throng-crowd/throng/internal/scene/shape"
)

const radius = 0.22

type yard struct {
	mesh  *navmesh.Mesh
	start navmesh.Point
}

// newYard is 20 m square, with a block at its south-west.
func newYard(t *testing.T) yard {
	mesh := meshtest.Bake(t, shape.Floor(-10, -10, 10, 10, 0), shape.Box(-8, 4, -4, 8, 0, 3))
	return yard{mesh, meshtest.At(t, mesh, 0, 0, 0)}
}

func (y yard) group(seed uint64, count int, wkt string) Group {
	var g Group
	if area, err := config.ParseArea(wkt); err == nil {
		m := place.Resolve(diag.NewScope(new(diag.List), nil), map[string]place.Settings{"p": {Area: area}}, place.Level{Mesh: y.mesh, Start: y.start})
		g.In = []*place.Place{&m.Places[0]}
	}
	for i := range count {
		g.Bodies = append(g.Bodies, Body{Radius: radius, Luck: rng.New(seed, uint64(i))})
	}
	return g
}

func rectangle(width, depth float64) string {
	return fmt.Sprintf("POLYGON((0 0, %[1]v 0, %[1]v %[2]v, 0 %[2]v, 0 0))", width, depth)
}

// stand returns the least distance between two bodies, all of which must be on their own ground.
func (y yard) stand(t meshtest.T, groups ...Group) float32 {
	t.Helper()
	if refusal := Stand(y.mesh, y.start, groups); refusal != nil {
		t.Fatalf("%+v", refusal)
	}
	var all []Body
	least := float32(99)
	for _, g := range groups {
		for _, b := range g.Bodies {
			near, ok := y.mesh.NearestIn(y.mesh.Component(y.start), b.At.Pos, navmesh.Reach{Across: 0.001, Vertical: 0.01})
			if !ok || !y.mesh.Sees(b.At, near) || g.In != nil && !g.In[0].Contains(b.At.Pos) {
				t.Fatalf("somebody stands at %+v", b.At)
			}
			for _, other := range all {
				least = min(least, other.At.Pos.Dist(b.At.Pos))
			}
			all = append(all, b)
		}
	}
	return least
}

func TestUpToSixASquareMetreFitAndOnlyACrushOverlaps(t *testing.T) {
	y := newYard(t)
	rapid.Check(t, func(t *rapid.T) {
		width, depth, density := rapid.Float64Range(2, 6).Draw(t, "width"), rapid.Float64Range(2, 6).Draw(t, "depth"), rapid.Float64Range(0.5, 6).Draw(t, "density")
		count, seed := int(width*depth*density), rapid.Uint64().Draw(t, "seed")
		first := rapid.IntRange(0, count).Draw(t, "first")
		least := y.stand(t, y.group(seed, first, rectangle(width, depth)), y.group(seed+1, count-first, rectangle(width, depth)))
		if least < 0.36 || density <= 4 && least < 2*radius-0.025 {
			t.Fatalf("two stand %v m apart", least)
		}
	})
}

func TestPeopleAreSpreadEvenly(t *testing.T) {
	y := newYard(t)
	for _, count := range []int{400, 1900} {
		g := y.group(1, count, "")
		y.stand(t, g)
		north := 0
		for _, b := range g.Bodies {
			if b.At.Pos.Z < 0 {
				north++
			}
		}
		if share := float64(north) / float64(count); share < 0.47 || share > 0.59 { // 0.53 of the floor is there
			t.Errorf("%.2f of %d stand in the north", share, count)
		}
	}
}

func TestAThinStripTakesASingleFile(t *testing.T) {
	y := newYard(t)
	if least := y.stand(t, y.group(1, 18, rectangle(9, 0.12))); least < 2*radius-0.005 {
		t.Errorf("two stand %v m apart", least)
	}
}

func TestThoseWhoDoNotFitAreRefusedWhateverTheSeed(t *testing.T) {
	y, room := newYard(t), rectangle(5, 4)
	refusal := Stand(y.mesh, y.start, []Group{y.group(1, 200, room)})
	if refusal == nil || refusal.Fitted < 130 || refusal.Fitted > 165 || refusal.Shared {
		t.Fatalf("10 a m²: %+v", refusal)
	}
	for seed := range uint64(3) {
		y.stand(t, y.group(seed, refusal.Fitted, room))
	}
	if both := Stand(y.mesh, y.start, []Group{y.group(1, 100, room), y.group(2, 100, room)}); both == nil || !both.Shared || both.Fitted != refusal.Fitted-100 {
		t.Errorf("two groups: %+v", both)
	}
}
