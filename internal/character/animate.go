package character

import (
	"maps"
	"math"
	"slices"

	"github.com/throng-crowd/throng/internal/geom"
)

// animate finds the clips, fits the model to stand on the origin, and samples each clip that has a name to play it by.
func (b *builder) animate(extra []string) error {
	motions, err := b.cast(extra)
	if err != nil {
		return err
	}
	if motions["idle"] == nil || motions["walk"] == nil && motions["run"] == nil {
		if err := b.improvise(motions); err != nil {
			return err
		}
	}
	for name, other := range map[string]string{"walk": "run", "run": "walk"} {
		if motions[name] == nil && motions[other] != nil {
			motions[name] = motions[other]
		}
	}
	s, err := b.stanceOf(motions["idle"])
	if err != nil {
		return err
	}
	b.named = map[string]int{}
	sampled := map[*motion]int{}
	for _, name := range slices.Concat(Standard, slices.Sorted(maps.Keys(motions))) {
		m := motions[name]
		if m == nil {
			continue
		}
		if _, done := sampled[m]; !done {
			sampled[m], b.Model.Clips = len(b.Model.Clips), append(b.Model.Clips, b.sample(s, m, m == motions["walk"]))
		}
		b.named[name] = sampled[m]
	}
	b.adopt(s)
	return nil
}

// cast returns the animation for each name that the file has one for.
func (b *builder) cast(extra []string) (map[string]*motion, error) {
	motions, read := map[string]*motion{}, map[int]*motion{}
	for _, name := range slices.Concat(Standard, slices.Sorted(maps.Keys(b.settings.Clips)), extra) {
		index := clipCalled(b.Outline.Clips, name)
		if own, mapped := b.settings.Clips[name]; mapped {
			index = clipCalled(b.Outline.Clips, own)
		} else if index < 0 {
			index = usualClip(b.Outline.Clips, name)
		}
		if index < 0 {
			continue
		}
		if read[index] == nil {
			var err error
			if read[index], err = b.motionOf(b.rig, index); err != nil {
				return nil, err
			}
		}
		motions[name] = read[index]
	}
	return motions, nil
}

// improvise stands in for an idle or a walk that no name revealed. The first clip that is a gait
// is the walk. The idle is the file's only clip, or else the walk held still, or else the rest pose.
func (b *builder) improvise(motions map[string]*motion) error {
	const mostTried = 8
	rest, _ := b.motionOf(b.rig, -1)
	s, err := b.stanceOf(rest)
	if err != nil {
		return err
	}
	walk, idle := motions["walk"], rest
	if walk == nil {
		walk = motions["run"]
	}
	for index := 0; walk == nil && index < min(mostTried, len(b.Outline.Clips)); index++ {
		m, err := b.motionOf(b.rig, index)
		if err != nil {
			return err
		}
		if g := s.gaitOf(m); len(g.steps) >= 2 && g.velocity.Z > geom.Abs(g.velocity.X) {
			walk, motions["walk"] = m, m
		} else if len(b.Outline.Clips) == 1 {
			idle = m
		}
	}
	if walk != nil {
		idle = walk.frozen(s.passing(walk))
	} else {
		b.file.Warnf(b.file.File.Place(), `none of its clips is a walk, so it glides; name one in "clips", as in {"walk": "Walking"}`)
	}
	if motions["idle"] == nil {
		motions["idle"] = idle
	}
	return nil
}

func (b *builder) sample(s *stance, m *motion, isWalk bool) Clip {
	const mostFrames = 20 * Rate
	clip := Clip{Name: m.name, Seconds: float32(m.seconds), Frames: int(max(1, min(mostFrames, math.Round(m.seconds*Rate))))}
	if clip.Frames == 1 {
		clip.Seconds = 1
	}
	poses, _ := s.onTheSpot(m, clip.Frames)
	clip.Matrices = slices.Concat(poses...)
	g := s.gaitOf(m)
	clip.Speed, clip.Steps = g.velocity.Len(), g.steps
	if isWalk && g.velocity.Z < clip.Speed/2 {
		b.file.Warnf(b.file.File.Place(), `its walk %q does not go the way it faces; set "facing": %q`, m.name, axisOf(g.velocity, b.settings.Facing))
	}
	return clip
}

// axisOf names the file's axis that is nearest to a direction in the model's space.
func axisOf(direction geom.Vec2, facing string) string {
	v := facings[facing].Inverse().Direction(widen(direction.At(0)))
	axis, along := "z", v.Z
	if math.Abs(v.X) > math.Abs(v.Z) {
		axis, along = "x", v.X
	}
	if along < 0 {
		return "-" + axis
	}
	return axis
}

// adopt moves the mesh and the bones into the model's space.
func (b *builder) adopt(s *stance) {
	b.Height = s.height
	for i, v := range b.whole.Vertices {
		b.whole.Vertices[i] = s.fitted(v)
	}
	for i := range b.Bones {
		b.Bones[i].Pivot = narrow(s.fit.Point(widen(b.Bones[i].Pivot)))
	}
}
