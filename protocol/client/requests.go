package client

import (
	"context"
	"math"
	"slices"
	"time"

	"github.com/throng-crowd/throng/protocol"
)

// maxUnapplied is how many intents a server queues. Sending more would only have the oldest dropped.
const maxUnapplied = 64

type sentIntent struct {
	protocol.Intent
	at time.Time
}

// Move sends one tick of a player's movement, filling in Seq and Ack. Call it once a tick of world time:
// every TickSeconds divided by the pace's Speed. It reports false, and sends nothing, while the world
// is paused, 64 intents await the server, or the connection has ended; predict only what was sent.
func (c *Conn) Move(in protocol.Intent) (seq uint32, sent bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.replica.Pace().Paused || len(c.unapplied) >= maxUnapplied || c.Err() != nil {
		return c.seq, false
	}
	c.seq++
	c.acked = c.replica.Deltas()
	in.Seq, in.Ack = c.seq, c.acked
	in.Forward, in.Right = max(in.Forward, -math.MaxInt8), max(in.Right, -math.MaxInt8)
	c.unapplied = append(c.unapplied, sentIntent{in, time.Now()})
	c.post(&in)
	return c.seq, true
}

// Prediction is all that predicting a player's movement needs, as of one moment.
type Prediction struct {
	World     *protocol.World    // whose origin and navmesh Self refers to
	Self      protocol.Self      // where the server has the player
	Unapplied []protocol.Intent  // sent after Self.Seq, oldest first: replay them from there
	Closed    []protocol.Closure // which stop them
}

// Predict fills p, reusing its slice. It reports false when the replica has no [protocol.Replica.Self].
func (c *Conn) Predict(p *Prediction) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	self, _, ok := c.replica.Self()
	*p = Prediction{World: c.replica.World(), Self: self, Closed: c.replica.Closed(), Unapplied: p.Unapplied[:0]}
	for _, in := range c.unapplied {
		p.Unapplied = append(p.Unapplied, in.Intent)
	}
	return ok
}

// applied drops the intents up to seq.
func (c *Conn) applied(seq uint32, now time.Time) {
	n := 0
	for ; n < len(c.unapplied) && c.unapplied[n].Seq <= seq; n++ {
		c.stats.Delay = now.Sub(c.unapplied[n].at)
	}
	c.unapplied = slices.Delete(c.unapplied, 0, n)
}

// Look moves the camera. It may be called every frame: the latest is sent, 20 times a second at most.
func (c *Conn) Look(camera protocol.Camera) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.camera = &camera
}

// Inspect asks what an NPC is doing, and waits for the answer.
func (c *Conn) Inspect(ctx context.Context, id uint32) (*protocol.Answer, error) {
	c.mu.Lock()
	c.asked++
	n := c.asked
	c.answers[n] = nil
	c.post(&protocol.Inspect{N: n, ID: id})
	c.mu.Unlock()

	err := c.Wait(ctx, func(*protocol.Replica) bool { return c.answers[n] != nil })

	c.mu.Lock()
	defer c.mu.Unlock()
	answer := c.answers[n]
	delete(c.answers, n)
	return answer, err
}

// post hands a message to the writer. The caller holds the lock.
func (c *Conn) post(m protocol.Message) {
	if c.Err() != nil {
		return
	}
	c.outbox = append(c.outbox, m)
	select {
	case c.wake <- struct{}{}:
	default:
	}
}
