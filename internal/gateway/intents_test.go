package gateway

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/throng-crowd/throng/protocol"
)

func TestNoTimingMakesAPlayerFaster(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var q intents
		seq, last, steps := uint32(0), uint32(0), 0
		for tick, burst := range rapid.SliceOfN(rapid.SampledFrom([]int{0, 0, 0, 1, 2, 9, 100}), 1, 300).Draw(t, "bursts") {
			for range burst {
				seq++
				q.push(&protocol.Intent{Seq: seq, Forward: int8(rapid.IntRange(0, 3).Draw(t, "forward"))})
			}
			moves := q.tick(1, nil)
			for _, move := range moves {
				if move.Seq <= last {
					t.Fatalf("intent %d was applied after %d", move.Seq, last)
				}
				last, steps = move.Seq, steps+1
			}
			if len(moves) > maxATick || steps > tick+1 {
				t.Fatalf("%d steps in tick %d, and %d in all", len(moves), tick+1, steps)
			}
		}
	})
}

func TestUnevenIntentsAreAllAppliedAndCaughtUpWith(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var q intents
		sent, applied := uint32(0), uint32(0)
		run := func(now uint32, late int) {
			for ; int(sent)+late < int(now); sent++ {
				q.push(&protocol.Intent{Seq: sent + 1, Forward: 127})
			}
			for _, move := range q.tick(1, nil) {
				if applied++; move.Seq != applied {
					t.Fatalf("intent %d was applied in place of %d", move.Seq, applied)
				}
			}
		}
		now := uint32(0)
		for _, late := range rapid.SliceOfN(rapid.IntRange(0, 15), 1, 300).Draw(t, "ticks late") {
			now++
			run(now, late)
		}
		for range maxCredit {
			now++
			run(now, 0)
		}
		if now-applied > slack {
			t.Fatalf("a second after the network calmed, the player is %d ticks behind", now-applied)
		}
	})
}

func TestStandingStillClearsABacklog(t *testing.T) {
	var q intents
	for seq := range uint32(40) {
		q.push(&protocol.Intent{Seq: seq + 1, Yaw: uint16(seq)})
	}
	if moves := q.tick(1, nil); len(moves) != 1 || moves[0].Seq != 40 || moves[0].Intent.Yaw != 39 {
		t.Errorf("got %+v", moves)
	}
}

func TestWaitingSavesUpOnlySoMuch(t *testing.T) {
	var q intents
	q.forgive(1000)
	for range 1000 {
		q.tick(1, nil)
	}
	steps := 0
	for tick := range uint32(100) {
		for i := range uint32(5) {
			q.push(&protocol.Intent{Seq: 5*tick + i + 1, Forward: 127})
		}
		steps += len(q.tick(1, nil))
	}
	if steps != 100+maxCredit {
		t.Errorf("%d steps in 100 ticks", steps)
	}
}
