package character

import (
	"math"
	"slices"

	"github.com/qmuntal/gltf"

	"github.com/throng-crowd/throng/internal/scene/gltf/asset"
)

// motion is one of the file's animations, or its rest pose.
type motion struct {
	*rig
	name           string
	tracks         map[int][]track // by node
	start, seconds float64         // a still pose lasts no seconds
}

// motionOf reads an animation; −1 gives the rest pose.
func (o *Outline) motionOf(r *rig, index int) (*motion, error) {
	m := &motion{rig: r, tracks: map[int][]track{}}
	if index < 0 {
		return m, nil
	}
	m.name = o.Clips[index]
	first, last := math.Inf(1), math.Inf(-1)
	for _, channel := range r.Animations[index].Channels {
		if channel.Target.Node == nil || channel.Target.Path == gltf.TRSWeights {
			continue
		}
		t, err := m.track(channel, r.Animations[index].Samplers[channel.Sampler])
		if err != nil {
			return nil, err
		}
		m.tracks[t.node] = append(m.tracks[t.node], t)
		first, last = min(first, t.times[0]), max(last, t.times[len(t.times)-1])
	}
	if len(m.tracks) > 0 {
		m.start, m.seconds = first, last-first
	}
	return m, nil
}

func (m *motion) track(channel *gltf.AnimationChannel, sampler *gltf.AnimationSampler) (track, error) {
	t := track{node: *channel.Target.Node, path: channel.Target.Path, interpolation: sampler.Interpolation}
	times, err := m.Array(sampler.Input, 1, 1)
	if err != nil {
		return t, err
	}
	width, keys := 3, len(times.Values)
	if t.path == gltf.TRSRotation {
		width = 4
	}
	if t.interpolation == gltf.InterpolationCubicSpline {
		keys *= 3
	}
	if t.keys, err = m.Array(sampler.Output, width, keys); err != nil {
		return t, err
	}
	if t.times = times.Values; !times.Finite() || !t.keys.Finite() || !slices.IsSorted(t.times) {
		return t, m.Errorf("the keys of %s in the clip %q are out of order or not numbers; bake the clip, and export it again", m.NodeLabel(t.node), m.name)
	}
	return t, nil
}

// pose returns what each bone does to the bind pose at a fraction of the clip, in the file's space.
func (m *motion) pose(bones []Bone, fraction float64) []asset.Transform {
	pose := make([]asset.Transform, len(bones))
	for bone, node := range m.bones {
		if pose[bone] = m.local(node, m.start+fraction*m.seconds); bones[bone].Parent >= 0 {
			pose[bone] = pose[bones[bone].Parent].Times(pose[bone])
		}
	}
	for bone, node := range m.bones {
		pose[bone] = pose[bone].Times(m.bind[node].Inverse())
	}
	return pose
}

func (m *motion) local(node int, time float64) asset.Transform {
	if len(m.tracks[node]) == 0 {
		return m.Local(node)
	}
	n := m.Nodes[node]
	move, turn, scale := n.Translation, n.RotationOrDefault(), n.Scale
	for _, t := range m.tracks[node] {
		switch t.path {
		case gltf.TRSTranslation:
			t.sample(time, move[:])
		case gltf.TRSRotation:
			t.sample(time, turn[:])
		case gltf.TRSScale:
			t.sample(time, scale[:])
		}
	}
	return asset.Compose(move, turn, scale)
}

// frozen returns the pose at a fraction of the clip, held still.
func (m *motion) frozen(fraction float64) *motion {
	return &motion{rig: m.rig, name: m.name, tracks: m.tracks, start: m.start + fraction*m.seconds}
}

func matrixOf(t asset.Transform) Matrix {
	return Matrix{
		{float32(t.X.X), float32(t.Y.X), float32(t.Z.X), float32(t.At.X)},
		{float32(t.X.Y), float32(t.Y.Y), float32(t.Z.Y), float32(t.At.Y)},
		{float32(t.X.Z), float32(t.Y.Z), float32(t.Z.Z), float32(t.At.Z)},
	}
}
