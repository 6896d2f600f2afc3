package stage

import (
	"slices"
	"strings"
	"testing"

	"github.com/throng-crowd/throng/client-g3n/internal/view"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/lighting"
	"github.com/throng-crowd/throng/internal/scene"
	"github.com/throng-crowd/throng/internal/scene/shape"
)

func TestOnlyWhatIsInViewIsSelected(t *testing.T) {
	hidden := shape.Box(-1, 20, 1, 22, 0, 2)
	hidden.Hidden = true
	s := Build(shape.Scene(shape.Box(-1, 50, 1, 52, 0, 2), shape.Box(-1, -52, 1, -50, 0, 2), hidden), lighting.Unbaked())
	camera := view.Camera{FOV: view.DefaultFOV, Far: 200, Width: 16, Height: 9}
	var chosen Selection
	if !s.Select(camera, &chosen) || len(chosen.Indices) == 0 {
		t.Fatal("nothing was selected")
	}
	if slices.ContainsFunc(chosen.Indices, func(i uint32) bool { return s.Vertices[i].At.Z < 50 }) {
		t.Error("a hidden mesh, or one behind the camera, was selected")
	}
	if camera.Eye = (geom.Vec3{X: 0.5}); s.Select(camera, &chosen) {
		t.Error("a small step changed the selection")
	}
}

func TestADamagedTextureIsAWarning(t *testing.T) {
	level := shape.Scene(shape.Floor(0, 0, 1, 1, 0))
	level.Meshes[0].UVs = make([][2]float32, len(level.Meshes[0].Positions))
	level.Materials[0].Name, level.Materials[0].Texture = "brick", &scene.Image{MIME: "image/png", Data: []byte("not a picture")}
	s := Build(level, lighting.Unbaked())
	if len(s.Warnings) != 1 || !strings.Contains(s.Warnings[0], `"brick"`) || len(s.Vertices) == 0 {
		t.Errorf("%d vertices, and the warnings %q", len(s.Vertices), s.Warnings)
	}
}

func TestEachTrianglesLastCornerBoundsItsLight(t *testing.T) {
	box := shape.Box(-1, 5, 1, 7, 0, 2)
	for _, p := range box.Positions {
		box.Normals = append(box.Normals, p.Sub(geom.Vec3{Y: 1, Z: 6}).Unit())
	}
	level := shape.Scene(box)
	level.Materials[0] = scene.Plain()
	s := Build(level, lighting.Unbaked())
	var chosen Selection
	s.Select(view.Camera{FOV: view.DefaultFOV, Far: 200, Width: 16, Height: 9}, &chosen)
	if len(chosen.Indices) != 2*len(box.Indices) {
		t.Fatalf("both sides of %d corners are %d", len(box.Indices), len(chosen.Indices))
	}
	for corners := range slices.Chunk(chosen.Indices, 3) {
		a, b, c := s.Vertices[corners[0]].LightUV, s.Vertices[corners[1]].LightUV, s.Vertices[corners[2]].LightUV
		want := [4]float32{min(a[0], b[0], c[0]), min(a[1], b[1], c[1]), max(a[0], b[0], c[0]), max(a[1], b[1], c[1])}
		if got := s.Vertices[corners[2]].LightBox; got != want {
			t.Errorf("the box is %v, not %v", got, want)
		}
	}
}

func TestTheHazeLiesLow(t *testing.T) {
	const floor = 300
	air := Build(shape.Scene(shape.Floor(0, 0, 100, 100, floor), shape.Floor(0, 0, 1, 1, floor-200)), lighting.Unbaked()).Air
	walking, flying := air.Haze(geom.Vec3{Y: floor + 1.7}), air.Haze(geom.Vec3{Y: floor + 80})
	if walking != air.haze || flying < 3.9*walking {
		t.Errorf("one sees %g m from the floor, and %g m from above", walking, flying)
	}
}
