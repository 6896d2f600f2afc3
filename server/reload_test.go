package server

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/qmuntal/gltf"
	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/assets"
	"github.com/throng-crowd/throng/internal/bake"
	"github.com/throng-crowd/throng/internal/gateway/memnet"
	"github.com/throng-crowd/throng/protocol"
)

func TestAClientSeesAGoodEditAndABadOne(t *testing.T) {
	y := onLoopback(t, Options{})
	conn := y.join(memnet.Link{})
	before := latest(conn)

	y.write("npcs.json", npcs(1.5))
	y.await(conn, "the good edit", scaled(1.5))
	kept := 0
	for id := range latest(conn) {
		if _, ok := before[id]; ok {
			kept++
		}
	}
	if kept < len(before)*8/10 {
		t.Errorf("only %d of %d people lived through the reload", kept, len(before))
	}

	y.write("npcs.json", "{\n  \"walker\": {\"scael\": 2}\n}")
	const mistake = "npcs.json:2:14: unknown key"
	y.await(conn, "the bad edit", noticed("reload", "error", mistake))
	if log := y.logged.String(); !strings.Contains(log, mistake) {
		t.Errorf("the log lacks the mistake:\n%s", log)
	}
	then := tickOf(conn)
	y.await(conn, "the last good world to run on", func(r *protocol.Replica) bool { return r.Tick() > then+5 && scaled(1.5)(r) })
	if !holds(y.join(memnet.Link{}), noticed("reload", "error", `did you mean "scale"`)) {
		t.Error("a client that joins later is not told")
	}

	y.write("npcs.json", npcs(0.5))
	y.await(conn, "the mended edit", func(r *protocol.Replica) bool { return scaled(0.5)(r) && calm(r) })
}

func TestEveryWayOfSavingShowsWithinASecond(t *testing.T) {
	inMemory(t, Options{}, func(t *testing.T, y *yard) {
		conn := y.join(memnet.Link{})
		for i, way := range waysOfSaving(y) {
			scale := 1.25 + float32(i)/4
			way.save(scale)
			time.Sleep(time.Second)
			if !holds(conn, scaled(scale)) || !holds(conn, calm) {
				t.Fatalf("a save %s did not show\n%s", way.name, &y.logged)
			}
			if log := y.logged.String(); strings.Count(log, "msg=reloaded") != i+1 || strings.Contains(log, "ERROR") {
				t.Fatalf("a save %s was not one clean reload\n%s", way.name, log)
			}
		}
	})
}

type way struct {
	name string
	save func(scale float32)
}

func waysOfSaving(y *yard) []way {
	file := y.path("npcs.json")
	return []way{
		{"in place", func(scale float32) { y.write("npcs.json", npcs(scale)) }},
		{"by rename, with the same size and date", func(scale float32) {
			old, _ := os.Stat(file)
			y.write("new", npcs(scale))
			y.must(errors.Join(os.Chtimes(y.path("new"), time.Time{}, old.ModTime()), os.Rename(y.path("new"), file)))
		}},
		{"after moving the old file aside", func(scale float32) {
			y.must(os.Rename(file, file+"~"))
			time.Sleep(80 * time.Millisecond)
			y.write("npcs.json", npcs(scale))
		}},
		{"in slow pieces", func(scale float32) {
			for text, n := npcs(scale), 0; n <= len(text); n++ {
				y.write("npcs.json", text[:n])
				time.Sleep(60 * time.Millisecond)
			}
		}},
		{"as a link", func(scale float32) {
			y.write("../elsewhere.json", npcs(scale))
			y.must(errors.Join(os.Remove(file), os.Symlink("../elsewhere.json", file)))
		}},
		{"behind the link", func(scale float32) { y.write("../elsewhere.json", npcs(scale)) }},
		{"of the whole folder", func(scale float32) {
			y.writeAll(y.folder+".new", scale)
			y.must(errors.Join(os.Rename(y.folder, y.folder+".old"), os.Rename(y.folder+".new", y.folder)))
		}},
	}
}

