package spawnpoint

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/files"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh/meshtest"
	"github.com/throng-crowd/throng/internal/scene"
	"github.com/throng-crowd/throng/internal/scene/shape"
	"github.com/throng-crowd/throng/spawn"
)

// inputOf returns a level with its navmesh and its default start.
func inputOf(t meshtest.T, level *scene.Scene) Input {
	t.Helper()
	mesh := meshtest.BakeWith(t, 0.15, level)
	solids := scene.NewBVH(level, scene.Solid)
	return Input{Scene: level, Solids: solids, Mesh: mesh, Start: DefaultStart(level, mesh, solids)}
}

func input(t meshtest.T, meshes ...scene.Mesh) Input { return inputOf(t, shape.Scene(meshes...)) }

// twoSidedInput is input for a level whose faces are drawn from both sides, as Blender exports them.
func twoSidedInput(t *testing.T, meshes ...scene.Mesh) Input {
	level := shape.Scene(meshes...)
	level.Materials[0].DoubleSided = true
	return inputOf(t, level)
}

func read(text string) (s Settings, err error) {
	tree, err := config.Parse(files.Disk("w.json"), []byte(text))
	if err != nil {
		return s, err
	}
	var problems diag.List
	at := config.Decode(tree, &s, &problems)
	s.Check(at)
	return s, problems.Err()
}

func tryBake(in Input, settings string) (*Set, error) {
	s, err := read(settings)
	if err != nil {
		return nil, err
	}
	return Bake(context.Background(), in, s)
}

func bake(t meshtest.T, in Input, settings string) *Set {
	t.Helper()
	set, err := tryBake(in, settings)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return set
}

// box is a rectangle between two heights, as in [shape.Box].
func box(x0, z0, x1, z1, y0, y1 float32) func(geom.Vec3) bool {
	return func(p geom.Vec3) bool { return p.X > x0 && p.X < x1 && p.Z > z0 && p.Z < z1 && p.Y > y0 && p.Y < y1 }
}

func pointsIn(s *Set, in func(geom.Vec3) bool) int {
	return len(slices.DeleteFunc(s.Positions(), func(p geom.Vec3) bool { return !in(p) }))
}

func rejectedIn(s *Set, in func(geom.Vec3) bool, why spawn.Reason) int {
	return len(slices.DeleteFunc(slices.Clone(s.Rejected), func(r Rejection) bool { return !in(r.At) || r.Why != why }))
}

var yard = shape.Floor(-20, -20, 20, 20, 0)

func bottomless(m scene.Mesh) scene.Mesh {
	m.Indices = m.Indices[:len(m.Indices)-6]
	return m
}

func TestOpenGroundGetsAPointAtEveryNode(t *testing.T) {
	set := bake(t, input(t, yard), `{}`)
	if len(set.Points) != 400 || set.Filled != 0 || len(set.Rejected) != 0 || set.Spacing != 2 {
		t.Errorf("%d points, %d filled, %d rejected at a spacing of %g; want 400, 0, 0 at 2", len(set.Points), set.Filled, len(set.Rejected), set.Spacing)
	}
	if n := len(bake(t, input(t, yard), `{"spacing": 4}`).Points); n != 100 {
		t.Errorf("%d points at a spacing of 4, want 100", n)
	}
}

func TestNoPointInsideASolidOrOnItsRoof(t *testing.T) {
	for name, solid := range map[string]scene.Mesh{
		"closed":              shape.Box(-6, -6, 6, 6, 0, 5),
		"bottomless":          bottomless(shape.Box(-6, -6, 6, 6, 0, 5)),
		"sunk":                shape.Box(-6, -6, 6, 6, -2, 5),
		"sunk and bottomless": bottomless(shape.Box(-6, -6, 6, 6, -2, 5)),
	} {
		t.Run(name, func(t *testing.T) {
			set := bake(t, input(t, yard, solid), `{}`)
			if n := pointsIn(set, box(-6, -6, 6, 6, -9, 9)); n != 0 || len(set.Points) != 400-36 {
				t.Errorf("%d points in or on the solid and %d in all, want 0 and 364", n, len(set.Points))
			}
			if n := rejectedIn(set, box(-6, -6, 6, 6, 4, 6), spawn.Unreachable); n != 36 {
				t.Errorf("%d hits on the roof are unreachable, want 36", n)
			}
			ground := box(-6, -6, 6, 6, -1, 1)
			if n := rejectedIn(set, ground, spawn.InsideSolid) + rejectedIn(set, ground, spawn.OffNavmesh); n != 36 {
				t.Errorf("%d hits on the ground within are rejected for being there, want 36", n)
			}
		})
	}
}

