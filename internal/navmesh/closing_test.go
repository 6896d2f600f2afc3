package navmesh_test

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/navmesh/meshtest"
	"github.com/throng-crowd/throng/internal/rng"
	"github.com/throng-crowd/throng/internal/scene/shape"
)

func rectangle(centre, along geom.Vec2, length, width float32) navmesh.Zone {
	a, b := along.Scale(length/2), along.Perp().Scale(width/2)
	return navmesh.Zone{
		Rings: [][]geom.Vec2{{centre.Add(a).Add(b), centre.Add(a).Sub(b), centre.Sub(a).Sub(b), centre.Sub(a).Add(b)}},
		Low:   -1, High: 1,
	}
}

func TestACutKeepsTheSurfaceAndAClosureCoversItsZone(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m, r := meshtest.Bake(t, meshtest.Yard(t)...), rng.New(rapid.Uint64().Draw(t, "seed"))
		centre, along := geom.Vec2{X: float32(r.IntN(100)-50) * 0.15}, geom.Facing(float32(r.IntN(3))*r.Float32())
		zones := []navmesh.Zone{rectangle(geom.Vec2{Z: 2}, geom.Facing(1), 9, 4), rectangle(centre, along, 12, 3)}
		for i := range zones {
			zones[i].High = 9
		}
		cut, err := navmesh.Decode(m.Cut(zones).Encode())
		if err != nil || len(cut.Components()) != len(m.Components()) || cut.Zones() != 2 {
			t.Fatalf("the cut mesh is unsound: %v", err)
		}
		closed := cut.Closing([]int{0}).Closing([]int{1})
		before, after, round := navmesh.NewSearcher(m), navmesh.NewSearcher(cut), navmesh.NewSearcher(closed)
		for range 20 {
			from, to := anywhere(cut, &r), anywhere(cut, &r)
			off := from.Pos.Flat().Sub(centre)
			if depth := min(6-geom.Abs(off.Dot(along)), 1.5-geom.Abs(off.Cross(along))); geom.Abs(depth) > 0.02 && closed.Closed(from) != (depth > 0) {
				t.Fatalf("%v is %g m inside the zone, and closed is %v", from, depth, closed.Closed(from))
			}
			_, want, _ := before.Route(meshtest.At(t, m, from.Pos.X, from.Pos.Y, from.Pos.Z), meshtest.At(t, m, to.Pos.X, to.Pos.Y, to.Pos.Z), nil)
			if _, got, _ := after.Route(from, to, nil); geom.Abs(got-want) > 0.06 {
				t.Fatalf("%v to %v was %g m, and is %g after the cut", from, to, want, got)
			}
			corners, _, ok := round.Route(from, to, nil)
			if ok != closed.Reachable(from, to) || ok && closed.Closed(from) != closed.Closed(to) {
				t.Fatalf("%v to %v: the route is %v", from, to, corners)
			}
			if ok {
				checkWalkable(t, closed, corners)
			}
		}
	})
}

func TestAClosedDoorStopsOneFloorAndLetsOutWhoeverIsInIt(t *testing.T) {
	m := meshtest.Bake(t, shape.Floor(-10, -2, 10, 2, 0), shape.Floor(-10, -2, 10, 2, 3)).
		Cut([]navmesh.Zone{rectangle(geom.Vec2{}, geom.Vec2{Z: 1}, 6, 0.2)})
	closed := m.Closing([]int{0})
	for y, want := range map[float32]bool{0: false, 3: true} {
		if closed.Reachable(meshtest.At(t, m, -5, y, 0), meshtest.At(t, m, 5, y, 0)) != want {
			t.Errorf("at a height of %g, passing should be %v", y, want)
		}
	}
	for x, want := range map[float32]float32{-1: -0.1, 0: 2} {
		from := meshtest.At(t, m, x, 0, 0)
		if got := closed.For(from).MoveAlong(from, geom.Vec2{X: 2}).Pos.X; geom.Abs(got-want) > 0.01 {
			t.Errorf("a move from %g ends at %g, want %g", x, got, want)
		}
	}
	if closed.Closing(nil) != m {
		t.Error("opening everything should give the mesh itself")
	}
}
