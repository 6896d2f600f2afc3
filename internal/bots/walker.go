package bots

import (
	"math"

	"github.com/throng-crowd/throng/internal/rng"
	"github.com/throng-crowd/throng/protocol"
)

const (
	shortestLeg, longestLeg = 60, 300 // ticks in one direction
	runShare                = 0.2     // of the legs
	patience                = 10      // ticks over which progress is judged
	blockedShare            = 0.5     // of a leg's best progress, below which a wall is in the way
	quarterTurn             = 1 << 14
)

// walker chooses a player's intents: straight legs, with a turn after each, or at a wall.
type walker struct {
	random rng.Stream
	intent protocol.Intent
	left   int    // ticks of this leg
	sent   uint32 // the last intent's number
	began  uint32 // the same, as this leg began

	metres float64 // covered in the ticks not yet judged
	ticks  int
	best   float64 // metres a tick
}

func newWalker(random rng.Stream) walker {
	w := walker{random: random}
	w.intent = protocol.Intent{Forward: math.MaxInt8, Yaw: uint16(w.random.Uint64())}
	return w
}

func (w *walker) next() protocol.Intent {
	if w.left--; w.left < 0 {
		w.turn(w.random.IntN(2*quarterTurn) - quarterTurn)
	}
	return w.intent
}

func (w *walker) turn(by int) {
	w.intent.Yaw += uint16(by)
	w.intent.Run = w.random.Float64() < runShare
	w.left = shortestLeg + w.random.IntN(longestLeg-shortestLeg)
	w.began, w.metres, w.ticks, w.best = w.sent, 0, 0, 0
}

// went takes the server's word on how far some intents, the last of which was seq, moved the player.
func (w *walker) went(metres float64, ticks int, seq uint32) {
	if seq-uint32(ticks) < w.began {
		return
	}
	if w.metres, w.ticks = w.metres+metres, w.ticks+ticks; w.ticks < patience {
		return
	}
	pace := w.metres / float64(w.ticks)
	w.metres, w.ticks, w.best = 0, 0, max(w.best, pace)
	if pace <= blockedShare*w.best {
		w.turn(quarterTurn + w.random.IntN(2*quarterTurn))
	}
}
