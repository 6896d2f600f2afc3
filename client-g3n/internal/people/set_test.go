package people

import (
	"os"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/client-g3n/internal/costume"
	"github.com/throng-crowd/throng/client-g3n/internal/view"
	"github.com/throng-crowd/throng/internal/character"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/lighting"
	"github.com/throng-crowd/throng/internal/scene"
	"github.com/throng-crowd/throng/internal/scene/shape"
	"github.com/throng-crowd/throng/protocol"
)

const dt = 1.0 / 60

func bundled(name string) string { return "../../../assets/characters/" + name + ".glb" }

// set is a crowd of one model, which a test directs.
type set struct {
	Crowd
	Drawing Drawing
	where   *Setting
	config  *protocol.Config
	model   *character.Model
	costume *costume.Costume
}

func newSet(t testing.TB, file string, s character.Settings, ground ...scene.Mesh) *set {
	t.Helper()
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	model, err := character.Decode(file, data, s)
	if err != nil {
		t.Fatal(err)
	}
	if len(ground) == 0 {
		ground = append(ground, shape.Floor(-200, -200, 200, 200, 0))
	}
	config, c := &protocol.Config{Scale: 1}, costume.New(file, model)
	return &set{config: config, model: model, costume: c, where: &Setting{
		Ground: scene.NewBVH(shape.Scene(ground...), nil), Light: lighting.Unbaked(), Costumes: map[*protocol.Config]*costume.Costume{config: c},
	}}
}

func (s *set) at(id uint32, feet geom.Vec3) protocol.Pose {
	return protocol.Pose{ID: id, Position: feet.World(r3.Vec{}), Config: s.config, Clip: "move", Appearance: uint16(id)}
}

func cameraAt(eye, target geom.Vec3) view.Camera {
	return view.Camera{Pose: view.Towards(eye, target), FOV: view.DefaultFOV, Far: 1000, Width: 1280, Height: 720}
}

// film shows the first of the poses from close by.
func (s *set) film(poses ...protocol.Pose) {
	s.Advance(s.where, Step{Poses: poses, World: dt, Real: 1})
	feet := s.People()[0].Feet
	s.Draw(Viewer{Camera: cameraAt(feet.Add(geom.Vec3{X: 4, Y: 1}), feet), Detail: Fine, Hide: 2}, &s.Drawing)
}

// drawn returns where the shader would put a point of the filmed person's bone, given in the bind pose.
func (s *set) drawn(bone int, point geom.Vec3) geom.Vec3 {
	for _, g := range s.Drawing.Groups {
		for _, c := range g.Copies {
			p := s.Drawing.Bones[int(c.FirstBone)+bone].Point(point)
			return c.At.Add(c.Ahead.Scale(p.Z).Sub(c.Ahead.Perp().Scale(p.X)).At(p.Y * c.Height))
		}
	}
	panic("nobody was drawn")
}

// soles returns the points under the ankles.
func (s *set) soles() (soles [2]geom.Vec3) {
	for i, foot := range s.model.Feet {
		soles[i] = s.drawn(foot, s.model.Bones[foot].Pivot.Flat().At(0))
	}
	return soles
}