// The navmesh is made without the solid, so that only the ball can tell.
func TestNoPointInsideASolidThatTheNavmeshEnters(t *testing.T) {
	in := input(t, yard)
	in.Scene = shape.Scene(yard, bottomless(shape.Box(-6, -6, 6, 6, -1, 5)))
	in.Solids = scene.NewBVH(in.Scene, scene.Solid)
	set := bake(t, in, `{}`)
	inside := box(-6, -6, 6, 6, -1, 1)
	if kept, rejected := pointsIn(set, inside), rejectedIn(set, inside, spawn.InsideSolid); kept != 0 || rejected != 36 {
		t.Errorf("%d kept and %d rejected inside, want 0 and 36", kept, rejected)
	}
}

func TestNoPointBetweenOverlappingRocks(t *testing.T) {
	// A ramp leads onto the low rock, whose top runs on inside the high one.
	set := bake(t, input(t, yard, shape.Ramp(-14, -3, -8, 3, 0, 2),
		shape.Box(-8, -6, 4, 6, -1, 2), bottomless(shape.Box(-2, -8, 10, 8, -0.5, 7))), `{}`)
	if n := pointsIn(set, box(-8, -6, -2, 6, 1.9, 2.1)); n != 18 {
		t.Errorf("%d points on the open part of the low rock, want 18", n)
	}
	if n := pointsIn(set, box(-2, -8, 10, 8, -9, 9)) + pointsIn(set, box(-8, -6, 4, 6, -9, 1.9)); n != 0 {
		t.Errorf("%d points inside the rocks", n)
	}
}

func bridge(width float32) []scene.Mesh {
	return append(shape.Stairs(-16, 0.1, -10, 0.1+width, 0, 3, 15), yard, shape.Box(-10, 0.1, 10, 0.1+width, 2.7, 3))
}

func TestPointsOnAndUnderABridge(t *testing.T) {
	in := input(t, bridge(3.8)...)
	on, under := box(-10, 0, 10, 4, 2.9, 3.1), box(-10, 0, 10, 4, -0.1, 0.1)
	if set := bake(t, in, `{}`); pointsIn(set, on) != 20 || pointsIn(set, under) != 20 {
		t.Errorf("%d points on and %d under, want 20 and 20", pointsIn(set, on), pointsIn(set, under))
	}
	if n := rejectedIn(bake(t, in, `{"layer_distance": 3.5}`), under, spawn.TooClose); n != 20 {
		t.Errorf("%d hits under the bridge are too close at a layer distance of 3.5, want 20", n)
	}
}

func TestPointsOnEveryFloorIndoors(t *testing.T) {
	house := slices.Concat(
		[]scene.Mesh{yard, shape.Box(0, -6, 12, 6, 2.8, 3), shape.Box(-12, -6, -6, 6, 5.8, 6), shape.Box(-12, -6, 12, 6, 8.8, 9),
			shape.Box(12, -6, 12.2, 6, 0, 9), shape.Box(-12, -6.2, 12, -6, 0, 9), shape.Box(-12, 6, 12, 6.2, 0, 9)},
		shape.Stairs(-6, -6, 0, -4, 0, 3, 15), []scene.Mesh{shape.Ramp(-6, 4, 0, 6, 6, 3)})
	set := bake(t, input(t, house...), `{}`)
	for name, floor := range map[string]struct {
		in   func(geom.Vec3) bool
		want int
	}{
		"ground": {box(0, -6, 12, 6, -1, 1), 36}, "first": {box(0, -6, 12, 6, 2, 4), 36},
		"second": {box(-12, -6, -6, 6, 5, 7), 18}, "roof": {box(-20, -20, 20, 20, 8, 10), 0},
	} {
		if n := pointsIn(set, floor.in); n != floor.want {
			t.Errorf("%d points on the %s floor, want %d", n, name, floor.want)
		}
	}
}

func TestTwoSidedGroundMayFaceDown(t *testing.T) {
	ground := shape.Floor(-20, -20, 20, 20, 0)
	ground.Flip()
	if set := bake(t, twoSidedInput(t, ground), `{}`); len(set.Points) != 400 || set.Filled != 0 {
		t.Errorf("%d points, of which %d fill gaps; want 400 and 0", len(set.Points), set.Filled)
	}
}

func TestUndersidesAndCoveredGroundAreNotRejections(t *testing.T) {
	for name, slab := range map[string]scene.Mesh{
		"a thin deck":  shape.Box(-10, 0.1, 10, 3.9, 2.9, 3),
		"a thick deck": shape.Box(-10, 0.1, 10, 3.9, 2.2, 3),
	} {
		rug := shape.Floor(-10, -10, 10, -6, 0.02)
		set := bake(t, twoSidedInput(t, append(shape.Stairs(-16, 0.1, -10, 3.9, 0, 3, 15), yard, slab, rug)...), `{}`)
		east := box(-10, -20, 20, 20, -9, 9)
		for _, why := range Reasons {
			if n := rejectedIn(set, east, why); n != 0 {
				t.Errorf("%s: %d hits are %s", name, n, why)
			}
		}
		if n := pointsIn(set, east); n != 300+20 {
			t.Errorf("%s: %d points, want 320", name, n)
		}
	}
}

