package world

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/files"
)

// write makes files, given as names and texts in turn, in a new working folder.
func write(t *testing.T, namesAndTexts ...string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for pair := range slices.Chunk(namesAndTexts, 2) {
		if err := os.MkdirAll(filepath.Dir(pair[0]), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(pair[0], []byte(pair[1]), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func load(t *testing.T, name string, options Options) *World {
	t.Helper()
	w, err := Load(name, options)
	if err != nil {
		t.Fatal(err)
	}
	return w
}

// with returns a world file that has some keys besides its scene.
func with(keys string) string { return `{"scene": {"file": "level.obj"},` + "\n" + keys + "}" }

func names(refs []files.Ref) (names []string) {
	for _, ref := range refs {
		names = append(names, filepath.ToSlash(ref.String()))
	}
	return names
}

func TestAWorldHasFourKindsOfName(t *testing.T) {
	write(t, "my world/world.json", with(""), "my world/night.jsonc", with(""), "levels/yard.OBJ", "")
	for _, c := range []struct {
		typed, name, level string
		bare               bool
	}{
		{"my world", "my world", "my world/level.obj", false},
		{"my world/", "my world", "my world/level.obj", false},
		{"my world/world.json", "my world", "my world/level.obj", false},
		{"my world/night.jsonc", "night", "my world/level.obj", false},
		{"levels/yard.OBJ", "yard", "levels/yard.OBJ", true},
		{"town", "town", "town/town.glb", false},
		{"", "town", "town/town.glb", false},
	} {
		w := load(t, c.typed, Options{})
		if w.Name != c.name || filepath.ToSlash(w.Level.String()) != c.level || w.Bare() != c.bare {
			t.Errorf("%q: got %q, %s, bare %v", c.typed, w.Name, w.Level, w.Bare())
		}
	}
}

func TestAFolderHidesABundledWorldOnlyIfItHoldsOne(t *testing.T) {
	write(t, "town/notes.txt", "")
	if _, onDisk := load(t, "town", Options{}).File.OnDisk(); onDisk {
		t.Error("a folder with no world hid the bundled one")
	}
	write(t, "town/world.json", with(""))
	_, named := load(t, "town", Options{}).File.OnDisk()
	_, unnamed := load(t, "", Options{}).File.OnDisk()
	if !named || unnamed {
		t.Errorf("on disk: named %v, by default %v", named, unnamed)
	}
}

func TestNamesOfNoWorld(t *testing.T) {
	write(t, "empty/notes.txt", "")
	for typed, want := range map[string]string{
		"twon":         `did you mean "town"?`,
		"empty":        "empty: this folder has no world.json",
		"gone.glb":     "gone.glb: no such file",
		"gone/no.json": "no.json: no such file",
	} {
		if _, err := Load(typed, Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", typed, err, want)
		}
	}
}

func TestBundledWorldsAndTheirVariantsAreClean(t *testing.T) {
	if !slices.Contains(Bundled(), Default) {
		t.Fatalf("the bundled worlds are %v", Bundled())
	}
	for _, name := range Bundled() {
		for _, variant := range append(load(t, name, Options{}).VariantNames(), Base) {
			if w := load(t, name, Options{Variant: variant}); len(w.Warnings) > 0 {
				t.Errorf("%s, %s:\n%v", name, variant, w.Warnings)
			}
		}
	}
}

func TestLayersApplyInOrder(t *testing.T) {
	write(t,
		"world.json", with(`"seed": 3, "clock": "09:00", "npcs": "people/npcs.json", "variants": {
			"busy": {"npcs": {"clerk": {"max": 90, "trigger": 9}, "guard": null}},
			"other": {"npcs": "other.json"}}`),
		"people/npcs.json", `{"$schema": "x", "clerk": {"max": 10, "chance": 4}, "boss": {"extends": "clerk", "chance": 1}, "guard": {}}`,
		"other.json", `{"monk": {}}`)

	base := load(t, ".", Options{})
	if base.Seed != 3 || base.Clock != (Clock{9 * 3600, 1}) || base.NPCs["boss"].Max != 10 || base.NPCs["guard"].Chance != 1 {
		t.Errorf("as written: %+v", base.Settings)
	}
	if got := names(base.Sources); !slices.Equal(got, []string{"world.json", "people/npcs.json"}) {
		t.Errorf("sources %v", got)
	}

	busy := load(t, ".", Options{
		Variant: "busy", Seed: new(uint64(0)), At: new(config.Clock(60)), Light: "off", Patch: []byte(`{"npcs": {"clerk": {"trigger": 2}}}`),
	})
	boss := busy.NPCs["boss"]
	if _, kept := busy.NPCs["guard"]; kept || boss.Max != 90 || boss.Trigger != 2 || boss.Chance != 1 || busy.NPCs["clerk"].Chance != 4 {
		t.Errorf("busy: %+v", busy.NPCs)
	}
	if busy.Seed != 0 || busy.Clock.Start != 60 || busy.Light.Quality != "off" {
		t.Errorf("busy: seed %d, clock %v, light %s", busy.Seed, busy.Clock, busy.Light.Quality)
	}

	other := load(t, ".", Options{Variant: "other"})
	if _, kept := other.NPCs["clerk"]; kept || other.NPCs["monk"].Chance != 1 || !slices.Contains(names(other.Sources), "other.json") {
		t.Errorf("other: %+v from %v", other.NPCs, other.Sources)
	}
}

func TestAnObjectLaidOverAShortFormKeepsItsValue(t *testing.T) {
	write(t, "world.json", with(`"clock": "10:30", "npcs": {
		"b": {"speed": 2}, "a": {"extends": "b", "speed": {"sd": 0}}, "c": {"extends": "a", "speed": 3}},
		"variants": {"v": {"clock": {"rate": 5}, "npcs": {"b": {"speed": {"max": 9}}}}}`))
	w := load(t, ".", Options{Variant: "v"})
	if w.Clock != (Clock{10.5 * 3600, 5}) || w.NPCs["a"].Speed.Mean != 2 || w.NPCs["b"].Speed.Mean != 2 || w.NPCs["c"].Speed.Mean != 3 {
		t.Errorf("got %v, %+v", w.Clock, w.NPCs)
	}
	if mean := load(t, ".", Options{}).NPCs["a"].Speed.Mean; mean != 2 {
		t.Errorf("extended, the mean is %v", mean)
	}
	saved, err := Save(load(t, ".", Options{}), map[string]any{"clock": map[string]int{"rate": 2}})
	if err != nil || saved.Clock != (Clock{10.5 * 3600, 2}) {
		t.Errorf("saved %v, %v", saved, err)
	}
}

func TestBuiltinNPCsSpawnOnlyIfTheWorldListsThemOrNobody(t *testing.T) {
	for _, c := range []struct {
		keys               string
		adult, senior, own float64
	}{
		{``, 7, 2, 0},
		{`"npcs": {}`, 7, 2, 0},
		{`"npcs": {"own": {"extends": "senior"}}`, 0, 0, 2},
		{`"npcs": {"own": {}, "adult": {"max": 5}}`, 7, 0, 1},
		{`"variants": {"v": {"npcs": {"adult": {"chance": 3}}}}`, 3, 2, 0},
	} {
		write(t, "world.json", with(c.keys))
		variant := append(load(t, ".", Options{}).VariantNames(), Base)[0]
		npcs := load(t, ".", Options{Variant: variant}).NPCs
		if npcs["adult"].Chance != c.adult || npcs["senior"].Chance != c.senior || npcs["own"].Chance != c.own || npcs["child"].Max == 0 {
			t.Errorf("%s: got %+v", c.keys, npcs)
		}
	}
}

func TestABehaviourReplacesTheBuiltinOfItsName(t *testing.T) {
	write(t, "world.json", with(`"behaviors": {"wander": {"states": {"stand": {"do": "idle"}}}, "exit": {"extends": "leave"}}`))
	w := load(t, ".", Options{})
	if len(w.Behaviors["wander"].States) != 1 || len(w.Behaviors["exit"].States) != len(w.Behaviors["leave"].States) || len(w.Warnings) > 0 {
		t.Errorf("got %+v\n%v", w.Behaviors, w.Warnings)
	}
}

func TestPopulationsDefaultToOneAmbient(t *testing.T) {
	for keys, want := range map[string]int{``: 1, `"populations": {}`: 0} {
		write(t, "world.json", with(keys))
		if got := load(t, ".", Options{}).Populations; len(got) != want {
			t.Errorf("%q: got %v", keys, got)
		}
	}
}

func TestReloadKeepsTheOptions(t *testing.T) {
	write(t, "world.json", with(`"variants": {"v": {"seed": 5}}`))
	w := load(t, ".", Options{Variant: "v"})
	os.WriteFile("world.json", []byte(with(`"variants": {"v": {"seed": 6}}`)), 0o644)
	if again, err := w.Reload(); err != nil || again.Seed != 6 || w.Seed != 5 {
		t.Errorf("got %v, %v", again, err)
	}
}

func TestSourcesOfABrokenWorldIncludeWhatWouldMendIt(t *testing.T) {
	write(t, "world.json", with(`"npcs": "sub/npcs.json", "behaviors": "missing.json", "player": {"model": "hero.glb"}`),
		"sub/npcs.json", `{"thief": {"model": "rogue.glb"}}`)
	want := []string{"hero.glb", "missing.json", "sub/npcs.json", "sub/rogue.glb", "world.json"}
	if got := slices.Sorted(slices.Values(names(Sources(".", Options{})))); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
