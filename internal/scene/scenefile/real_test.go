package scenefile

import (
	"math"
	"os"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/internal/files"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/realdata"
	"github.com/throng-crowd/throng/internal/scene"
)

func loadReal(t *testing.T, name string) *scene.Scene {
	t.Helper()
	s, err := Load(files.Disk(realdata.Path(t, name)), scene.Settings{})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestRealLevelsRaiseNoAlarmUntilTheyAreSpoiled(t *testing.T) {
	for name, faults := range map[string]string{
		"levels/nav_test.obj":          "side cm flipped",
		"levels/undulating.obj":        "side cm flipped",
		"levels/zdm2.glb":              "side cm flipped",
		"campus/nf_complete.obj":       "side cm flipped",
		"levels/bridges.glb":           "side cm", // double-sided, as is the tower, so a flip does no harm
		"levels/tower-big-meshopt.glb": "side cm",
	} {
		t.Run(name, func(t *testing.T) {
			for _, warning := range loadReal(t, name).Warnings {
				if !strings.Contains(warning.Message, "nav_test.mtl") {
					t.Error(warning)
				}
			}
			checkDiagnoses(t, func() *scene.Scene { return loadReal(t, name) }, strings.Fields(faults)...)
		})
	}
}

func TestSampleModels(t *testing.T) {
	for name, want := range map[string]struct {
		triangles, lights int
		size              geom.Vec3
		textured          bool
	}{
		"gltf/TriangleWithoutIndices.gltf":                   {1, 0, geom.Vec3{X: 1, Y: 1}, false},
		"gltf/SimpleSparseAccessor.gltf":                     {12, 0, geom.Vec3{X: 6, Y: 4}, false},
		"gltf/Mesh_PrimitiveMode/Mesh_PrimitiveMode_11.gltf": {2, 0, geom.Vec3{X: 1, Y: 1}, false},
		"gltf/Buffer_Interleaved/Buffer_Interleaved_03.gltf": {2, 0, geom.Vec3{X: 1, Y: 1}, true},
		"gltf/Box With Spaces/Box With Spaces.gltf":          {12, 0, geom.Vec3{X: 2, Y: 2, Z: 2}, true},
		"gltf/Node_NegativeScale/Node_NegativeScale_01.gltf": {54, 0, geom.Vec3{X: 15, Y: 10.5, Z: 15}, true},
		"gltf/Animation_SkinType/Animation_SkinType_01.gltf": {4, 0, geom.Vec3{X: 0.5, Y: 0.373, Z: 0.1}, false},
		"gltf/OrientationTest.glb":                           {524, 0, geom.Vec3{X: 10.66, Y: 10.66, Z: 10.66}, false},
		"gltf/Orb-light.glb":                                 {960, 1, geom.Vec3{X: 1.08, Y: 1.08, Z: 1.08}, false},
	} {
		s, triangles := loadReal(t, name), 0
		for _, m := range s.Meshes {
			triangles += m.Triangles()
		}
		if size := s.Bounds().Size(); triangles != want.triangles || len(s.Lights) != want.lights || size.Dist(want.size) > 0.01 || (s.Materials[0].Texture != nil) != want.textured {
			t.Errorf("%s: %d triangles, %d lights, size %v", name, triangles, len(s.Lights), size)
		}
	}
}

// The tower's positions, indices and normals are each compressed in another way, so they agree only if all are read right.
func TestTheCompressedTowerAgreesWithItself(t *testing.T) {
	agreeing, all := 0.0, 0.0
	s := loadReal(t, "levels/tower-big-meshopt.glb")
	for f := range solidFaces(s) {
		m, front := &s.Meshes[f.mesh], geom.Local(f.front, r3.Vec{})
		agreeing, all = agreeing+float64(front.Dot(m.Normals[m.Indices[3*f.index]])), all+float64(front.Len())
	}
	if agreeing < 0.95*all || s.Bounds().Size().Dist(geom.Vec3{X: 6, Y: 16.435, Z: 6}) > 0.01 {
		t.Errorf("%.0f of %.0f m² agree; size %v", agreeing, all, s.Bounds().Size())
	}
}

// The campus's buildings are closed, so a concave roof that is cut wrongly shows as triangles that face down above the ground.
func TestConcaveRoofsDoNotFold(t *testing.T) {
	s := loadReal(t, "campus/nf_complete.obj")
	roofs, bases := 0.0, 0.0
	for f := range solidFaces(s) {
		if widen(f.middle()).Y+s.Origin.Y < 0.01 {
			bases += math.Abs(f.front.Y)
		} else {
			roofs += math.Abs(f.front.Y)
		}
	}
	if math.Abs(roofs-bases) > 1e-3*bases {
		t.Errorf("%.0f m² of roofs over %.0f m² of bases", roofs, bases)
	}
}

func TestRealFilesCutAnywhereAreNoticed(t *testing.T) {
	for _, name := range []string{"levels/nav_test.obj", "levels/undulating.obj", "levels/bridges.glb"} {
		data, err := os.ReadFile(realdata.Path(t, name))
		if err != nil {
			t.Fatal(err)
		}
		for percent := 3; percent < 98; percent += 4 {
			s, err := Load(saved(t, name[len("levels/"):], data[:len(data)*percent/100]), scene.Settings{})
			if err == nil {
				err = s.Warnings
			}
			if !strings.Contains(err.Error(), "cut short") {
				t.Errorf("%s at %d%%: got %v", name, percent, err)
			}
		}
	}
}
