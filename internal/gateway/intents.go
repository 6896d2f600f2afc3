package gateway

import (
	"fmt"

	"github.com/throng-crowd/throng/internal/avatar"
	"github.com/throng-crowd/throng/internal/sim"
	"github.com/throng-crowd/throng/protocol"
)

const (
	maxIntents = 64 // waiting; beyond that the oldest are dropped
	slack      = 2  // intents left waiting against jitter, without hurrying
	maxCredit  = 20 // ticks without an intent that may be made up for
	maxATick   = 2  // steps in one tick, while making up
)

// intents is a player's jitter buffer.
//
// Every intent is applied once and in order, and none is made up, so a predicting client is right
// however unevenly they arrive. Each tick earns one step. A tick with nothing to apply keeps its step
// as credit, and only credit buys a second step in a tick, so no timing gets a player farther than
// one intent a tick would have. Standing still is free, which clears a backlog at the first chance.
type intents struct {
	ring     [maxIntents]sim.Move
	first, n int
	last     uint32 // the highest number seen
	credit   int
}

func (q *intents) push(m *protocol.Intent) error {
	if m.Seq <= q.last {
		return fmt.Errorf("intent %d came after intent %d; they must count up", m.Seq, q.last)
	}
	q.last = m.Seq
	if q.n == maxIntents {
		q.pop()
	}
	q.ring[(q.first+q.n)%maxIntents] = sim.Move{
		Seq: m.Seq, Pitch: m.Pitch, FOV: m.FOV,
		Intent: avatar.Intent{Forward: m.Forward, Right: m.Right, Run: m.Run, Yaw: m.Yaw},
	}
	q.n++
	return nil
}

func (q *intents) pop() sim.Move {
	move := q.ring[q.first]
	q.first, q.n = (q.first+1)%maxIntents, q.n-1
	return move
}

// forgive gives credit for ticks that never ran.
func (q *intents) forgive(ticks int) { q.credit = min(q.credit+ticks, maxIntents) }

// tick appends this tick's moves.
func (q *intents) tick(key uint32, moves []sim.Move) []sim.Move {
	q.credit++
	for steps := 0; steps < maxATick && q.credit > 0 && q.n > steps*slack; steps++ {
		move := q.pop()
		for q.n > 0 && move.Intent.Forward == 0 && move.Intent.Right == 0 {
			move = q.pop()
		}
		move.Key = key
		moves = append(moves, move)
		q.credit--
	}
	// What was forgiven beyond the usual fades, once nothing is left to spend it on.
	if q.n == 0 && q.credit > maxCredit {
		q.credit = max(maxCredit, q.credit-2)
	}
	return moves
}