func TestAFileThatIsMissingIsAwaited(t *testing.T) {
	inMemory(t, Options{}, func(t *testing.T, y *yard) {
		conn := y.join(memnet.Link{})
		model, err := fs.ReadFile(assets.Characters, "child.glb")
		y.must(err)
		for _, c := range []struct{ name, text, edited, edit string }{
			{"more/people.json", npcs(2), "world.json", strings.Replace(yardWorld, "npcs.json", "more/people.json", 1)},
			{"levels/wide.obj", floor(-20, 30), "world.json", strings.Replace(yardWorld, "yard.obj", "levels/wide.obj", 1)},
			{"models/own.glb", string(model), "npcs.json", `{"walker": {"model": "models/own.glb"}}`},
		} {
			y.write(c.edited, c.edit)
			y.await(conn, "the lack of "+c.name, noticed("reload", "error", c.name))
			folder, _, _ := strings.Cut(c.name, "/")
			y.must(os.Mkdir(y.path(folder), 0o755))
			y.write(c.name, c.text)
			y.await(conn, c.name, calm)
		}
		y.must(os.Remove(y.path("world.json")))
		y.await(conn, "the lack of the world file", noticed("reload", "error", "world.json"))
		y.write("world.json", yardWorld)
		y.await(conn, "the world file", calm)
	})
}

func TestAModelsOwnFilesAreAwaitedWatchedAndPacked(t *testing.T) {
	inMemory(t, Options{}, func(t *testing.T, y *yard) {
		conn := y.join(memnet.Link{})
		var doc gltf.Document
		model, err := assets.Characters.Open("child.glb")
		y.must(err)
		y.must(gltf.NewDecoder(model).Decode(&doc))
		buffer := doc.Buffers[0].Data
		doc.Buffers[0].URI = "own.bin"
		text, err := json.Marshal(&doc)
		y.must(err)
		y.write("own.gltf", string(text))
		y.write("npcs.json", `{"walker": {"model": "own.gltf"}}`)
		y.await(conn, "the lack of the buffer", noticed("reload", "error", "own.bin"))

		for range 2 {
			old := conn.World()
			buffer[0] ^= 1
			y.write("own.bin", string(buffer))
			y.await(conn, "the buffer", func(r *protocol.Replica) bool { return r.World() != old && calm(r) })
			configs := conn.World().Configs
			glb, err := conn.Fetch(t.Context(), configs[slices.IndexFunc(configs, func(c protocol.Config) bool { return c.Name == "walker" })].Asset)
			if !bytes.HasPrefix(glb, []byte("glTF")) || !bytes.Contains(glb, buffer) {
				t.Fatalf("the model of %d bytes lacks its buffer: %v", len(glb), err)
			}
		}
	})
}

func TestAReexportedLevelIsRebakedOffTheTick(t *testing.T) {
	var hold atomic.Bool
	progress := func(string, int, int) {
		if hold.Swap(false) {
			time.Sleep(5 * time.Second)
		}
	}
	inMemory(t, Options{Progress: progress, Workers: 1}, func(t *testing.T, y *yard) {
		conn := y.join(memnet.Link{})
		old := conn.World()
		y.write("yard.obj", floor(-20, 60)[:30])
		y.await(conn, "the truncated level", noticed("reload", "error", "yard.obj"))

		hold.Store(true)
		y.write("yard.obj", floor(-20, 60))
		y.await(conn, "the bake", noticed("bake", "info", "navmesh"))
		began := tickOf(conn)
		y.write("npcs.json", npcs(2))
		y.await(conn, "the new level", func(r *protocol.Replica) bool { _, _, ok := r.Self(); return ok && r.World() != old })
		if ticks := tickOf(conn) - began; ticks < 99 {
			t.Errorf("%d ticks ran in five seconds of baking", ticks)
		}
		conn.View(func(r *protocol.Replica) {
			if _, feet, _ := r.Self(); r3.Norm(feet) > 0.2 || r.World().Origin.X != 20 {
				t.Errorf("the player is at %v, and the origin at %v", feet, r.World().Origin)
			}
		})
		y.await(conn, "the edit that was saved during the bake", func(r *protocol.Replica) bool { return scaled(2)(r) && calm(r) })

		for _, w := range []*protocol.World{old, conn.World()} {
			data, err := conn.Fetch(t.Context(), w.Bake)
			y.must(err)
			if baked, err := bake.Decode(data); err != nil || baked.Origin != w.Origin {
				t.Errorf("the bake round %v is %+v, %v", w.Origin, baked, err)
			}
			if glb, err := conn.Fetch(t.Context(), w.Level); !bytes.HasPrefix(glb, []byte("glTF")) {
				t.Errorf("the level round %v: %v", w.Origin, err)
			}
		}
	})
}

