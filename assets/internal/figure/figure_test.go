package figure

import (
	"strings"
	"testing"

	"github.com/throng-crowd/throng/internal/geom"
)

// moved returns where a point that is fixed to a bone lies in the pose.
func (p *pose) moved(b bone, at vec) vec {
	at = p.pivot(b).Add(p.turns[b].of(at.Sub(p.pivot(b))))
	if b == hips {
		return at.Add(p.shift)
	}
	return p.moved(skeleton[b].parent, at)
}

// soles returns the corners under both shoes.
func (p *pose) soles(m *model) (points []vec) {
	for _, v := range m.part("shoes").vertices {
		if v.at.Y == 0 {
			points = append(points, p.moved(v.skin.bone, v.at))
		}
	}
	return points
}

func TestFeetNeitherSlideNorSink(t *testing.T) {
	const millimetre = 0.001
	for _, f := range All {
		m := f.model()
		speeds := map[string]float32{"walk": f.walk.speed, "run": f.run.speed}
		for _, c := range f.clips() {
			ground := vec{Z: -speeds[c.name] / frameRate} // its way in a frame
			planted := 0
			for frame := range c.frames {
				now, next := c.at(float32(frame)/float32(c.frames)).soles(m), c.at(float32(frame+1)/float32(c.frames)).soles(m)
				down := false
				for i := range now {
					if now[i].Y < -millimetre {
						t.Fatalf("%s %s, frame %d: a sole is %.4f m under the ground", f.Name, c.name, frame, -now[i].Y)
					}
					if now[i].Y > millimetre || next[i].Y > millimetre {
						continue
					}
					down = true
					if slip := next[i].Dist(now[i].Add(ground)); slip > millimetre {
						t.Fatalf("%s %s, frame %d: a sole slides %.4f m", f.Name, c.name, frame, slip)
					}
				}
				if down {
					planted++
				}
			}
			want := c.frames
			switch {
			case c.name == "run":
				want = c.frames / 2
			case c.name == "sit" && f.Name == "child":
				want = 0
			}
			if planted < want {
				t.Errorf("%s %s: a foot is down in %d frames of %d; want %d", f.Name, c.name, planted, c.frames, want)
			}
		}
	}
}

func TestClipsLoopWithoutAJerk(t *testing.T) {
	for _, f := range All {
		for _, c := range f.clips() {
			first, last := c.at(0), c.at(1-1e-4)
			for b := range boneCount {
				tip := f.pivot(b).Add(xyz(0.1, 0.1, 0.1))
				if gap := first.moved(b, tip).Dist(last.moved(b, tip)); !(gap < 0.002) {
					t.Errorf("%s %s: %s jumps %.3f m at the end of the loop", f.Name, c.name, skeleton[b].name, gap)
				}
			}
		}
	}
}

func TestSittersRestOnTheSeat(t *testing.T) {
	for _, f := range All {
		p, lowest := f.sit(0), float32(1)
		for _, v := range f.model().part("trousers").vertices {
			if at := p.moved(v.skin.bone, v.at); geom.Abs(at.Z) < 0.2 {
				lowest = min(lowest, at.Y)
			}
		}
		if geom.Abs(lowest-SeatHeight) > 0.04 {
			t.Errorf("%s sits at %.3f m, on a seat at %v m", f.Name, lowest, SeatHeight)
		}
	}
}

func TestEveryPartHasAColourAndNormals(t *testing.T) {
	for _, f := range All {
		for _, p := range f.model().parts {
			if name, _, _ := strings.Cut(p.material, "#"); colors[name] == 0 {
				t.Errorf("%s: %s has no colour", f.Name, p.material)
			}
			for _, v := range p.vertices {
				if !(geom.Abs(v.normal.Len()-1) < 1e-4) {
					t.Errorf("%s: %s has the normal %v at %v", f.Name, p.material, v.normal, v.at)
				}
			}
		}
	}
}
