package world

import (
	"encoding/json"
	"os"
	"strings"
	"testing"
)

const commented = `// my yard
{
  "scene": {"file": "level.obj"}, // exported on Monday
  "navmesh": {
    "radius": 0.3, // wide
  },
  "npcs": "npcs.json",
  "variants": {"slim": {"navmesh": {"radius": 0.1}}},
}
`

const commentedNPCs = "{\r\n  // who\r\n  \"clerk\": {\"max\": 10}\r\n}\r\n"

func wantFile(t *testing.T, name, want string) {
	t.Helper()
	if got, _ := os.ReadFile(name); string(got) != want {
		t.Errorf("%s holds\n%s\nwant\n%s", name, got, want)
	}
}

func TestSaveChangesEachValueWhereItIsWritten(t *testing.T) {
	write(t, "world.json", commented, "npcs.json", commentedNPCs)
	w := load(t, ".", Options{Patch: []byte(`{"seed": 9}`)})
	saved, err := Save(w, json.RawMessage(`{"navmesh": {"radius": 0.25}, "start": [1, 0, 2], "npcs": {"clerk": {"max": 20}}}`))
	if err != nil {
		t.Fatal(err)
	}
	wantFile(t, "world.json", strings.NewReplacer("0.3,", "0.25,", "}}},\n", "}}},\n  \"start\": [1, 0, 2],\n").Replace(commented))
	wantFile(t, "npcs.json", strings.Replace(commentedNPCs, "10", "20", 1))
	if saved.Navmesh.Radius != 0.25 || saved.NPCs["clerk"].Max != 20 || saved.Seed != 1 {
		t.Errorf("got %+v", saved.Settings)
	}
}

func TestSaveUnderAVariantTakesEffect(t *testing.T) {
	write(t, "world.json", commented, "npcs.json", commentedNPCs)
	saved, err := Save(load(t, ".", Options{Variant: "slim"}), map[string]any{"navmesh": map[string]any{"radius": 0.15, "climb": 0.2}})
	if err != nil {
		t.Fatal(err)
	}
	wantFile(t, "world.json", strings.NewReplacer("0.1}", "0.15}", "// wide\n", "// wide\n    \"climb\": 0.2,\n").Replace(commented))
	if saved.Navmesh.Radius != 0.15 || saved.Navmesh.Climb != 0.2 {
		t.Errorf("got %+v", saved.Navmesh)
	}
}

func TestSaveUnderAVariantEditsTheFileThatItIncludes(t *testing.T) {
	text := with(`"variants": {"v": {"npcs": "npcs.json"}}`)
	write(t, "world.json", text, "npcs.json", commentedNPCs)
	if _, err := Save(load(t, ".", Options{Variant: "v"}), json.RawMessage(`{"npcs": {"clerk": {"max": 20}}}`)); err != nil {
		t.Fatal(err)
	}
	wantFile(t, "world.json", text)
	wantFile(t, "npcs.json", strings.Replace(commentedNPCs, "10", "20", 1))
}

func TestSaveKeepsWhatWasTypedSinceLoading(t *testing.T) {
	write(t, "world.json", commented, "npcs.json", commentedNPCs)
	w := load(t, ".", Options{})
	os.WriteFile("world.json", []byte("// newer\n"+commented), 0o644)
	if _, err := Save(w, json.RawMessage(`{"navmesh": {"radius": 0.2}}`)); err != nil {
		t.Fatal(err)
	}
	wantFile(t, "world.json", "// newer\n"+strings.Replace(commented, "0.3,", "0.2,", 1))
}

func TestSaveRefusals(t *testing.T) {
	write(t, "world.json", commented, "npcs.json", commentedNPCs, "level.obj", "v 0 0 0")
	for _, c := range []struct{ world, patch, want string }{
		{".", `{"npcs": {"clerk": {"max": 20}}, "navmesh": {"radius": -1}}`, `"radius" must be above 0`},
		{".", `[1]`, "a patch is an object"},
		{"town", `{"seed": 2}`, "throng init town DIR"},
		{"level.obj", `{"seed": 2}`, "throng init level.obj DIR"},
	} {
		if _, err := Save(load(t, c.world, Options{}), json.RawMessage(c.patch)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.world, err, c.want)
		}
	}
	wantFile(t, "world.json", commented)
	wantFile(t, "npcs.json", commentedNPCs)
	wantFile(t, "level.obj", "v 0 0 0")
}
