package recording

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"log/slog"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/assets"
	"github.com/throng-crowd/throng/internal/avatar"
	"github.com/throng-crowd/throng/internal/bake"
	"github.com/throng-crowd/throng/internal/behavior"
	"github.com/throng-crowd/throng/internal/build"
	"github.com/throng-crowd/throng/internal/files"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/sim"
	"github.com/throng-crowd/throng/internal/world"
	"github.com/throng-crowd/throng/protocol"
)

var quiet = slog.New(slog.DiscardHandler)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// room returns a small world before its first tick, and its copy.
func room(t testing.TB) (*sim.Sim, *Edition) {
	folder := t.TempDir()
	os.WriteFile(filepath.Join(folder, "room.wkt"), []byte("POLYGON((0 0, 9 0, 9 9, 0 9, 0 0))"), 0o644)
	os.WriteFile(filepath.Join(folder, "world.json"), []byte(`{"scene": {"file": "room.wkt"},
		"populations": {"guests": {"kind": "placed", "npc": "adult", "count": 5, "behavior": "wander"}}}`), 0o644)
	w := must(world.Load(folder, world.Options{}))
	level := must(bake.Open(t.Context(), w, bake.Options{Until: bake.SpawnPoints, NoCache: true}))
	s := must(sim.New(w, level, sim.Options{Workers: 1}))
	t.Cleanup(s.Close)
	return s, must(Copy(w, world.Options{}, level, append(w.Sources, w.Level)))
}

func walk(s *sim.Sim, r *Recorder, ticks uint32) {
	for seq := range ticks {
		in := sim.Inputs{Joins: []uint32{1}, Moves: []sim.Move{{Key: 1, Seq: seq + 1, Intent: avatar.Intent{Forward: 100, Yaw: uint16(900 * seq)}}}}
		r.Before(in, 0)
		r.After(s.Step(in))
	}
}

// recorded returns a recording of 50 ticks.
func recorded(t testing.TB) []byte {
	s, first := room(t)
	name := filepath.Join(t.TempDir(), "run.rec")
	r := must(Create(name, first, behavior.Functions{}, quiet))
	walk(s, r, 50)
	r.Close()
	return must(os.ReadFile(name))
}

func split(data []byte) (all []record) {
	for r := must(openRecords(bytes.NewReader(data))); len(all) == 0 || all[len(all)-1].kind != endRecord; {
		rec := must(r.next())
		all = append(all, record{rec.kind, slices.Clone(rec.body)})
	}
	return all
}

func playAll(t testing.TB, all []record) (*Result, error) {
	var stream []byte
	for _, rec := range all {
		stream = rec.appendTo(stream)
	}
	return play(t.Context(), &records{stream: bufio.NewReader(bytes.NewReader(stream))}, 1)
}

func TestAFileIsGoodAsFarAsItGoes(t *testing.T) {
	data := recorded(t)
	whole, last := must(Replay(t.Context(), bytes.NewReader(data), 2)), uint32(0)
	if !whole.Complete || whole.Ticks != 50 || whole.Checked != 50 || whole.Seconds != 2.5 || whole.Warnings != nil {
		t.Errorf("got %+v", whole)
	}
	for n := len(magic) + 2; n < len(data)-20; n += 41 {
		switch r, err := Replay(t.Context(), bytes.NewReader(data[:n]), 1); {
		case err != nil && last == 0 && strings.Contains(err.Error(), "before its first tick"):
		case err != nil || r.Ticks < last || r.Checked < (r.Ticks-1)/hashPeriod*hashPeriod || r.Complete == (r.Warnings != nil):
			t.Fatalf("%d bytes of %d give %+v, %v", n, len(data), r, err)
		default:
			last = r.Ticks
		}
	}
	if last == 0 {
		t.Error("no part of it could be replayed")
	}
}

func TestDamageIsNeverAnotherRun(t *testing.T) {
	data := recorded(t)
	whole := must(Replay(t.Context(), bytes.NewReader(data), 1))
	for at := 0; at < len(data); at += 37 {
		damaged := slices.Clone(data)
		damaged[at] ^= 0x10
		if r, err := Replay(t.Context(), bytes.NewReader(damaged), 1); err == nil && r.Complete && r.Hash != whole.Hash {
			t.Errorf("with byte %d changed it gives %+v", at, r)
		}
	}
	later := bytes.Replace(data, []byte(magic+"1"), []byte(magic+"2"), 1)
	if _, err := Replay(t.Context(), bytes.NewReader(later), 1); err == nil || !strings.Contains(err.Error(), "of version 2, and this Throng reads only version 1; update Throng") {
		t.Errorf("a later version gives %v", err)
	}
}

