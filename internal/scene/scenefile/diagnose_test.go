package scenefile

import (
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/scene"
	"github.com/throng-crowd/throng/internal/scene/shape"
)

func move(s *scene.Scene, to func(geom.Vec3) geom.Vec3) {
	s.Origin = r3.Vec{}
	for _, m := range s.Meshes {
		for i, p := range m.Positions {
			m.Positions[i] = to(p)
		}
		for i, n := range m.Normals {
			m.Normals[i] = to(n).Unit()
		}
	}
}

func onItsSide(s *scene.Scene) {
	move(s, func(p geom.Vec3) geom.Vec3 { return geom.Vec3{X: p.X, Y: -p.Z, Z: p.Y} })
}

func inCentimetres(s *scene.Scene) { move(s, func(p geom.Vec3) geom.Vec3 { return p.Scale(100) }) }

func insideOut(s *scene.Scene) {
	for i := range s.Meshes {
		s.Meshes[i].Flip()
	}
}

func turned(m scene.Mesh) scene.Mesh {
	m.Flip()
	return m
}

// faults are the ways to export a level wrongly, with what the message must say and the settings that it means.
var faults = map[string]struct {
	commit      func(*scene.Scene)
	cause, cure string
	cured       scene.Settings
}{
	"side":    {onItsSide, "on its side", `set "up": "z"`, scene.Settings{Up: "z"}},
	"cm":      {inCentimetres, "centimetres", `set "scale": 0.01`, scene.Settings{Scale: new(0.01)}},
	"flipped": {insideOut, "flipped", `set "flip": true`, scene.Settings{Flip: new(true)}},
}

// checkDiagnoses demands silence for a level as it is and as it is cured, and an error for each of the named faults.
func checkDiagnoses(t *testing.T, level func() *scene.Scene, names ...string) {
	t.Helper()
	sound, err := Load(saved(t, "a.glb", glb(t, level())), scene.Settings{})
	if err != nil {
		t.Fatal("a false alarm:", err)
	} else if len(sound.Warnings) > 0 {
		t.Fatal("a false alarm:", sound.Warnings)
	}
	for _, name := range names {
		fault, s := faults[name], level()
		fault.commit(s)
		ref := saved(t, "a.glb", glb(t, s))
		if _, err := Load(ref, scene.Settings{}); err == nil || !strings.Contains(err.Error(), fault.cause) || !strings.Contains(err.Error(), fault.cure) {
			t.Errorf("%s: got %v", name, err)
		}
		if s, err := Load(ref, fault.cured); err != nil {
			t.Errorf("%s, cured: %v", name, err)
		} else if len(s.Warnings) > 0 || s.Bounds().Size().Dist(sound.Bounds().Size()) > 0.01 {
			t.Errorf("%s, cured: size %v; %v", name, s.Bounds().Size(), s.Warnings)
		}
	}
}

func blocks(count int, pitch, width, height float32) (meshes []scene.Mesh) {
	for i := range count * count {
		x, z := float32(i%count)*pitch+1, float32(i/count)*pitch+1
		meshes = append(meshes, shape.Box(x, z, x+width, z+width, 0, height))
	}
	return meshes
}

func TestDiagnoses(t *testing.T) {
	type meshes = []scene.Mesh
	floor, box := shape.Floor, shape.Box
	for name, c := range map[string]struct {
		level  func() meshes
		faults string
	}{
		"a plane":            {func() meshes { return meshes{floor(0, 0, 40, 30, 0)} }, "side cm flipped"},
		"a slab":             {func() meshes { return meshes{box(0, 0, 40, 30, -0.5, 0)} }, "side cm flipped"},
		"a yard with crates": {func() meshes { return append(blocks(2, 5, 1, 1), floor(0, 0, 12, 12, 0)) }, "side cm flipped"},
		"a town":             {func() meshes { return shape.GridTown().Meshes }, "side cm flipped"},
		"a town on a slab":   {func() meshes { return append(blocks(3, 20, 10, 9), box(0, 0, 60, 60, -3, 0)) }, "side cm flipped"},
		"a city of towers":   {func() meshes { return append(blocks(8, 100, 40, 80), floor(0, 0, 800, 800, 0)) }, "side cm flipped"},
		"a wide plain":       {func() meshes { return meshes{floor(0, 0, 1200, 1200, 0)} }, "side cm flipped"},
		"a hall":             {func() meshes { return append(blocks(2, 9, 1, 1), turned(box(0, 0, 20, 18, 0, 3))) }, "side cm"},
		"a corridor":         {func() meshes { return meshes{turned(box(0, 0, 60, 2, 0, 3.5))} }, "cm"},
		"a lane": {func() meshes {
			return meshes{box(0, 0, 80, 9, -1, 0), box(0, 0, 80, 2, 0, 12), box(0, 7, 80, 9, 0, 12)}
		}, "cm flipped"},
		"a flight of stairs": {func() meshes { return shape.Stairs(0, 0, 14, 2, 0, 8, 40) }, "cm"},
		"a tower of floors": {func() (all meshes) {
			for storey := range 12 {
				all = append(all, box(0, 0, 16, 6, float32(3*storey), float32(3*storey)+0.2))
			}
			return all
		}, "cm flipped"},
		"a sky box, marked": {func() meshes {
			sky := turned(box(-3000, -3000, 3000, 3000, -3000, 3000))
			sky.Decoration = true
			return meshes{sky, floor(0, 0, 40, 30, 0)}
		}, "side cm flipped"},
	} {
		t.Run(name, func(t *testing.T) {
			checkDiagnoses(t, func() *scene.Scene { return shape.Scene(c.level()...) }, strings.Fields(c.faults)...)
		})
	}
}

