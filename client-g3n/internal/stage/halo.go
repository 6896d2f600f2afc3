package stage

import (
	"github.com/throng-crowd/throng/client-g3n/internal/picture"
	"github.com/throng-crowd/throng/client-g3n/internal/sketch"
	"github.com/throng-crowd/throng/client-g3n/internal/view"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/lighting"
	"github.com/throng-crowd/throng/internal/scene"
)

const (
	haloRadius = 1.1  // metres
	haloRange  = 70   // metres from the eye
	housing    = 0.45 // metres round a lamp that its own lantern may fill
)

// lamp is a light of the level's own, which gets a halo.
type lamp struct {
	at, light geom.Vec3
	alpha     float32
}

func lampsOf(level *scene.Scene, light *lighting.Baked) (lamps []lamp) {
	// A halo shows against a dim sky, and hardly at all by day.
	alpha := min(max(0.85-0.5*picture.RGB(light.Zenith).Len(), 0.15), 0.7)
	for _, l := range level.Lights {
		if l.Kind != scene.SunLight && l.Intensity > 0 {
			lamps = append(lamps, lamp{l.At, picture.RGB(l.Color).Scale(2), alpha})
		}
	}
	return lamps
}

// Halos adds a glow round each lamp in view. One is wider than a wall is thick, so cast
// must find the lamp itself in sight.
func (s *Stage) Halos(camera view.Camera, cast view.Cast, into *sketch.Marks) {
	frustum := camera.Frustum()
	for _, l := range s.lamps {
		distance := l.at.Dist(camera.Eye)
		if distance > haloRange || !frustum.Sphere(l.at, haloRadius) {
			continue
		}
		// It stands in front of the lamp's own housing, and fades as the eye comes up to it.
		sight, fade := l.at.Sub(camera.Eye).Unit(), min(1, (distance-1)/3, (haloRange-distance)/20)
		if far := distance - housing; fade > 0 && cast(camera.Eye, sight, far) >= far {
			spot{at: l.at.Sub(sight.Scale(housing)), wide: haloRadius, high: haloRadius, light: l.light, alpha: l.alpha * fade}.draw(into, sight)
		}
	}
}
