package client

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/throng-crowd/throng/protocol"
)

const frame = 10 * time.Millisecond

// viewer runs a clock against a server whose deltas each come up to jitter late, in order.
type viewer struct {
	clock
	time, sent, lands time.Time
	tick              float64
	jitter            time.Duration
	random            *rand.Rand
}

func newViewer(jitter time.Duration) *viewer {
	start := time.Unix(0, 0)
	return &viewer{
		clock: newClock(&protocol.Welcome{TickSeconds: 0.05}, start), time: start, sent: start, lands: start,
		jitter: jitter, random: rand.New(rand.NewPCG(1, 2)),
	}
}

// draw returns the tick of the next frame.
func (v *viewer) draw() float64 {
	for v.time = v.time.Add(frame); !v.lands.After(v.time); {
		if !v.pace.Paused {
			v.tick += v.scale()
			v.arrived(uint32(v.tick), v.time)
		}
		v.sent = v.sent.Add(time.Duration(0.05 / min(1, v.pace.Speed) * float64(time.Second)))
		v.lands = v.sent.Add(time.Duration(v.random.Float64() * float64(v.jitter)))
	}
	return v.now(v.time)
}

func TestTheClockRunsEvenlyBehindUnevenDeltas(t *testing.T) {
	for _, speed := range []float64{1, 0.25, 4, 16} {
		v := newViewer(80 * time.Millisecond)
		v.setPace(protocol.Pace{Speed: speed}, v.time)
		last := 0.0
		for range 1000 {
			last = v.draw()
		}
		for range 3000 {
			shown := v.draw()
			if rate := (shown - last) * 0.05 / frame.Seconds() / speed; rate < 0.9 || rate > 1.1 {
				t.Fatalf("at speed %v a frame runs at %.2f of the pace", speed, rate)
			}
			if behind := (v.last - shown) / v.scale(); behind < 0 || behind > 5 {
				t.Fatalf("at speed %v it is %.1f deltas behind", speed, behind)
			}
			last = shown
		}
	}
}

func TestAPauseEndsOnTheLastDelta(t *testing.T) {
	v := newViewer(0)
	for range 300 {
		v.draw()
	}
	v.setPace(protocol.Pace{Speed: 1, Paused: true}, v.time)
	for range 300 {
		v.draw()
	}
	last := v.draw()
	if last != v.last {
		t.Fatalf("it shows tick %v of %v", last, v.last)
	}
	v.setPace(protocol.Pace{Speed: 1}, v.time)
	for range 300 {
		shown := v.draw()
		if shown < last || shown > last+0.3 {
			t.Fatalf("going on, it jumps from %v to %v", last, shown)
		}
		last = shown
	}
}

func TestTheClockRecoversFromAStall(t *testing.T) {
	for _, stall := range []time.Duration{400 * time.Millisecond, 900 * time.Millisecond, 5 * time.Second} {
		v, last := newViewer(0), 1.0
		for i := range 1500 {
			if i == 300 {
				// The server stops, and goes on from the same tick.
				v.sent, v.lands = v.sent.Add(stall), v.lands.Add(stall)
			}
			shown := v.draw()
			if shown < last || shown > last+0.3 {
				t.Fatalf("after a stall of %v it jumps from %v to %v", stall, last, shown)
			}
			last = shown
		}
		if behind := v.last - last; behind < 0.5 || behind > 3 {
			t.Errorf("long after a stall of %v it is %.1f ticks behind", stall, behind)
		}
	}
}
