package skeleton

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/throng-crowd/throng/internal/character"
	"github.com/throng-crowd/throng/internal/geom"
)

// biped has a clip for each function, whose one frame gives a bone's transform relative to its parent.
func biped(clips ...func(bone int, pivot geom.Vec3) character.Matrix) *character.Model {
	m := &character.Model{Head: 1, Feet: [2]int{4, 7}, Bones: []character.Bone{{Parent: -1, Pivot: geom.Vec3{Y: 1}}, {Parent: 0, Pivot: geom.Vec3{Y: 1.5}}}}
	for _, x := range []float32{0.1, -0.1} {
		n := len(m.Bones)
		m.Bones = append(m.Bones, character.Bone{Parent: 0, Pivot: geom.Vec3{X: x, Y: 0.9}},
			character.Bone{Parent: n, Pivot: geom.Vec3{X: x, Y: 0.5}}, character.Bone{Parent: n + 1, Pivot: geom.Vec3{X: x, Y: 0.1}})
	}
	for _, local := range clips {
		var pose []character.Matrix
		for b, bone := range m.Bones {
			if pose = append(pose, local(b, bone.Pivot)); bone.Parent >= 0 {
				pose[b] = product(&pose[bone.Parent], &pose[b])
			}
		}
		m.Clips = append(m.Clips, character.Clip{Seconds: 1, Frames: 1, Matrices: pose})
	}
	return m
}

func atRest(int, geom.Vec3) character.Matrix { return identity }

func posed(m *character.Model, layers ...Layer) (*Skeleton, []character.Matrix) {
	s, pose := New(m), make([]character.Matrix, len(m.Bones))
	s.Blend(layers, pose)
	return s, pose
}

func TestOneClipComesOutAsItWentIn(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		number := func(low, high float32) float32 { return rapid.Float32Range(low, high).Draw(t, "number") }
		m := biped(func(_ int, pivot geom.Vec3) character.Matrix {
			turn := carry(about(geom.Vec3{X: number(-1, 1), Y: number(-1, 1), Z: 0.3}.Unit(), number(-4, 4)), pivot, geom.Vec3{Y: number(-1, 1)})
			mirror := rapid.SampledFrom([]float32{1, -1}).Draw(t, "mirror")
			return product(&turn, &character.Matrix{{mirror * number(0.7, 1.3)}, {0, number(0.7, 1.3)}, {0, 0, 1}})
		})
		_, pose := posed(m, Layer{Phase: number(-3, 3), Weight: 1})
		for b := range pose {
			if p := (geom.Vec3{X: 0.3, Y: 1, Z: -0.5}); pose[b].Point(p).Dist(m.Clips[0].Matrices[b].Point(p)) > 1e-3 {
				t.Fatalf("bone %d is %v, not %v", b, pose[b], m.Clips[0].Matrices[b])
			}
		}
	})
}

func TestALimbKeepsItsLengthHalfWayBetweenClips(t *testing.T) {
	kick := func(bone int, pivot geom.Vec3) character.Matrix {
		if bone != 2 {
			return identity
		}
		return carry(about(geom.Vec3{X: -1}, 0.9*math.Pi), pivot, pivot)
	}
	s, pose := posed(biped(atRest, kick), Layer{Clip: 0, Weight: 0.5}, Layer{Clip: 1, Weight: 0.5})
	if leg := s.Joint(pose, 4).Sub(s.Joint(pose, 2)); geom.Abs(leg.Len()-0.8) > 1e-3 || leg.Z < 0.75 {
		t.Errorf("the leg is %v", leg)
	}
}

func TestAFootRisesToAStepWithItsKneeForwardAndItsSoleLevel(t *testing.T) {
	s, pose := posed(biped(atRest), Layer{Weight: 1})
	s.Plant(pose, [2]float32{0.25, -0.25})
	hip, knee, ankle, toe := s.Joint(pose, 2), s.Joint(pose, 3), s.Joint(pose, 4), pose[4].Point(geom.Vec3{X: 0.1, Z: 0.2})
	if ankle.Dist(geom.Vec3{X: 0.1, Y: 0.35}) > 1e-3 || toe.Dist(geom.Vec3{X: 0.1, Y: 0.25, Z: 0.2}) > 1e-3 {
		t.Errorf("the ankle is at %v and the toe at %v", ankle, toe)
	}
	if knee.Z < 0.2 || geom.Abs(knee.Dist(hip)-0.4) > 1e-3 || geom.Abs(knee.Dist(ankle)-0.4) > 1e-3 {
		t.Errorf("the knee is at %v", knee)
	}
	if other := s.Joint(pose, 7); other.Dist(geom.Vec3{X: -0.1, Y: 0.1}) > 1e-3 {
		t.Errorf("a straight leg stretched to %v", other)
	}
}

func TestOnlyTheHeadLooks(t *testing.T) {
	s, pose := posed(biped(atRest), Layer{Weight: 1})
	s.Look(pose, math.Pi/2, math.Pi/6)
	if nose := pose[1].Direction(geom.Vec3{Z: 1}); nose.Dist(geom.Vec3{X: 0.866, Y: 0.5}) > 1e-3 || pose[0] != identity || pose[2] != identity {
		t.Errorf("the nose points along %v; the body is %v", nose, pose[0])
	}
}
