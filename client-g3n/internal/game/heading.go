package game

import (
	"math"

	"github.com/throng-crowd/throng/client-g3n/internal/link"
	"github.com/throng-crowd/throng/client-g3n/internal/view"
	"github.com/throng-crowd/throng/internal/avatar"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/scene"
)

// firstHeading returns which way to look from the start: as its marker was turned, or else
// where most people can be seen, so that nobody begins by facing a wall or a void.
func firstHeading(level *link.Level) (best float32) {
	const choices = 72
	start := level.Baked.Start.Pos
	for _, m := range level.Scene.Markers {
		if m.Kind == scene.StartMarker && m.Heading != 0 && m.At.Flat().Dist(start.Flat()) < 1 {
			return m.Heading
		}
	}
	seen := seenFrom(level, start.Add(geom.Vec3{Y: avatar.EyeHeight}))
	var most float32
	for i := range choices {
		heading, score := view.Turn(0, float32(i)*2*math.Pi/choices), float32(0)
		ahead := geom.Facing(heading)
		for _, way := range seen {
			score += max(way.Flat().Dot(ahead)-0.75, 0) // nothing at the edge of the screen
		}
		if score > most {
			best, most = heading, score
		}
	}
	return best
}

// seenFrom returns the directions of the spawn points at which someone would be in sight.
func seenFrom(level *link.Level, eye geom.Vec3) (ways []geom.Vec3) {
	const far = 60 // metres
	for _, point := range level.Baked.Points.Positions() {
		to := point.Add(geom.Vec3{Y: 1}).Sub(eye)
		if distance := to.Len(); distance < far && level.Cast(eye, to.Unit(), distance) == distance {
			ways = append(ways, to.Unit())
		}
	}
	return ways
}
