package people

import (
	"testing"

	"github.com/throng-crowd/throng/internal/character"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/scene/shape"
	"github.com/throng-crowd/throng/protocol"
)

func (s *set) feeling(id uint32, mood, clip string) protocol.Pose {
	pose := s.at(id, geom.Vec3{})
	pose.Mood, pose.Clip = mood, clip
	return pose
}

func (s *set) head() geom.Vec3 { return s.drawn(s.model.Head, s.model.Bones[s.model.Head].Pivot) }

func TestTheFallenLieDown(t *testing.T) {
	s := newSet(t, bundled("adult"), character.Settings{})
	for _, c := range []struct {
		mood, clip string
		lies       bool
	}{{Fallen, "sit", true}, {"", "move", false}, {Fallen, "move", true}, {Fallen, "wave", false}, {"", "lie", true}, {"anxious", "sit", false}} {
		for range 60 {
			s.film(s.feeling(1, c.mood, c.clip))
		}
		head, heel := s.head(), s.soles()[0]
		if lies := head.Y > 0 && head.Y < 0.3 && heel.Y < 0.3 && head.Dist(heel) > 1.2; lies != c.lies {
			t.Errorf("with the mood %q and the clip %q the head is at %v and a heel at %v", c.mood, c.clip, head, heel)
		}
	}

	s.film(s.feeling(3, Fallen, "sit"))
	if s.head().Y > 0.3 {
		t.Errorf("someone who fell out of view is seen to fall: the head is at %v", s.head())
	}
	s.Draw(Viewer{Camera: cameraAt(geom.Vec3{X: 80, Y: 2}, geom.Vec3{}), Detail: Fine}, &s.Drawing)
	far := s.Drawing.Groups[len(s.Drawing.Groups)-1]
	if head := s.costume.Frames[int(far.Copies[0].FirstBone)+s.model.Head].Point(s.model.Bones[s.model.Head].Pivot); far.Posed || head.Y > 0.3 {
		t.Errorf("from afar the head is at %v", head)
	}
}

func TestTheFallenLieClearOfWalls(t *testing.T) {
	wall := shape.Box(-5, -1, 5, -0.3, 0, 3)
	s := newSet(t, bundled("adult"), character.Settings{}, shape.Floor(-9, -9, 9, 9, 0), wall)
	s.film(s.feeling(1, Fallen, "sit"))
	if head, heel := s.head(), s.soles()[0]; min(head.Z, heel.Z) < -0.3 {
		t.Errorf("the head is at %v and a heel at %v", head, heel)
	}
}
