package study

import (
	"cmp"

	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/world"
)

// Limit returns the seconds that a run of a world may last unless it is told otherwise: ten minutes, or a day of its clock if it has a timetable.
func Limit(w *world.World) float64 {
	for _, p := range w.Populations {
		if p.Kind == "timetable" {
			return config.Day.Seconds() / cmp.Or(w.Clock.Rate, 1)
		}
	}
	return 600
}
