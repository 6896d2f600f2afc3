package spawn_test

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/spawn"
)

// wall stands across the view at z = −10, from far to the west up to x = east.
type wall struct{ east, height float64 }

func (w wall) Blocked(from, to r3.Vec) bool {
	t := (-10 - from.Z) / (to.Z - from.Z)
	at := r3.Add(from, r3.Scale(t, r3.Sub(to, from)))
	return t > 0 && t < 1 && at.X < w.east && at.Y < w.height
}

var north = spawn.Viewer{Key: 1, Eye: r3.Vec{Y: 1.6}, Look: r3.Vec{Z: -1}, FOV: math.Pi / 2}

func TestWhatALookoutSees(t *testing.T) {
	for name, c := range map[string]struct {
		wall wall
		feet r3.Vec
		want bool
	}{
		"ahead":                    {wall{}, r3.Vec{Z: -59}, true},
		"beyond the distance":      {wall{}, r3.Vec{Z: -63}, false},
		"in the margin":            {wall{}, r3.Vec{X: 30, Z: -8}, true},
		"beyond the margin":        {wall{}, r3.Vec{X: 30}, false},
		"close behind":             {wall{}, r3.Vec{Z: 4}, true},
		"behind a wall":            {wall{9, 3}, r3.Vec{Z: -20}, false},
		"a head over a wall":       {wall{9, 1.7}, r3.Vec{Z: -20}, true},
		"a shoulder past a corner": {wall{0.15, 3}, r3.Vec{Z: -20}, true},
	} {
		l := spawn.NewLookout(spawn.DefaultSight(), c.wall)
		if l.Track(tick, []spawn.Viewer{north}); l.Sees(c.feet) != c.want {
			t.Errorf("%s: seen is %v", name, !c.want)
		}
	}
}

func TestALookoutExpectsAViewerToKeepTurningAndMoving(t *testing.T) {
	turning, moving := north, north
	turning.Look, moving.Eye.X = r3.Vec{X: 0.2, Z: -1}, 0.3
	for name, c := range map[string]struct {
		next spawn.Viewer
		feet r3.Vec
	}{"turning": {turning, r3.Vec{X: 20, Z: 10}}, "moving": {moving, r3.Vec{X: -1.5, Z: -20}}} {
		l := spawn.NewLookout(spawn.DefaultSight(), wall{0, 3})
		l.Track(tick, []spawn.Viewer{north})
		if l.Track(tick, []spawn.Viewer{c.next}); !l.Sees(c.feet) {
			t.Errorf("%s: what is about to come into view is not seen", name)
		}
		for range 100 {
			l.Track(tick, []spawn.Viewer{c.next})
		}
		if l.Sees(c.feet) {
			t.Errorf("%s: it is seen long after the viewer stopped", name)
		}
	}
}

func TestALookoutPassesOverNumbersThatAreNone(t *testing.T) {
	l, nan := spawn.NewLookout(spawn.DefaultSight(), wall{}), math.NaN()
	l.Track(tick, []spawn.Viewer{north})
	l.Track(tick, []spawn.Viewer{{Key: 2, Eye: r3.Vec{X: nan}}, {Key: 1, Eye: north.Eye, Look: r3.Vec{X: nan}, FOV: nan}})
	if !l.Sees(r3.Vec{Z: -20}) || l.Sees(r3.Vec{Z: 20}) {
		t.Error("the viewer should keep their last direction")
	}
}

// fence is a wall at z = −10 with one upright slit, from x = west to east.
type fence struct{ west, east float64 }

func (f fence) Blocked(from, to r3.Vec) bool {
	x := from.X + (to.X-from.X)*(-10-from.Z)/(to.Z-from.Z)
	return x < f.west || x > f.east
}

func TestALookoutSeesThroughASlitOfOneCentimetre(t *testing.T) {
	for west := -0.12; west < 0.12; west += 0.003 {
		l := spawn.NewLookout(spawn.DefaultSight(), fence{west, west + 0.01})
		if l.Track(tick, []spawn.Viewer{north}); !l.Sees(r3.Vec{Z: -20}) {
			t.Errorf("someone behind a slit at x = %.3f is not seen", west)
		}
	}
}
