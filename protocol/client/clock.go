package client

import (
	"math"
	"time"

	"github.com/throng-crowd/throng/protocol"
)

const (
	leastDelay = 2.0 // ticks of real time behind the deltas: one to reach the next, and one to spare
	mostDelay  = 30.0
	mostSlew   = 0.25 // the share by which the clock may run fast or slow to get into step
	slewTime   = 1.0  // seconds in which it would make up an error at the rate that it starts with
	lostAfter  = 20.0 // ticks of real time out of step, beyond which it jumps forward or waits
	smoothing  = 0.05 // the weight of one delta in the estimates
)

// clock gives the tick to draw. It estimates which tick is arriving at each moment, and how
// unevenly, and runs smoothly behind that. It never goes back.
type clock struct {
	tickSeconds float64
	pace        protocol.Pace

	at       time.Time // the moment that these are of:
	arriving float64
	shown    float64
	jitter   float64 // the mean distance of arrivals from the estimate, in ticks
	last     float64 // the last delta's tick
	started  bool
}

func newClock(w *protocol.Welcome, now time.Time) clock {
	tick := float64(w.Tick)
	return clock{tickSeconds: w.TickSeconds, pace: protocol.Pace{Speed: 1}, at: now, arriving: tick, shown: tick, last: tick}
}

// scale is how many ticks a delta spans: a fast world sends no more deltas than one in real time.
func (c *clock) scale() float64 { return max(1, c.pace.Speed) }

func (c *clock) now(now time.Time) float64 {
	seconds := max(0, now.Sub(c.at).Seconds())
	c.at = now
	if !c.started {
		return c.shown
	}
	ticks := seconds * c.pace.Speed / c.tickSeconds
	if c.pace.Paused {
		c.shown = max(c.shown, min(c.last, c.shown+ticks))
		return c.shown
	}
	// Without deltas there is nothing to draw, so time stops where people stop coasting.
	c.arriving = min(c.arriving+ticks, c.last+lostAfter*c.scale())
	target := c.arriving - min(leastDelay*c.scale()+2*c.jitter, mostDelay)
	behind := target - (c.shown + ticks)
	if behind > lostAfter*c.scale() {
		c.shown = target
		return c.shown
	}
	most := mostSlew * ticks
	c.shown = max(c.shown, min(c.shown+ticks+min(max(behind*min(1, seconds/slewTime), -most), most), c.arriving))
	return c.shown
}

func (c *clock) arrived(tick uint32, now time.Time) {
	c.now(now)
	c.last = float64(tick)
	early := c.last - c.arriving
	switch {
	case !c.started:
		c.started, c.arriving, c.shown = true, c.last, c.last
	case c.pace.Paused || math.Abs(early) > lostAfter*c.scale():
		c.arriving = c.last
	default:
		c.arriving += smoothing * early
		c.jitter += smoothing * (math.Abs(early) - c.jitter)
	}
}

func (c *clock) setPace(pace protocol.Pace, now time.Time) {
	c.now(now)
	c.pace, c.arriving = pace, c.last
}
