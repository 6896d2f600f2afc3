package stage

import (
	"testing"

	"github.com/throng-crowd/throng/client-g3n/internal/sketch"
	"github.com/throng-crowd/throng/client-g3n/internal/view"
	"github.com/throng-crowd/throng/internal/geom"
)

func TestAHaloShowsThroughItsLanternButNotThroughARoof(t *testing.T) {
	s := Stage{lamps: []lamp{{light: geom.Vec3{Y: 1}, alpha: 0.5}}}
	camera := view.Camera{Pose: view.Towards(geom.Vec3{Z: 10}, geom.Vec3{}), FOV: view.DefaultFOV, Far: 100, Width: 640, Height: 480}
	for obstacle, want := range map[float32]bool{99: true, 9.7: true, 9.3: false} {
		var marks sketch.Marks
		s.Halos(camera, func(_, _ geom.Vec3, far float32) float32 { return min(far, obstacle) }, &marks)
		if drawn := len(marks.Triangles) > 0; drawn != want {
			t.Errorf("with a face %g m from the eye, drawn is %v", obstacle, drawn)
		}
	}
}