func TestADifferenceIsExplained(t *testing.T) {
	original := split(recorded(t))
	replace := func(kind byte, old, new string) func([]record) {
		return func(all []record) {
			i := slices.IndexFunc(all, func(r record) bool { return r.kind == kind })
			all[i].body = bytes.Replace(all[i].body, []byte(old), []byte(new), 1)
		}
	}
	otherBuild := replace(headerRecord, build.Exactly(), "throng v0.0.1")
	otherStep := func(all []record) {
		i := slices.IndexFunc(all, func(r record) bool { return r.kind == stateRecord }) + 5
		changed := must(decodeTick(all[i].body))
		changed.Inputs.Moves[0].Intent.Forward--
		all[i].body = encodeTick(changed)
	}
	otherMesh, otherInputs := replace(editionRecord, `"bake":"`, `"bake":"0`), replace(headerRecord, "Joins", "Entries")
	for _, c := range []struct {
		want  string
		plays bool
		edits []func([]record)
	}{
		{"another way between ticks 20 and 40", false, []func([]record){otherStep}},
		{"from between ticks 20 and 40 this is not the recorded run", true, []func([]record){otherStep, otherBuild}},
		{`recorded by "throng v0.0.1"`, true, []func([]record){otherBuild}},
		{"room.wkt bakes to another navmesh", false, []func([]record){otherMesh}},
		{"room.wkt bakes to another navmesh", true, []func([]record){otherMesh, otherBuild}},
		{"is damaged", false, []func([]record){otherInputs}},
		{`does not know (a sim.Inputs has no "Entries")`, false, []func([]record){otherInputs, otherBuild}},
		{"update Throng", false, []func([]record){replace(editionRecord, `"Variant"`, `"Weather"`), otherBuild}},
		{"cannot be loaded as it was recorded", false, []func([]record){replace(editionRecord, `"Variant":""`, `"Variant":"gone"`)}},
	} {
		all := slices.Clone(original)
		for _, edit := range c.edits {
			edit(all)
		}
		r, err := playAll(t, all)
		if err == nil && c.plays && r.Complete && r.Ticks == 50 {
			err = errors.New(strings.Join(r.Warnings, "\n"))
		}
		if err == nil || (r != nil) != c.plays || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %+v, %v; want %q", r, err, c.want)
		}
	}
}

func TestPosesKeepTheirPlaceIfABuildChoosesAnotherOrigin(t *testing.T) {
	all := split(recorded(t))
	at := func(kind byte) int { return slices.IndexFunc(all, func(r record) bool { return r.kind == kind }) }
	var m manifest
	json.Unmarshal(all[at(editionRecord)].body, &m)
	m.Origin = [3]float64{1, 0, -1}
	all[at(editionRecord)].body = must(json.Marshal(m))
	all[at(tickRecord)].body = encodeTick(tick{Inputs: sim.Inputs{Hosted: []sim.Hosted{{Key: 9, Feet: geom.Vec3{X: 2, Z: -3}}}}})
	p := newPlayer(1)
	defer p.close()
	for _, rec := range all[:at(tickRecord)+1] {
		if err := p.take(t.Context(), rec); err != nil {
			t.Fatal(err)
		}
	}
	if got := p.frame.Players[0].Pos.World(p.shelf.level.Origin); got != (r3.Vec{X: 3, Z: -4}) {
		t.Errorf("the player is at %v", got)
	}
}

func TestABundledWorldIsCopiedToo(t *testing.T) {
	w := must(world.Load("evacuation-room", world.Options{}))
	level := must(bake.Open(t.Context(), w, bake.Options{Until: bake.SpawnPoints, NoCache: true}))
	e := must(Copy(w, world.Options{}, level, append(w.Sources, w.Level, files.Bundled(assets.Characters, "adult.glb"))))
	if want := must(w.Level.Read()); len(e.Files) != 2 || !bytes.Equal(e.contents[e.Files["evacuation-room/plan.wkt"]], want) {
		t.Errorf("it holds %v", e.Files)
	}
}

func TestAWholePathOfAnySystemIsFoundInTheCopy(t *testing.T) {
	for written, recorded := range map[string]string{`C:\levels\a.wkt`: "C:/levels/a.wkt", `\\nas\levels\a.wkt`: "//nas/levels/a.wkt", "/srv/../Caf\u00e9/a.wkt": "/cafe\u0301/a.wkt"} {
		s := &shelf{contents: map[string][]byte{"hash": []byte("copy")}, manifest: manifest{Files: map[string]string{recorded: "hash"}}}
		if data, err := files.Bundled(s, "mine/world.json").Sibling(written).Read(); string(data) != "copy" {
			t.Errorf("%s gives %q, %v", written, data, err)
		}
	}
}

