package editor

import (
	"image/color"
	"math"
	"slices"
	"testing"

	"github.com/paulmach/orb"

	"github.com/throng-crowd/throng/client-g3n/internal/sketch"
	"github.com/throng-crowd/throng/client-g3n/internal/view"
	"github.com/throng-crowd/throng/internal/bake"
	"github.com/throng-crowd/throng/internal/files"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/lighting"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/scene"
	"github.com/throng-crowd/throng/internal/scene/shape"
	"github.com/throng-crowd/throng/internal/spawnpoint"
	"github.com/throng-crowd/throng/internal/world"
	"github.com/throng-crowd/throng/protocol"
)

func baked(t testing.TB, light string) *bake.Level {
	return bakedFrom(t, light, shape.Floor(-6, -6, 6, 6, 0))
}

func bakedFrom(t testing.TB, light string, meshes ...scene.Mesh) *bake.Level {
	t.Helper()
	w, err := world.Parse(files.Disk("world.json"), []byte(`{"scene": {"file": "a.glb"}, "light": `+light+"}"), world.Options{})
	if err != nil {
		t.Fatal(err)
	}
	level, err := bake.FromScene(t.Context(), w, shape.Scene(meshes...), bake.Options{Workers: 1})
	if err != nil {
		t.Fatal(err)
	}
	return level
}

func cameraAt(eye, target geom.Vec3) view.Camera {
	return view.Camera{Pose: view.Towards(eye, target), FOV: view.DefaultFOV, Far: 5000, Width: 1280, Height: 720}
}

func TestAProbeIsLitFromItsLampsSide(t *testing.T) {
	level := baked(t, `{"quality": "draft", "sun": {"intensity": 0}, "sky": {"intensity": 0}, "exposure": 1,
		"lamps": {"east": {"at": [9, 1, 0], "color": "#00ff00", "intensity": 100}}}`)
	level.Light.Probes = level.Light.Probes[:1]
	at := level.Light.Probes[0].At
	var m sketch.Marks
	newSurvey(&level.Baked).drawProbes(cameraAt(at.Add(geom.Vec3{Z: 2}), at), &m)
	side := func(a, b sketch.Vertex) int { return int(1000 * (a.At.X - b.At.X)) }
	east, west := slices.MaxFunc(m.Solids, side).Color, slices.MinFunc(m.Solids, side).Color
	if len(m.Solids) < 300 || int(east.G) < int(west.G)+40 || int(east.G) < int(east.R)+40 {
		t.Errorf("a ball of %d corners is %v to the east and %v to the west", len(m.Solids), east, west)
	}
}

// vast has 90,000 points, a metre apart, and as many probes.
func vast(t testing.TB) *survey {
	b := baked(t, `{"quality": "off"}`).Baked
	b.Points, b.Light = &spawnpoint.Set{Spacing: 1}, lighting.Unbaked()
	for i := range 300 * 300 {
		var p spawnpoint.Point
		p.Pos = geom.Vec3{X: float32(i%300 - 150), Z: float32(i/300 - 150)}
		b.Points.Points, b.Light.Probes = append(b.Points.Points, p), append(b.Light.Probes, lighting.Probe{At: p.Pos.Add(geom.Vec3{Y: 1})})
	}
	return newSurvey(&b)
}

