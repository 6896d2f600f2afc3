package gateway

import (
	"fmt"
	"time"
)

const (
	freeFlight = 16      // deltas that may be unacknowledged at the full rate: a round trip of 0.8 s
	maxFlight  = 32      // unacknowledged deltas at which no more are sent
	maxUnsent  = 1 << 20 // bytes waiting for the socket at which no more are sent, whatever is acknowledged
)

// flow paces a client's deltas by its acknowledgements. A socket says nothing of lag: it swallows megabytes.
type flow struct {
	sent, acked uint32
	held        uint32    // chances to send that have been passed over since the last delta
	stopped     time.Time // when deltas stopped altogether; zero while they flow
}

func (f *flow) acknowledge(n uint32) error {
	if n > f.sent {
		return fmt.Errorf("delta %d is acknowledged, but only %d were sent", n, f.sent)
	}
	f.acked = max(f.acked, n)
	return nil
}

// due reports whether to send a delta now, and for how long none could have been.
// Each delta in flight beyond freeFlight makes the wait for the next one chance longer.
func (f *flow) due(unsent int) (due bool, stalled time.Duration) {
	flight := f.sent - f.acked
	if flight >= maxFlight || unsent >= maxUnsent {
		if f.stopped.IsZero() {
			f.stopped = time.Now()
		}
		return false, time.Since(f.stopped)
	}
	f.stopped = time.Time{}
	if flight > freeFlight+f.held {
		f.held++
		return false, 0
	}
	return true, 0
}

// next numbers a delta that is being sent.
func (f *flow) next() uint32 {
	f.sent, f.held = f.sent+1, 0
	return f.sent
}