func TestInputsThatNoClientCouldSendAreRefused(t *testing.T) {
	original, nan := split(recorded(t)), float32(math.NaN())
	first := slices.IndexFunc(original, func(r record) bool { return r.kind == tickRecord })
	for _, in := range []sim.Inputs{
		{Moves: []sim.Move{{Key: 1, Pitch: nan}}},
		{Cameras: []sim.Camera{{Key: 2, Eye: geom.Vec3{X: 1e30}}}},
		{Hosted: []sim.Hosted{{Key: 2, Feet: geom.Vec3{Z: nan}}}},
		{Commands: []sim.Command{{By: 2, Command: protocol.Command{Do: protocol.DoSpawn, Heading: nan}}}},
		{Questions: []sim.Question{{Route: &protocol.Command{Value: math.Inf(1)}}}},
	} {
		all := slices.Clone(original)
		all[first].body = encodeTick(tick{Inputs: in})
		if _, err := playAll(t, all); !errors.Is(err, errInputs) {
			t.Errorf("%+v gives %v", in, err)
		}
	}
}

func TestNoFileIsOverwritten(t *testing.T) {
	t.Chdir(t.TempDir())
	_, first := room(t)
	for range 3 {
		must(Create("runs/run.rec", first, behavior.Functions{}, quiet)).Close()
	}
	if names := must(filepath.Glob("runs/*")); !slices.Equal(names, []string{"runs/run.1.rec", "runs/run.2.rec", "runs/run.rec"}) {
		t.Errorf("got %v", names)
	}
	os.WriteFile("notes.txt", []byte("mine"), 0o644)
	for name, want := range map[string]string{"notes.txt": "is not a recording", "runs": "a folder", "notes.txt/run.rec": "cannot record there"} {
		if _, err := Create(name, first, behavior.Functions{}, quiet); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v", name, err)
		}
	}
}

// disk is a file whose writes can be held up, or fail.
type disk struct {
	bytes.Buffer
	trouble atomic.Pointer[func() error]
}

func (d *disk) Close() error { return nil }

func (d *disk) Write(p []byte) (int, error) {
	if trouble := d.trouble.Load(); trouble != nil {
		if err := (*trouble)(); err != nil {
			return 0, err
		}
	}
	return d.Buffer.Write(p)
}

func TestTheWorldOutrunsADiskThatHangsOrFails(t *testing.T) {
	mended := make(chan struct{})
	for _, c := range []struct {
		want    string
		trouble func() error
		mend    func()
	}{
		{"the disk cannot keep up", func() error { <-mended; return nil }, func() { close(mended) }},
		{"short write", func() error { return io.ErrShortWrite }, func() {}},
	} {
		var (
			file disk
			log  strings.Builder
		)
		s, first := room(t)
		r := must(start("run.rec", &file, first, behavior.Functions{}, slog.New(slog.NewTextHandler(&log, nil))))
		if file.trouble.Store(&c.trouble); c.want == "the disk cannot keep up" {
			r.most = 1000
		}
		walk(s, r, 200)
		c.mend()
		if err := r.Close(); err == nil || !strings.Contains(err.Error(), c.want) || !strings.Contains(log.String(), c.want) || strings.Contains(log.String(), "hash=") {
			t.Errorf("want %q in %v, and in:\n%s", c.want, err, &log)
		}
		if got, err := Replay(t.Context(), &file, 1); err == nil && got.Complete || err != nil && !strings.Contains(err.Error(), "first tick") {
			t.Errorf("what was written gives %+v, %v", got, err)
		}
	}
}

func FuzzRecords(f *testing.F) {
	f.Add(recorded(f))
	f.Fuzz(func(t *testing.T, data []byte) {
		if r, err := Replay(t.Context(), bytes.NewReader(data), 1); (r == nil) == (err == nil) {
			t.Errorf("got %v and %v", r, err)
		}
	})
}

// FuzzReplay changes one record behind the checksums, which would otherwise stop nearly everything.
func FuzzReplay(f *testing.F) {
	original := split(recorded(f))[:10]
	for i, rec := range original {
		f.Add(uint8(i), rec.kind, rec.body)
	}
	f.Add(uint8(6), uint8(tickRecord), encodeTick(tick{Inputs: fullTick(f).Inputs}))
	f.Add(uint8(6), uint8(tickRecord), encodeTick(tick{Inputs: sim.Inputs{
		Cameras: []sim.Camera{{Key: 2, Eye: geom.Vec3{Y: 9}}}, Hosted: []sim.Hosted{{Key: 3, FOV: 1}},
		Commands: []sim.Command{{By: 4, Trusted: true, Command: protocol.Command{Do: protocol.DoFollow, ID: 2, Other: 3}}},
	}}))
	f.Fuzz(func(t *testing.T, which, kind uint8, body []byte) {
		all := slices.Clone(original)
		all[int(which)%len(all)] = record{kind, body}
		if r, err := playAll(t, all); (r == nil) == (err == nil) {
			t.Errorf("got %v and %v", r, err)
		}
	})
}