func TestAVastBakeKeepsToItsBudgetAndDrawsWhatIsNear(t *testing.T) {
	s := vast(t)
	camera := cameraAt(geom.Vec3{Y: 12, Z: 150}, geom.Vec3{Z: 120})
	var points, probes sketch.Marks
	for range 30 {
		probes.Solids = probes.Solids[:0]
		s.drawProbes(camera, &probes)
	}
	if s.drawPoints(camera, &usualLayers, &points) || len(points.Solids)/3 > mostPoints+128 || len(probes.Solids)/3 < mostProbes || len(probes.Solids)/3 > mostProbes+4 {
		t.Errorf("points take %d triangles and probes %d, or what is left out goes unsaid", len(points.Solids)/3, len(probes.Solids)/3)
	}
	drawn := map[[2]int]bool{}
	for _, v := range points.Solids {
		x, y, _ := camera.Project(v.At)
		drawn[[2]int{geom.Floor(x / 16), geom.Floor(y / 16)}] = true
	}
	for _, p := range s.Points.Points {
		x, y, ahead := camera.Project(p.Pos)
		near := ahead && p.Pos.Dist(camera.Eye) < 100 && x > 0 && x < camera.Width && y > 0 && y < camera.Height
		covered := func(dx, dy float32) bool { return drawn[[2]int{geom.Floor((x + dx) / 16), geom.Floor((y + dy) / 16)}] }
		if near && !covered(-8, 0) && !covered(8, 0) && !covered(-8, -8) && !covered(8, -8) {
			t.Fatalf("the point at %v is not drawn", p.Pos)
		}
	}
}

func BenchmarkAVastBake(b *testing.B) {
	s, camera := vast(b), cameraAt(geom.Vec3{Y: 12, Z: 150}, geom.Vec3{Z: 120})
	var m sketch.Marks
	for b.Loop() {
		m.Solids = m.Solids[:0]
		s.drawPoints(camera, &usualLayers, &m)
		s.drawProbes(camera, &m)
	}
}

func TestTheNavmeshFollowsStairsAndKnowsWhatIsReachable(t *testing.T) {
	meshes := append(shape.Stairs(0, -2, 4, 2, 0, 1.5, 8), shape.Floor(-8, -8, 8, 8, 0), shape.Floor(-7, -7, -3, -3, 4))
	s := newSurvey(&bakedFrom(t, `{"quality": "off"}`, meshes...).Baked)
	var drawn sketch.Sketch
	if !s.floor.draw(cameraAt(geom.Vec3{Y: 6, Z: 9}, geom.Vec3{}), &drawn) {
		t.Error("a small mesh is said to be too much")
	}
	area := map[color.NRGBA]float32{}
	for _, m := range drawn.Kept {
		for corners := range slices.Chunk(m.Triangles, 3) {
			a, b, c := corners[0].At, corners[1].At, corners[2].At
			area[corners[0].Color] += geom.Abs(b.Sub(a).Flat().Cross(c.Sub(a).Flat())) / 2
			middle := a.Add(b).Add(c).Scale(1.0 / 3)
			if _, ok := s.Mesh.Nearest(middle, navmesh.Reach{Across: 0.01, Vertical: 0.2}); !ok {
				t.Fatalf("a triangle's middle, %v, is off the mesh", middle)
			}
		}
	}
	if reached, unreached := s.floor.areas(); unreached < 5 || geom.Abs(area[reachedFill]-reached) > 0.1 || geom.Abs(area[unreachedFill]-unreached) > 0.1 {
		t.Errorf("of %g m² that are reached and %g that are not, %v are drawn", reached, unreached, area)
	}
}

func TestAreasTurnWithTheCamera(t *testing.T) {
	east := view.Towards(geom.Vec3{X: 5, Y: 30, Z: 5}, geom.Vec3{X: 9, Z: 5})
	got := cornersOf(protocol.Area{Outline: orb.Ring{{2, 10}}}, east, 1)[0]
	if got.Dist(geom.Vec3{X: 15, Y: 1, Z: 7}) > 1e-4 {
		t.Errorf("2 m to the right and 10 m ahead is at %v", got)
	}
	camera := cameraAt(geom.Vec3{Y: 2}, geom.Vec3{Y: 2, Z: -1})
	from, to, ok := onScreen(camera, geom.Vec3{X: 1, Z: 10}, geom.Vec3{X: 1, Z: -10})
	if !ok || math.Abs(float64(from.X-640-camera.Focal()/10)) > 0.01 || to.X < 1280 || to.Y < 720 {
		t.Errorf("a line that passes the camera runs from %v to %v", from, to)
	}
}
