package costume

import "github.com/throng-crowd/throng/internal/character"

// Gait is a clip for getting about.
type Gait struct {
	Clip   int
	Stride float32 // metres that one loop covers
	Speed  float32 // m/s, at the clip's own pace
	Start  float32 // the phase at which the left foot lands, by which two gaits keep in step
}

func gaitOf(m *character.Model, name string) Gait {
	g := Gait{Clip: m.Clip(name)}
	clip := &m.Clips[g.Clip]
	if g.Speed = clip.Speed; g.Speed <= 0 {
		g.Speed = 0.8 * m.Height // no foot pushes the ground back, so any ordinary pace will do
	}
	g.Stride = g.Speed * clip.Seconds
	if len(clip.Steps) > 0 {
		g.Start = clip.Steps[0]
	}
	if left := m.Feet[0]; left >= 0 {
		ahead := func(phase float32) float32 {
			pose := clip.Pose(int(phase*float32(clip.Frames)) % clip.Frames)
			return pose[left].Point(m.Bones[left].Pivot).Z
		}
		for _, step := range clip.Steps {
			if ahead(step) > ahead(g.Start) {
				g.Start = step
			}
		}
	}
	return g
}
