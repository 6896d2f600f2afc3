package bots

import (
	"context"
	"errors"
	"time"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/protocol"
	"github.com/throng-crowd/throng/protocol/client"
)

// bot is one client. Like any engine's, it has no navmesh.
type bot struct {
	conn  *client.Conn
	legs  walker
	tally tally

	owed   float64 // ticks of world time that have had no intent
	feet   r3.Vec
	seq    uint32 // the last intent that the server applied
	placed bool
	poses  []protocol.Pose
}

// mostOwed is how many intents a bot that was kept waiting sends at once.
const mostOwed = 32

func (b *bot) run(ctx context.Context) {
	tick := time.Duration(b.conn.Welcome().TickSeconds * float64(time.Second))
	ticks := time.NewTicker(tick)
	defer ticks.Stop()
	for last := time.Now(); ctx.Err() == nil && b.conn.Err() == nil; {
		select {
		case <-ctx.Done():
		case <-b.conn.Done():
		case <-ticks.C:
		}
		now := time.Now()
		pace := b.look(now.Sub(last))
		b.move(float64(now.Sub(last)) / float64(tick) * pace.Speed)
		last = now
	}
	stats := b.conn.Stats()
	b.tally.joined, b.tally.received, b.tally.sent, b.tally.err = true, stats.Received, stats.Sent, b.conn.Err()
	if b.tally.err == nil && !b.placed {
		b.tally.err = errors.New("the server never gave the player a body; is its world running?")
	}
}

// look measures the time that has just passed.
func (b *bot) look(passed time.Duration) (pace protocol.Pace) {
	var (
		self   protocol.Self
		feet   r3.Vec
		placed bool
	)
	b.conn.View(func(r *protocol.Replica) {
		pace, b.poses = r.Pace(), r.Latest(b.poses[:0])
		self, feet, placed = r.Self()
	})
	b.conn.Events()
	b.tally.seconds += passed.Seconds()
	for i := range b.poses {
		if !b.poses[i].Player {
			b.tally.npcSeconds += passed.Seconds()
		}
	}
	if !placed {
		return pace
	}
	if b.placed && self.Seq != b.seq {
		metres := r3.Norm(r3.Sub(feet, b.feet))
		b.tally.metres += metres
		b.legs.went(metres, int(self.Seq-b.seq), self.Seq)
		stats := b.conn.Stats()
		b.tally.delays.add(stats.Delay)
		if stats.Ping > 0 {
			b.tally.pings.add(stats.Ping)
		}
	}
	b.feet, b.seq, b.placed = feet, self.Seq, true
	return pace
}

// move sends an intent for each tick that has passed.
func (b *bot) move(ticks float64) {
	// Rounding to the nearest keeps a timer's jitter from sending none, and then two.
	for b.owed = min(b.owed+ticks, mostOwed); b.owed >= 0.5; b.owed-- {
		if seq, sent := b.conn.Move(b.legs.next()); sent {
			b.legs.sent = seq
		}
	}
}
