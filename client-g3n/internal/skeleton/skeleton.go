// Package skeleton poses one character: it blends clips, turns the head, and bends the legs to the ground.
//
// Start from [Skeleton.Blend], and then change its result with [Skeleton.Look] and [Skeleton.Plant].
// Everything is in the model's own space: it stands on the origin and looks along +Z.
package skeleton

import (
	"math"

	"github.com/throng-crowd/throng/internal/character"
	"github.com/throng-crowd/throng/internal/geom"
)

// Skeleton is a model's clips in a form that blends. It never changes.
type Skeleton struct {
	model *character.Model
	clips [][]joint // each by frame, then by bone
	legs  []leg     // none or two
}

// joint is how a bone moves relative to its parent. Blending whole matrices would
// shorten a limb that is half-way between two poses; blending these swings it.
type joint struct {
	turn  quaternion
	rest  character.Matrix // what is left of the transform once turn is taken out: its scale
	pivot geom.Vec3        // where the bone's pivot goes
}

// New prepares a model's skeleton.
func New(m *character.Model) *Skeleton {
	s := &Skeleton{model: m, legs: legsOf(m)}
	for i := range m.Clips {
		var joints []joint
		for frame := range m.Clips[i].Frames {
			pose := m.Clips[i].Pose(frame)
			for b, bone := range m.Bones {
				joints = append(joints, jointOf(bone, pose[b], pose))
			}
		}
		s.clips = append(s.clips, joints)
	}
	return s
}

func jointOf(bone character.Bone, local character.Matrix, pose []character.Matrix) joint {
	if bone.Parent >= 0 {
		back := inverse(&pose[bone.Parent])
		local = product(&back, &local)
	}
	j := joint{turn: rotationOf(&local), pivot: local.Point(bone.Pivot)}
	back := quaternion{j.turn.v, -j.turn.w}.matrix()
	local[0][3], local[1][3], local[2][3] = 0, 0, 0
	j.rest = product(&back, &local)
	return j
}

func (j *joint) add(other *joint, share float32) {
	j.turn, j.pivot = j.turn.plus(other.turn, share), j.pivot.Add(other.pivot.Scale(share))
	for row := range j.rest {
		for col := range 3 {
			j.rest[row][col] += other.rest[row][col] * share
		}
	}
}

// Layer is one clip's part in a pose.
type Layer struct {
	Clip   int
	Phase  float32 // loops played; it may be negative
	Weight float32
}

// Frame returns the frame at or before the layer's phase, and how far it is towards the next.
func (l Layer) Frame(m *character.Model) (frame int, onwards float32) {
	frames := m.Clips[l.Clip].Frames
	at := (l.Phase - float32(geom.Floor(l.Phase))) * float32(frames)
	frame = min(max(int(at), 0), frames-1)
	return frame, at - float32(frame)
}

// Blend fills a pose, which has a matrix for each bone, from layers whose weights sum to one.
func (s *Skeleton) Blend(layers []Layer, pose []character.Matrix) {
	bones := len(s.model.Bones)
	for b, bone := range s.model.Bones {
		var sum joint
		for _, l := range layers {
			joints := s.clips[l.Clip]
			frame, onwards := l.Frame(s.model)
			sum.add(&joints[frame*bones+b], l.Weight*(1-onwards))
			sum.add(&joints[((frame+1)*bones+b)%len(joints)], l.Weight*onwards)
		}
		local := sum.turn.matrix()
		local = product(&local, &sum.rest)
		shift(&local, sum.pivot.Sub(local.Direction(bone.Pivot)))
		if bone.Parent >= 0 {
			local = product(&pose[bone.Parent], &local)
		}
		pose[b] = local
	}
}

// Joint returns where a bone's pivot is in a pose.
func (s *Skeleton) Joint(pose []character.Matrix, bone int) geom.Vec3 {
	return pose[bone].Point(s.model.Bones[bone].Pivot)
}

// Look turns the head to its left and up, by angles in radians. A model with no head is left as it is.
func (s *Skeleton) Look(pose []character.Matrix, left, up float32) {
	head := s.model.Head
	if head < 0 || left == 0 && up == 0 {
		return
	}
	neck := s.Joint(pose, head)
	s.move(pose, head, carry(about(geom.Vec3{Y: 1}, left).after(about(geom.Vec3{X: -1}, up)), neck, neck))
}

// Tip lays the body a share of the way onto its back, with its middle over the origin and its head towards −Z.
// The slope is the radians by which the ground rises towards the head.
func (s *Skeleton) Tip(pose []character.Matrix, share, slope float32) {
	const depth = 0.07 // from the spine to the back, as a share of the height
	half, angle := s.model.Height/2, share*math.Pi/2
	sin, cos := math.Sincos(float64(angle))
	lowered := geom.Vec3{Y: half*float32(cos) + depth*s.model.Height*float32(sin)}
	by := carry(about(geom.Vec3{X: -1}, angle-share*slope), geom.Vec3{Y: half}, lowered)
	for b := range pose {
		pose[b] = product(&by, &pose[b])
	}
}

// move applies a transform to a bone and to all that hangs from it.
func (s *Skeleton) move(pose []character.Matrix, root int, by character.Matrix) {
	for b := root; b < len(pose); b++ {
		above := b
		for above > root {
			above = s.model.Bones[above].Parent
		}
		if above == root {
			pose[b] = product(&by, &pose[b])
		}
	}
}
