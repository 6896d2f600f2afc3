package sound

import (
	"math"
	"slices"
	"testing"

	"github.com/throng-crowd/throng/client-g3n/internal/addon"
	"github.com/throng-crowd/throng/client-g3n/internal/people"
	"github.com/throng-crowd/throng/client-g3n/internal/view"
	"github.com/throng-crowd/throng/internal/geom"
)

var usual = Settings{Volume: 1, NPCs: 0.25}

// frameOf has the listener's ears at the origin, facing east, so that south (+Z) is to the right.
func frameOf(falls ...people.Footfall) *addon.Context {
	return &addon.Context{Camera: view.Camera{Pose: view.Towards(geom.Vec3{}, geom.Vec3{X: 1})}, Crowd: new(people.Crowd), Footfalls: falls}
}

func open(_, _ geom.Vec3, far float32) float32 { return far }

func fall(x, z float32, own bool) people.Footfall {
	return people.Footfall{At: geom.Vec3{X: x, Z: z}, Own: own, Height: adultTall}
}

// stepsOf returns what a frame sends to the device.
func stepsOf(s Settings, cast view.Cast, falls ...people.Footfall) (steps []step) {
	f := newFootsteps(s)
	f.hear(frameOf(falls...), cast)
	close(f.steps)
	for s := range f.steps {
		steps = append(steps, s)
	}
	return steps
}

func TestGains(t *testing.T) {
	running := fall(1, 0, true)
	running.Running = true
	wall := func(_, _ geom.Vec3, _ float32) float32 { return 1 }
	for _, c := range []struct {
		name     string
		settings Settings
		cast     view.Cast
		fall     people.Footfall
		want     float32
	}{
		{"the player", usual, open, fall(1, 0, true), 0.7},
		{"the player, running", usual, open, running, 1},
		{"an NPC", usual, open, fall(1, 0, false), 0.175},
		{"an NPC at the listener", usual, open, fall(0, 0, false), 0.175},
		{"an NPC at 8 m", usual, open, fall(0, 8, false), 0.04375},
		{"an NPC half faded", usual, open, fall(25, 0, false), 0.007},
		{"an NPC behind a wall", usual, wall, fall(4, 0, false), 0.02625},
		{"other settings", Settings{Volume: 0.5, NPCs: 0.8}, open, fall(1, 0, false), 0.28},
	} {
		if got := stepsOf(c.settings, c.cast, c.fall); len(got) != 1 || geom.Abs(got[0].gain-c.want) > 1e-6 || !(got[0].from.Len() < 1.001) {
			t.Errorf("%s: got %+v, want a gain of %g", c.name, got, c.want)
		}
	}
	if got := append(stepsOf(usual, open, fall(30, 0, true)), stepsOf(Settings{Volume: 1}, open, fall(1, 0, false))...); len(got) > 0 {
		t.Errorf("steps that cannot be heard take voices: %+v", got)
	}
}

func TestACrowdDoesNotDrownThePlayer(t *testing.T) {
	var falls []people.Footfall
	for i := range 3000 {
		falls = append(falls, fall(29-float32(i)/120, 0, false))
	}
	got := stepsOf(usual, open, append(falls, fall(1, 0, true))...)
	if len(got) != mostAtOnce || got[0].gain != walkGain || got[mostAtOnce-1].gain < 0.08 {
		t.Errorf("want the player and the nearest, got %+v", got)
	}
}

func TestTakesAreEquallyLoudDistinctAndUnclipped(t *testing.T) {
	all := samples()
	for i, pcm := range all {
		var power float64
		for _, x := range pcm {
			power += math.Pow(float64(x)/math.MaxInt16, 2) / float64(len(pcm))
		}
		peak, end := max(slices.Max(pcm), -slices.Min(pcm)), pcm[len(pcm)-1]
		if math.Abs(math.Sqrt(power)/loudness-1) > 0.01 || peak > 30000 || pcm[0] != 0 || max(end, -end) > 40 {
			t.Errorf("take %d has a loudness of %g, peaks at %d, and runs from %d to %d", i, math.Sqrt(power), peak, pcm[0], end)
		}
		if i > 0 && slices.Equal(pcm, all[i-1]) {
			t.Errorf("take %d repeats the one before", i)
		}
	}
}
