// Package sound plays the crowd's footsteps from where they fall.
//
// [Footsteps] observes the game: it decides which footfalls are heard and how loudly. The device
// has a goroutine of its own, so a frame never waits for it, and without one nothing else changes.
package sound

import (
	"cmp"
	"slices"

	"github.com/throng-crowd/throng/client-g3n/internal/addon"
	"github.com/throng-crowd/throng/client-g3n/internal/people"
	"github.com/throng-crowd/throng/client-g3n/internal/view"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/rng"
)

const (
	fullWithin = 2    // metres; it takes in the player's own feet
	fadeFrom   = 20   // metres
	earshot    = 30   // metres
	walkGain   = 0.7  // of a running step
	behindWall = 0.3  // the share that gets round a wall or through a floor
	kneeHeight = 0.5  // metres above a footfall, from where a kerb does not count as a wall
	adultTall  = 1.75 // metres; such a person's steps play at their own pitch
	mostAtOnce = 12   // steps that begin in one frame; more would be noise
)

// Settings are volumes, from 0 to 1.
type Settings struct {
	Volume float32 // of a player's steps
	NPCs   float32 // of an NPC's, as a share of that
}

// step is one sound to play.
type step struct {
	from        geom.Vec3 // a unit vector from the listener: right, up and behind
	gain, pitch float32
	sample      int
}

// Footsteps is an [addon.Observer] that plays footfalls.
type Footsteps struct {
	settings Settings
	luck     rng.Stream
	heard    []heard
	steps    chan step
	closed   chan struct{}
}

// heard is a footfall within earshot.
type heard struct {
	people.Footfall
	gain float32
}

// Open starts on the default device, if there is one.
func Open(s Settings) *Footsteps {
	f := newFootsteps(s)
	quieten()
	go func() {
		defer close(f.closed)
		play(f.steps)
	}()
	return f
}

func newFootsteps(s Settings) *Footsteps {
	return &Footsteps{settings: s, luck: rng.New(rng.Key("footsteps")), steps: make(chan step, 2*mostAtOnce), closed: make(chan struct{})}
}

// Close lets go of the device.
func (f *Footsteps) Close() {
	close(f.steps)
	<-f.closed
}

// Frame plays the loudest of the frame's footfalls.
func (f *Footsteps) Frame(ctx *addon.Context) { f.hear(ctx, ctx.Level.Cast) }

func (f *Footsteps) hear(ctx *addon.Context, cast view.Cast) {
	f.heard = f.heard[:0]
	for _, fall := range ctx.Footfalls {
		if gain := f.volume(ctx, fall) * carried(fall.At.Dist(ctx.Camera.Eye)); gain > 0 {
			f.heard = append(f.heard, heard{fall, gain})
		}
	}
	slices.SortStableFunc(f.heard, func(a, b heard) int { return cmp.Compare(b.gain, a.gain) })
	for _, h := range f.heard[:min(len(f.heard), mostAtOnce)] {
		select {
		case f.steps <- f.step(ctx.Camera, cast, h):
		default: // the device is missing or behind, and a late step is worse than none
		}
	}
}

// volume returns a footfall's gain before distance.
func (f *Footsteps) volume(ctx *addon.Context, fall people.Footfall) float32 {
	gain := f.settings.Volume
	if who := ctx.Crowd.Find(fall.ID); !fall.Own && (who == nil || !who.Player) {
		gain *= f.settings.NPCs
	}
	if !fall.Running {
		gain *= walkGain
	}
	return gain
}

// carried returns the share of a sound's pressure that is left after so many metres.
func carried(distance float32) float32 {
	fade := min(max((earshot-distance)/(earshot-fadeFrom), 0), 1)
	return fade * fullWithin / max(distance, fullWithin)
}

func (f *Footsteps) step(listener view.Camera, cast view.Cast, h heard) step {
	eye := listener.Eye
	if way := h.At.Add(geom.Vec3{Y: kneeHeight}).Sub(eye); way.Len() > fullWithin && cast(eye, way.Unit(), way.Len()) < way.Len() {
		h.gain *= behindWall
	}
	right, up, forward := listener.Axes()
	way := h.At.Sub(eye).Unit()
	s := step{
		from: geom.Vec3{X: way.Dot(right), Y: way.Dot(up), Z: -way.Dot(forward)},
		gain: h.gain, pitch: min(max(geom.Sqrt(adultTall/max(h.Height, 0.1)), 0.6), 1.6), sample: f.luck.IntN(takes),
	}
	if h.Running {
		s.sample += takes
	}
	return s
}
