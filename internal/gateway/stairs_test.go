package gateway

import (
	"log/slog"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/internal/bake"
	"github.com/throng-crowd/throng/internal/files"
	"github.com/throng-crowd/throng/internal/scene/shape"
	"github.com/throng-crowd/throng/internal/sim"
	"github.com/throng-crowd/throng/internal/world"
	"github.com/throng-crowd/throng/protocol"
)

const stairWorld = `{
	"scene": {"file": "level.glb"}, "start": [0, 0, 0], "npcs": {"climber": {"behavior": "climb"}},
	"behaviors": {"climb": {"start": "up", "states": {
		"up":   {"do": "go_to", "at": [9, 3, 0], "distance": 1.5, "then": "wave"},
		"wave": {"do": "play", "clip": "wave", "for": 1, "then": "down"},
		"down": {"do": "go_to", "at": [-2, 0, 0], "distance": 1.5, "pace": 2, "then": "talk"},
		"talk": {"do": "say", "text": "Again", "then": "up"}
	}}},
	"populations": {"few": {"kind": "placed", "npc": "climber", "count": 6}}
}`

// A replica has no navmesh, and only its tracks to tell it of a stair.
func TestAReplicaHasNearFeetAndClipsRightOnStairs(t *testing.T) {
	must := func(err error) {
		if t.Helper(); err != nil {
			t.Fatal(err)
		}
	}
	w, err := world.Parse(files.Disk("world.json"), []byte(stairWorld), world.Options{})
	must(err)
	meshes := append(shape.Stairs(2, -1.5, 7, 1.5, 0, 3, 17), shape.Floor(-4, -4, 2, 4, 0), shape.Floor(7, -4, 11, 4, 3))
	level, err := bake.FromScene(t.Context(), w, shape.Scene(meshes...), bake.Options{Until: bake.SpawnPoints, Workers: 1})
	must(err)
	s, err := sim.New(w, level, sim.Options{Workers: 1})
	must(err)
	defer s.Close()

	g, names := New(Options{TickSeconds: sim.TickSeconds, Logger: slog.New(slog.DiscardHandler)}), s.Names()
	g.SetWorld(protocol.World{Origin: level.Origin, Range: 50, Configs: make([]protocol.Config, len(names.Configs)), States: names.States, Clips: names.Clips}, 0)
	host, err := g.Attach(protocol.Hello{})
	must(err)
	must(host.Send(&protocol.Players{Poses: []protocol.PlayerPose{{Key: 1, At: r3.Vec{X: 1, Z: 3.5}}}}))

	type moment struct{ tick, id uint32 }
	var (
		replica  protocol.Replica
		truth    = map[moment]sim.Person{}
		clips    = map[string]int{}
		climbing int
		worst    [2]float64
	)
	for range 800 {
		f := s.Step(g.Inputs())
		g.Absorb(f)
		g.Publish()
		host.Receive(replica.Apply)
		for _, p := range f.People {
			truth[moment{f.Tick, p.ID}] = p
		}
		const behind = 2 // ticks, as a client draws
		for i, poses := range [][]protocol.Pose{replica.Latest(nil), replica.Poses(float64(f.Tick)-behind, nil)} {
			for _, pose := range poses {
				p := truth[moment{f.Tick - uint32(i*behind), pose.ID}]
				feet := p.Pos.World(level.Origin)
				worst[i] = max(worst[i], r3.Norm(r3.Sub(pose.Position, feet)))
				if clips[pose.Clip]++; pose.Clip != names.Clips[p.Clip] {
					t.Fatalf("at tick %d, %d shows %q, not %q", f.Tick, pose.ID, pose.Clip, names.Clips[p.Clip])
				}
				if feet.Y > 0.3 && feet.Y < 2.7 {
					climbing++
				}
			}
		}
	}
	t.Logf("the feet were up to %.3f m off at a delta's tick, and %.3f m as drawn", worst[0], worst[1])
	if max(worst[0], worst[1]) > 0.1 || climbing < 2000 || clips["wave"] == 0 || clips["talk"] == 0 {
		t.Errorf("too far off, or too little was seen: %d poses on the stairs, and the clips %v", climbing, clips)
	}
}
