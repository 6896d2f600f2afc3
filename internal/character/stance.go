package character

import (
	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/scene/gltf/asset"
)

// facings holds, for each value of [Settings.Facing], the turn that takes that axis to +Z.
var facings = map[string]asset.Transform{
	"":   asset.Identity,
	"z":  asset.Identity,
	"-z": {X: r3.Vec{X: -1}, Y: r3.Vec{Y: 1}, Z: r3.Vec{Z: -1}},
	"x":  {X: r3.Vec{Z: 1}, Y: r3.Vec{Y: 1}, Z: r3.Vec{X: -1}},
	"-x": {X: r3.Vec{Z: -1}, Y: r3.Vec{Y: 1}, Z: r3.Vec{X: 1}},
}

// stance is a body fitted to stand on the origin, and the points by which its clips are measured.
type stance struct {
	bones      []Bone
	fit, unfit asset.Transform // from the file's space to the model's, and back
	height     float32
	trunk      []Vertex    // a sample of the whole body, in the model's bind pose
	soles      [2][]Vertex // of the left and the right foot
	middle     geom.Vec2   // of the trunk, standing
}

// stanceOf measures the body as it stands at the start of a clip.
func (b *builder) stanceOf(standing *motion) (*stance, error) {
	const shortest, tallest, usual = 0.2, 5, 1.75
	s := &stance{bones: b.Bones, fit: asset.Identity, unfit: asset.Identity}
	pose, box := s.pose(standing, 0), geom.EmptyBox()
	for _, i := range b.body {
		box = box.With(b.whole.Vertices[i].posed(pose))
	}
	tall := box.Size().Y
	if !(tall > 1e-9 && box.Min.Len()+box.Max.Len() < 1e9) {
		return nil, b.file.Errorf("it stands %g units tall; check that it is upright, with Y up, and not scaled to nothing", tall)
	}
	if s.height = float32(b.settings.Height); !(s.height > 0) {
		if s.height = tall; tall < shortest || tall > tallest {
			s.height = usual
		}
	}
	// The modeller's own origin is kept if it lies between the feet.
	base := box.Centre().Flat().At(box.Min.Y)
	if base.Flat().Len() < tall/4 {
		base.X, base.Z = 0, 0
	}
	if geom.Abs(base.Y) < tall/200 {
		base.Y = 0
	}
	s.fit = asset.Transform{}.Plus(float64(s.height/tall), facings[b.settings.Facing])
	s.fit.At = s.fit.Direction(widen(base.Scale(-1)))
	s.unfit = s.fit.Inverse()
	s.pick(b, s.pose(standing, 0))
	return s, nil
}

func (s *stance) pick(b *builder, standing []Matrix) {
	const sample, ankle = 200, 0.06
	var all []Vertex
	var soles [2][]Vertex
	for _, i := range b.body {
		all = append(all, s.fitted(b.whole.Vertices[i]))
	}
	s.trunk = thinned(all, sample)
	s.middle = s.centre(standing)
	for _, v := range all {
		if v.posed(standing).Y < ankle*s.height {
			side := 0
			if v.posed(standing).X < s.middle.X {
				side = 1
			}
			soles[side] = append(soles[side], v)
		}
	}
	s.soles = [2][]Vertex{thinned(soles[0], sample), thinned(soles[1], sample)}
}

// thinned returns up to most of the items, evenly spread.
func thinned[T any](items []T, most int) []T {
	kept := make([]T, min(most, len(items)))
	for i := range kept {
		kept[i] = items[i*len(items)/len(kept)]
	}
	return kept
}

func (s *stance) fitted(v Vertex) Vertex {
	v.Position, v.Normal = narrow(s.fit.Point(widen(v.Position))), narrow(s.fit.Normal(widen(v.Normal)))
	return v
}

// pose returns the bones' matrices at a fraction of a clip, in the model's space.
func (s *stance) pose(m *motion, fraction float64) []Matrix {
	pose := make([]Matrix, len(s.bones))
	for bone, t := range m.pose(s.bones, fraction) {
		pose[bone] = matrixOf(s.fit.Times(t).Times(s.unfit))
	}
	return pose
}

func (s *stance) centre(pose []Matrix) (mean geom.Vec2) {
	for i := range s.trunk {
		mean = mean.Add(s.trunk[i].posed(pose).Flat().Scale(1 / float32(len(s.trunk))))
	}
	return mean
}

// onTheSpot samples a loop evenly, and takes out its root motion. Only the steady travel goes,
// so that the sway of the hips stays. It also returns the distance that a loop had covered.
func (s *stance) onTheSpot(m *motion, frames int) (poses [][]Matrix, travel geom.Vec2) {
	if travel = s.centre(s.pose(m, 1)).Sub(s.centre(s.pose(m, 0))); travel.Len() < s.height/20 {
		travel = geom.Vec2{}
	}
	astray := s.middle.Scale(-1)
	for frame := range frames {
		fraction := float32(frame) / float32(frames)
		pose := s.pose(m, float64(fraction))
		shift(pose, travel.Scale(-fraction))
		poses, astray = append(poses, pose), astray.Add(s.centre(pose).Scale(1/float32(frames)))
	}
	// A clip that was cut from a longer take plays wherever the take had got to.
	if travel != (geom.Vec2{}) || astray.Len() > s.height/2 {
		for _, pose := range poses {
			shift(pose, astray.Scale(-1))
		}
	}
	return poses, travel
}

func shift(pose []Matrix, by geom.Vec2) {
	for bone := range pose {
		pose[bone][0][3] += by.X
		pose[bone][2][3] += by.Z
	}
}