func TestATwoSidedShellIsARoomIfPeopleCanWalkIn(t *testing.T) {
	closed, open := shape.Box(-18, -6, -6, 6, -1, 4), shape.Box(2, -2, 18, 2, -1, 4)
	for i := open.Triangles() - 1; i >= 0; i-- {
		if a, b, c := open.Triangle(i); a.X == 2 && b.X == 2 && c.X == 2 {
			open.Indices = slices.Delete(open.Indices, 3*i, 3*i+3)
		}
	}
	set := bake(t, twoSidedInput(t, yard, closed, open), `{}`)
	if solid, room := pointsIn(set, box(-18, -6, -6, 6, -9, 9)), pointsIn(set, box(2, -2, 18, 2, -0.5, 1)); solid != 0 || room != 16 {
		t.Errorf("%d points in the closed shell and %d in the open one, want 0 and 16", solid, room)
	}
}

func TestBoundsAndExclusionsAreInTheLevelsOwnPlan(t *testing.T) {
	in := input(t, bridge(3.8)...)
	in.Scene.Origin = r3.Vec{X: 5000, Y: 100, Z: 3000}
	set := bake(t, in, `{
		"bounds": "POLYGON((4980 -3020, 5020 -3020, 5020 -2990, 4980 -2990, 4980 -3020))",
		"exclude": {"under": {"area": "POLYGON((4990 -3004, 5010 -3004, 5010 -3000, 4990 -3000, 4990 -3004))", "heights": [100, 101]}}}`)
	on, under, north := box(-10, 0, 10, 4, 2.9, 3.1), box(-10, 0, 10, 4, -0.1, 0.1), box(-20, -20, 20, -10, -9, 9)
	if pointsIn(set, on) != 20 || pointsIn(set, under) != 0 || pointsIn(set, north) != 0 || rejectedIn(set, under, spawn.Excluded) != 20 {
		t.Errorf("%d on the bridge, %d under it, %d beyond the bounds, %d excluded; want 20, 0, 0, 20",
			pointsIn(set, on), pointsIn(set, under), pointsIn(set, north), rejectedIn(set, under, spawn.Excluded))
	}
}

func TestMistakesNameTheirCure(t *testing.T) {
	in := input(t, yard)
	for settings, want := range map[string]string{
		`{"test_radius": 1}`:                                           `w.json:1:17: a ball of radius 1 m at a height of 1 m touches the ground`,
		`{"spacing": 0.001}`:                                           `write 0.1 or more`,
		`{"exclude": {"pond": {}}}`:                                    `give it an "area", "heights" or both`,
		`{"bounds": {"heights": [3, 1]}}`:                              `write [1, 3]`,
		`{"exclude": {"all": {"heights": [-1, 1]}}}`:                   `"bounds" and "exclude" leave none`,
		`{"bounds": "POLYGON((100 0, 110 0, 110 10, 100 10, 100 0))"}`: `"bounds" misses the level`,
	} {
		if _, err := tryBake(in, settings); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", settings, err, want)
		}
	}
	if _, err := tryBake(input(t, yard, shape.Box(-20, -20, 20, 20, 2, 2.2)), `{"test_height": 1.9}`); err == nil || !strings.Contains(err.Error(), `lower "test_radius" or "test_height"`) {
		t.Errorf("under a low ceiling: got %v", err)
	}
}

func TestSameBytesOnOneThreadOrThree(t *testing.T) {
	in := input(t, bridge(1.2)...)
	in.Workers = 1
	one := bake(t, in, `{"spacing": 3}`)
	in.Workers = 3
	if one.Filled == 0 || !bytes.Equal(one.Encode(), bake(t, in, `{"spacing": 3}`).Encode()) {
		t.Errorf("the bakes differ, or filled no gap (%d)", one.Filled)
	}
}

func TestProgressEndsAtTheTotalAndCancellingStops(t *testing.T) {
	in := input(t, yard)
	var done, total int
	in.Progress = func(d, t int) { done, total = d, t }
	if bake(t, in, `{}`); done == 0 || done != total {
		t.Errorf("progress ended at %d of %d", done, total)
	}
	ctx, cancel := context.WithCancel(context.Background())
	in.Progress = func(int, int) { cancel() }
	if _, err := Bake(ctx, in, config.Defaults[Settings]()); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want it cancelled", err)
	}
}