func TestEditingNPCsRebakesNothingAndSendsTheirModels(t *testing.T) {
	var stages atomic.Int32
	inMemory(t, Options{NoWatch: true, Progress: func(string, int, int) { stages.Add(1) }}, func(t *testing.T, y *yard) {
		conn := y.join(memnet.Link{})
		old, baked := conn.World(), stages.Load()
		model, err := fs.ReadFile(assets.Characters, "senior.glb")
		y.must(err)
		y.write("own.glb", string(model))
		y.write("npcs.json", `{"walker": {"model": "own.glb", "height": 2.1, "clips": {"walk": "run"}, "colors": ["#c04030"]}}`)
		if time.Sleep(time.Second); conn.World() != old {
			t.Fatal("it reloaded without being asked")
		}
		y.must(y.Reload(t.Context()))
		y.await(conn, "the reload", func(r *protocol.Replica) bool { return r.World() != old })
		if w := conn.World(); stages.Load() != baked || w.Level != old.Level || w.Bake != old.Bake {
			t.Error("something was rebaked")
		}
		for _, c := range conn.World().Configs {
			glb, err := conn.Fetch(t.Context(), c.Asset)
			y.must(err)
			if c.Name == "walker" && (!bytes.Equal(glb, model) || c.Rig.Height != 2.1 || c.Rig.Clips["walk"] != "run" || c.Colors[0] != [3]uint8{0xc0, 0x40, 0x30}) {
				t.Errorf("the walker is %+v", c)
			}
		}
	})
}

func TestACancelledReloadIsNoMistake(t *testing.T) {
	inMemory(t, Options{}, func(t *testing.T, y *yard) {
		conn := y.join(memnet.Link{})
		old := conn.World()
		y.write("yard.obj", floor(-20, 30))
		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		if err := y.Reload(ctx); !errors.Is(err, context.Canceled) || y.mistakes.Load() != nil {
			t.Errorf("got %v", err)
		}
		y.await(conn, "the watcher to take it up", func(r *protocol.Replica) bool { return r.World() != old })
		y.Close()
		if err := y.Reload(t.Context()); err != ErrClosed {
			t.Errorf("after the end: %v", err)
		}
	})
}

func TestAPatchIsTriedOverTheFiles(t *testing.T) {
	inMemory(t, Options{}, func(t *testing.T, y *yard) {
		conn := y.join(memnet.Link{})
		y.must(y.try(t.Context(), []byte(`{"npcs": {"walker": {"scale": 2}}}`)))
		y.await(conn, "the patch", scaled(2))
		if err := y.try(t.Context(), []byte(`{"npcs": {"walker": {"scael": 3}}}`)); err == nil || y.mistakes.Load() != nil {
			t.Errorf("a bad patch gave %v, and the clients are told %v", err, y.mistakes.Load())
		}
		old := conn.World()
		y.write("npcs.json", npcs(0.5))
		y.await(conn, "the good patch to outlast a reload", func(r *protocol.Replica) bool { return r.World() != old && scaled(2)(r) && calm(r) })
		y.must(y.try(t.Context(), nil))
		y.await(conn, "the files alone", scaled(0.5))
	})
}

func TestManyMistakesAreCutAtALine(t *testing.T) {
	got := brief(strings.Repeat("né\n", 5000))
	if len(got) > 4200 || !strings.HasSuffix(got, "né\n… the server's log has the rest") {
		t.Errorf("%d bytes end in %q", len(got), got[len(got)-50:])
	}
}
