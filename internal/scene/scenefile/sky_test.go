package scenefile

import (
	"math"
	"strings"
	"testing"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/scene"
	"github.com/throng-crowd/throng/internal/scene/shape"
)

// globe returns a ball round the origin that faces inwards, from a latitude in eighths of a half turn up to its pole.
func globe(radius, height float64, from int) scene.Mesh {
	m := scene.Mesh{Name: "round"}
	for ring := from; ring <= 4; ring++ {
		for i := range uint32(16) {
			up, round := float64(ring)*math.Pi/8, float64(i)*math.Pi/8
			wide := radius * math.Cos(up)
			m.Positions = append(m.Positions, geom.Vec3{X: float32(wide * math.Cos(round)), Y: float32(height * math.Sin(up)), Z: float32(wide * math.Sin(round))})
			if a, b := uint32(ring-from)*16+i, uint32(ring-from)*16+(i+1)%16; ring < 4 {
				m.Indices = append(m.Indices, a, b, b+16, a, b+16, a+16)
			}
		}
	}
	return m
}

func TestASkyIsLeftOut(t *testing.T) {
	keep := scene.Settings{Flip: new(false), Scale: new(1.0), Markup: map[string]scene.Markup{"round": {Ignore: new(false)}}}
	for name, c := range map[string]struct {
		round    scene.Mesh
		settings scene.Settings
		want     bool
	}{
		"a dome":              {round: globe(400, 400, 0), want: true},
		"a flattened dome":    {round: globe(900, 200, 0), want: true},
		"a dome facing out":   {round: turned(globe(100, 100, 0)), want: true},
		"a ball":              {round: globe(3000, 3000, -4), want: true},
		"a box":               {round: turned(shape.Box(-250, -250, 250, 250, -250, 250)), want: true},
		"a dome that is kept": {round: globe(400, 400, 0), settings: keep},
		"a domed hall":        {round: turned(globe(30, 30, 0))},
		"a hangar":            {round: turned(shape.Box(-70, -70, 70, 70, 0, 60))},
		"a tower beside it":   {round: shape.Box(30, -60, 150, 60, 0, 120)},
	} {
		level := shape.Scene(append(blocks(3, 6, 2, 3), shape.Floor(-20, -20, 20, 20, 0), c.round)...)
		s, err := Load(saved(t, "a.glb", glb(t, level)), c.settings)
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		gone, told := s.Bounds().Size().Y < 4, strings.Contains(s.Warnings.Error(), "seems to be a sky")
		if gone != c.want || told != c.want || c.want && len(s.Warnings) > 1 {
			t.Errorf("%s: left out is %v; %v", name, gone, s.Warnings)
		}
	}
}

func TestATinyRoomIsNotAFlippedSolid(t *testing.T) {
	checkDiagnoses(t, func() *scene.Scene { return shape.Scene(turned(shape.Box(0, 0, 3, 2.5, 0, 2.4))) })
}
