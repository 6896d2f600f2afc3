package sim

import (
	"context"
	"fmt"

	"github.com/throng-crowd/throng/internal/avatar"
	"github.com/throng-crowd/throng/internal/bake"
	"github.com/throng-crowd/throng/internal/files"
	"github.com/throng-crowd/throng/internal/navmesh/meshtest"
	"github.com/throng-crowd/throng/internal/scene"
	"github.com/throng-crowd/throng/internal/scene/shape"
	"github.com/throng-crowd/throng/internal/world"
)

// busy is a world in which every kind of effect happens often: claims, queues, signals, lines, groups and exits.
const busy = `
	"places": {
		"bench": {"kind": "seat", "slots": [[2, 0, 2], [3, 0, 2]]},
		"stall": {"at": [-3, 0, 0], "queue": 3},
		"door": {"kind": "exit", "at": [0, 0, -6]}
	},
	"npcs": {
		"one": {"max": 500, "behavior": "live", "vars": {"n": 0}, "group": {"chance": 0.2, "with": ["two"]}},
		"two": {"max": 100, "chance": 0, "model": "child"}
	},
	"behaviors": {"live": {"start": "walk", "any": [{"when": "signal('boo')", "chance": 0.3, "to": "run"}], "states": {
		"walk": {"do": "wander", "on": [
			{"when": "player.entered", "to": "greet"},
			{"every": 2, "chance": 0.2, "to": "sit"}, {"every": 3, "chance": 0.2, "to": "queue"},
			{"every": 4, "chance": 0.03, "to": "boo"}, {"every": 5, "chance": 0.1, "to": "go"},
			{"when": "density > 0.6", "to": "tail"}
		]},
		"greet": {"do": "say", "text": ["Hello", "Hi"], "then": "count"},
		"count": {"do": "set", "vars": {"n": "vars.n + 1"}, "then": "walk"},
		"sit": {"do": "use", "place": "bench", "for": 2, "then": "walk", "else": "walk"},
		"queue": {"do": "queue", "place": "stall", "within": 10, "for": 1, "then": "walk", "else": "walk"},
		"boo": {"do": "signal", "name": "boo", "within": 3, "then": "walk"},
		"run": {"do": "flee", "who": "sender", "distance": 5, "then": "walk", "else": "walk"},
		"tail": {"do": "follow", "who": "one", "within": 4, "for": 3, "then": "walk", "else": "walk"},
		"go": {"do": "leave", "else": "walk"}
	}}},
	"populations": {"street": {"kind": "ambient", "density": 0.3, "sight": 8, "stay": 10}}`

func parse(t meshtest.T, keys, patch string) *world.World {
	t.Helper()
	text := fmt.Sprintf(`{"scene": {"file": "level.glb"}, "start": [0, 0, 0], %s}`, keys)
	w, err := world.Parse(files.Disk("world.json"), []byte(text), world.Options{Patch: []byte(patch)})
	if err != nil {
		t.Fatalf("%v", err)
	}
	return w
}

func bakeScene(t meshtest.T, w *world.World, level *scene.Scene) *bake.Level {
	t.Helper()
	baked, err := bake.FromScene(context.Background(), w, level, bake.Options{Until: bake.SpawnPoints, Workers: 1})
	if err != nil {
		t.Fatalf("%v", err)
	}
	return baked
}

// plaza is 50 m square, with a block, and stairs to a deck.
func plaza(more ...scene.Mesh) *scene.Scene {
	meshes := append(shape.Stairs(4, 8, 10, 11, 0, 3, 15), shape.Floor(10, 0, 20, 15, 3), shape.Floor(-25, -25, 25, 25, 0), shape.Box(-14, 5, -8, 12, 0, 4))
	return shape.Scene(append(meshes, more...)...)
}

// visit is a sim with one player in it, who has the key 1.
type visit struct {
	*Sim
	*Frame
	in   Inputs
	move [1]Move
}

func begin(t meshtest.T, w *world.World, level *bake.Level, options Options) *visit {
	t.Helper()
	s, err := New(w, level, options)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return &visit{Sim: s, in: Inputs{Joins: []uint32{1}}}
}

func (v *visit) step(intent avatar.Intent) {
	v.move[0] = Move{Key: 1, Seq: v.tick + 1, Intent: intent}
	v.in.Moves = v.move[:]
	v.Frame = v.Step(v.in)
	v.in = Inputs{}
}

// circle walks the player round in a circle a few metres wide.
func (v *visit) circle(ticks int) {
	for range ticks {
		v.step(avatar.Intent{Forward: 127, Yaw: uint16(v.tick * 200)})
	}
}

func (v *visit) reloadTo(t meshtest.T, w *world.World, level *bake.Level) {
	t.Helper()
	var err error
	if v.in.Reload, err = Prepare(w, level); err != nil {
		t.Fatalf("%v", err)
	}
	v.step(avatar.Intent{})
}

func (v *visit) byID() map[uint32]Person {
	people := map[uint32]Person{}
	for _, p := range v.People {
		people[p.ID] = p
	}
	return people
}
