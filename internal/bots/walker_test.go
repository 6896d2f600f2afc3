package bots

import (
	"testing"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/rng"
)

func TestAWalkerKeepsMovingInASmallRoom(t *testing.T) {
	const ticks, step = 6000, 0.08
	for seed := range uint64(5) {
		w, at, metres := newWalker(rng.New(seed)), geom.Vec2{}, float32(0)
		for range ticks {
			to := at.Add(geom.Facing(float32(w.next().Yaw) / quarterTurn * 1.5708).Scale(step))
			to = geom.Vec2{X: min(max(to.X, -4), 4), Z: min(max(to.Z, -4), 4)}
			w.sent++
			w.went(float64(to.Dist(at)), 1, w.sent)
			at, metres = to, metres+to.Dist(at)
		}
		if share := metres / (ticks * step); share < 0.6 {
			t.Errorf("seed %d covers %.2f of the way that open ground would allow", seed, share)
		}
	}
}
