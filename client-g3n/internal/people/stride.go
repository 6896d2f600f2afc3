package people

import (
	"github.com/throng-crowd/throng/client-g3n/internal/costume"
	"github.com/throng-crowd/throng/client-g3n/internal/view"
	"github.com/throng-crowd/throng/internal/geom"
)

const (
	gaitLag   = 0.1  // seconds
	fullSteps = 0.7  // the share of the walk's own speed from which steps have their whole length
	leastStep = 0.15 // the share of that length below which the legs stop hurrying to keep up
	// People break into a run at about this many m/s, times the root of their height in metres:
	// a Froude number of a half.
	breakIntoRun = 1.6
)

// stride is the work of the legs. It goes by the ground covered, not by time, so that feet do not slide.
type stride struct {
	phase   float32 // loops; the left foot lands at each whole one, the right half-way
	moving  float32 // the gaits' weight against idling
	running float32 // the run's against the walk
	runs    bool
}

// choose goes a share of the way to the weights for a speed, in the model's own metres a second.
func (s *stride) choose(c *costume.Costume, speed, share float32) {
	s.moving += (min(speed/(fullSteps*c.Walk.Speed), 1) - s.moving) * share
	// Short legs would have to scurry at a walk, and so run sooner.
	limit := min(breakIntoRun*geom.Sqrt(c.Model.Height), 2.2*c.Walk.Speed)
	// A blend of the two has its feet down at neither's times, so it is only passed through.
	if speed > 1.05*limit || speed < 0.95*limit {
		s.runs = speed > limit
	}
	if s.runs {
		s.running += (1 - s.running) * share
	} else {
		s.running -= s.running * share
	}
}

func (s *stride) advance(c *costume.Costume, walked, speed, dt float32) {
	s.choose(c, speed, view.Ease(dt, gaitLag))
	length := c.Walk.Stride + (c.Run.Stride-c.Walk.Stride)*s.running
	// Blended with idling, the legs swing less, and each step covers less.
	s.phase += walked / (length * max(s.moving, leastStep))
}
