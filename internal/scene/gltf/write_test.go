package gltf

import (
	"bytes"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/scene"
)

func written(t *testing.T, s *scene.Scene) []byte {
	t.Helper()
	var glb bytes.Buffer
	if err := Write(&glb, s); err != nil {
		t.Fatal(err)
	}
	return glb.Bytes()
}

func TestWhatIsWrittenReadsBack(t *testing.T) {
	s := mustParse(t, sampler, nil)
	s.Origin = r3.Vec{X: 5_000_000, Y: -3, Z: 17}
	s.Materials[1].Cutoff, s.Materials[1].DoubleSided = 0.3, true
	s.Meshes[2].Name, s.Meshes[2].Hidden, s.Meshes[2].Unwalkable = "x-ignore-decoration", true, true
	s.Meshes[3].Name, s.Meshes[3].Decoration, s.Meshes[3].Clear = "start", true, true
	s.Meshes[4].Colors = [][3]float32{{0.1, 0.2, 0.3}, {}, {}, {1, 1, 1}}
	s.Lights = append(s.Lights, scene.Light{Kind: scene.SunLight, Direction: geom.Vec3{X: 0.6, Y: -0.8}}, scene.Light{Direction: geom.Vec3{Z: 1}})
	s.Markers = append(s.Markers, scene.Marker{Kind: scene.PlaceMarker, Name: "pier.7", Heading: -2})

	glb := written(t, s)
	if !bytes.Equal(glb, written(t, s)) {
		t.Error("the same scene gave other bytes")
	}
	got, err := Decode("a.glb", glb)
	if err != nil || len(got.Warnings) > 0 || len(got.Lights) != 3 || len(got.Markers) != 2 {
		t.Fatalf("got %+v, %v", got, err)
	}
	for i, l := range got.Lights {
		if l.Direction.Dist(s.Lights[i].Direction) > 1e-6 {
			t.Errorf("light %d shines along %v", i, l.Direction)
		}
		got.Lights[i].Direction = s.Lights[i].Direction
	}
	if m := got.Markers[1]; m.Name != "pier.7" || m.Order != 0 || geom.Abs(m.Heading+2) > 1e-6 {
		t.Errorf("got %+v", m)
	}
	if got.Markers[1] = s.Markers[1]; got.Hash() != s.Hash() {
		t.Errorf("got\n%+v\nwant\n%+v", got, s)
	}
}

func TestEveryCutIsCalledOne(t *testing.T) {
	for _, whole := range [][]byte{written(t, mustParse(t, sampler, nil)), []byte(sampler)} {
		for length := 1; length < len(whole); length += 1 + length/20 {
			if _, err := Decode("a", whole[:length]); err == nil || !strings.Contains(err.Error(), "cut short") {
				t.Fatalf("at %d of %d bytes: %v", length, len(whole), err)
			}
		}
	}
}
