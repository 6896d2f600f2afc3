package scene_test

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/scene"
	"github.com/throng-crowd/throng/internal/scene/shape"
)

func TestInside(t *testing.T) {
	ground := shape.Floor(-50, -50, 50, 50, 0)
	bottomless, room := shape.Box(-2, -2, 2, 2, 0, 3), shape.Box(-2, -2, 2, 2, 0, 3)
	bottomless.Indices = bottomless.Indices[:len(bottomless.Indices)-6]
	room.Flip()
	for name, c := range map[string]struct {
		meshes []scene.Mesh
		want   bool
	}{
		"open ground":            {[]scene.Mesh{ground}, false},
		"a closed box":           {[]scene.Mesh{ground, shape.Box(-2, -2, 2, 2, 0, 3)}, true},
		"a box with no bottom":   {[]scene.Mesh{ground, bottomless}, true},
		"a box sunk in a slope":  {[]scene.Mesh{shape.Ramp(-50, -50, 50, 50, -15, 15), shape.Box(-9, -9, 9, 9, -5, 6)}, true},
		"overlapping boxes":      {[]scene.Mesh{ground, shape.Box(-2, -2, 1, 2, -1, 3), shape.Box(-1, -3, 3, 1, -1, 2)}, true},
		"under a bridge":         {[]scene.Mesh{ground, shape.Box(-9, -2, 9, 2, 3, 4)}, false},
		"under a one-sided roof": {[]scene.Mesh{ground, shape.Floor(-9, -9, 9, 9, 3)}, false},
		"a room that faces in":   {[]scene.Mesh{room}, false},
		"a box in such a room":   {[]scene.Mesh{room, shape.Box(-1, -1, 1, 1, 0, 2)}, true},
		"a hollow in a solid":    {[]scene.Mesh{room, shape.Box(-3, -3, 3, 3, -1, 4)}, false},
	} {
		if got := scene.NewBVH(shape.Scene(c.meshes...), nil).Inside(geom.Vec3{Y: 1}); got != c.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestInsideAgreesWithTheBoxesThemselves(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		number := func(least, most int) float32 { return float32(rapid.IntRange(least, most).Draw(t, "n")) }
		meshes, boxes := []scene.Mesh{shape.Floor(-50, -50, 50, 50, 0)}, []geom.Box{}
		for range rapid.IntRange(1, 12).Draw(t, "boxes") {
			low := geom.Vec3{X: number(-6, 3), Y: number(-1, 3), Z: number(-6, 3)}
			high := low.Add(geom.Vec3{X: number(1, 6), Y: number(2, 4), Z: number(1, 6)})
			meshes, boxes = append(meshes, shape.Box(low.X, low.Z, high.X, high.Z, low.Y, high.Y)), append(boxes, geom.Box{Min: low, Max: high})
		}
		b := scene.NewBVH(shape.Scene(meshes...), nil)
		for range 40 {
			p, want := geom.Vec3{X: number(-6, 8) + 0.37, Y: number(0, 5) + 0.5, Z: number(-6, 8) + 0.61}, false
			for _, box := range boxes {
				want = want || box.With(p) == box
			}
			if got := b.Inside(p); got != want {
				t.Fatalf("at %v: got %v", p, got)
			}
		}
	})
}