func TestTwoFaultsAreToldAtOnce(t *testing.T) {
	s := shape.GridTown()
	onItsSide(s)
	inCentimetres(s)
	if _, err := Load(saved(t, "a.glb", glb(t, s)), scene.Settings{}); err == nil || !strings.Contains(err.Error(), `"up": "z"`) || !strings.Contains(err.Error(), `"scale": 0.01`) {
		t.Errorf("got %v", err)
	}
}

func TestAWrongSettingIsAWarningWithTheRightOne(t *testing.T) {
	ref := saved(t, "a.obj", []byte(yard))
	for want, settings := range map[string]scene.Settings{
		`set "scale": 1 `: {Scale: new(100.0)}, `set "flip": false`: {Flip: new(true)}, `set "up": "y"`: {Up: "x"},
	} {
		if s, err := Load(ref, settings); err != nil || !strings.Contains(s.Warnings.Error(), want) {
			t.Errorf("got %+v, %v; want %s", s, err, want)
		}
	}
}

func TestOneFlippedMeshIsNamed(t *testing.T) {
	ref := saved(t, "a.glb", glb(t, shape.Scene(append(blocks(2, 20, 8, 6), turned(shape.Floor(0, 0, 40, 40, 0)))...)))
	if _, err := Load(ref, scene.Settings{}); err == nil || !strings.Contains(err.Error(), `"markup": {"floor": {"flip": true}}`) {
		t.Errorf("got %v", err)
	}
	if s, err := Load(ref, scene.Settings{Markup: map[string]scene.Markup{"floor": {Flip: new(true)}}}); err != nil || len(s.Warnings) > 0 {
		t.Errorf("cured: %+v, %v", s, err)
	}
	ref = saved(t, "a.glb", glb(t, shape.Scene(shape.Floor(0, 0, 20, 20, 0), turned(shape.Box(2, 2, 8, 8, 0, 0.3)))))
	if s, err := Load(ref, scene.Settings{}); err != nil || !strings.Contains(s.Warnings.Error(), `the mesh "box"`) {
		t.Errorf("a flipped platform: %+v, %v", s, err)
	}
}

func TestFlippedBuildingsOnSoundGroundAreAWarning(t *testing.T) {
	level := shape.GridTown()
	insideOut(level)
	level.Meshes[0].Flip()
	if s, err := Load(saved(t, "a.glb", glb(t, level)), scene.Settings{}); err != nil || !strings.Contains(s.Warnings.Error(), "100 of its solids are flipped") {
		t.Errorf("got %v", err)
	}
}

func TestDoubleSidedSolidsAreTurnedOutButRoomsAreNot(t *testing.T) {
	level := shape.Scene(slices.Concat(blocks(1, 0, 2, 2), []scene.Mesh{turned(shape.Box(5, 5, 7, 7, 0.1, 2)), turned(shape.Box(0, 0, 12, 12, 0, 4))})...)
	level.Materials[0].DoubleSided = true
	s, err := Load(saved(t, "a.glb", glb(t, level)), scene.Settings{})
	if err != nil {
		t.Fatal(err)
	}
	solids := scene.NewBVH(s, nil)
	if !solids.Inside(geom.Local(r3.Vec{X: 6, Y: 1, Z: 6}, s.Origin)) || solids.Inside(geom.Local(r3.Vec{X: 9, Y: 1, Z: 3}, s.Origin)) {
		t.Error("the crate is hollow, or the room is solid")
	}
}

func TestASlenderTowerInCentimetres(t *testing.T) {
	checkDiagnoses(t, func() *scene.Scene {
		meshes := []scene.Mesh{shape.Floor(-10, -10, 10, 10, 0)}
		for i := range 54 {
			x, z, y := float32(i%2), float32(i/2%2), float32(i+1)/6
			meshes = append(meshes, shape.Box(x, z, x+1.2, z+1.2, y-0.05, y))
		}
		return shape.Scene(meshes...)
	}, "cm")
}

func TestABuildingAtAnAngleOnItsSide(t *testing.T) {
	level := func() *scene.Scene {
		s := shape.Scene(append(blocks(4, 3, 2.5, 9), shape.Box(0, 0, 14, 14, -0.3, 0), shape.Box(0, 0, 14, 14, 9, 9.3))...)
		move(s, func(p geom.Vec3) geom.Vec3 { return geom.Vec3{X: 0.8*p.X - 0.6*p.Z, Y: p.Y, Z: 0.6*p.X + 0.8*p.Z} })
		return s
	}
	checkDiagnoses(t, level)
	lying := level()
	onItsSide(lying)
	if s, err := Load(saved(t, "a.glb", glb(t, lying)), scene.Settings{}); err != nil || !strings.Contains(s.Warnings.Error(), `set "up": "z"`) {
		t.Errorf("no warning; %v", err)
	}
}
