package predict

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/throng-crowd/throng/internal/avatar"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh/meshtest"
	"github.com/throng-crowd/throng/internal/scene/shape"
)

const tick = 0.05

var settings = avatar.Settings{Walk: 1.6, Run: 4.5}

func TestALateServerNeverCorrects(t *testing.T) {
	mesh := meshtest.Bake(t, shape.Floor(-6, -6, 6, 6, 0), shape.Box(1, -2, 2, 2, 0, 3))
	start := meshtest.At(t, mesh, 0, 0, 0)
	rapid.Check(t, func(t *rapid.T) {
		p, server := New(mesh, settings, tick, start), start
		var queue []avatar.Intent
		for range 60 {
			number := func(low, high float32) float32 { return rapid.Float32Range(low, high).Draw(t, "number") }
			dt, before := number(0.001, 0.2), p.Feet()
			wish := Wish{Forward: number(-1, 1), Right: number(-1, 1), Heading: number(-4, 4), Run: rapid.Bool().Draw(t, "run")}
			p.Advance(dt, wish, func(in avatar.Intent) bool { queue = append(queue, in); return true })
			if moved := p.Feet().Dist(before); moved > 4.5*(dt+tick) {
				t.Fatalf("moved %g m in %g s", moved, dt)
			}
			for range rapid.IntRange(0, len(queue)).Draw(t, "applied") {
				server, queue = avatar.Step(mesh, server, queue[0], settings, tick), queue[1:]
			}
			if corrected := p.Reconcile(server, queue); corrected != 0 {
				t.Fatalf("corrected by %g m", corrected)
			}
		}
	})
}

func TestAKeyMovesThePlayerInItsOwnFrame(t *testing.T) {
	mesh := meshtest.Bake(t, shape.Floor(-6, -6, 6, 6, 0))
	p := New(mesh, settings, tick, meshtest.At(t, mesh, 0, 0, 0))
	for frame := range 100 {
		before := p.Feet()
		p.Advance(0.008, Wish{Forward: 1}, func(avatar.Intent) bool { return true })
		if moved := p.Feet().Z - before.Z; geom.Abs(moved-1.6*0.008) > 0.001 {
			t.Fatalf("frame %d moved %g m", frame, moved)
		}
	}
}

func TestACorrectionIsEasedAndATeleportIsNot(t *testing.T) {
	mesh := meshtest.Bake(t, shape.Floor(-6, -6, 6, 6, 0))
	p, unsent := New(mesh, settings, tick, meshtest.At(t, mesh, 0, 0, 0)), func(avatar.Intent) bool { return false }
	if p.Reconcile(meshtest.At(t, mesh, 1, 0, 0), nil); geom.Abs(p.Feet().X) > 1e-4 {
		t.Errorf("a correction of a metre jumped to %v", p.Feet())
	}
	if p.Advance(1, Wish{Forward: 1}, unsent); p.Feet().Flat().Dist(geom.Vec2{X: 1}) > 0.1 {
		t.Errorf("a second later, with nothing sent, the player is at %v", p.Feet())
	}
	if p.Reconcile(meshtest.At(t, mesh, -5, 0, 0), nil); geom.Abs(p.Feet().X+5) > 0.01 {
		t.Errorf("a teleport left the player at %v", p.Feet())
	}
}
