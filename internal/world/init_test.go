package world

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const yard = "v -20 0 -20\nv -20 0 20\nv 20 0 20\nv 20 0 -20\nf 1 2 3 4\n"

func TestInitWritesACleanWorldThatLinksItsSchema(t *testing.T) {
	write(t, "levels/my yard.obj", yard)
	for level, wantLevel := range map[string]string{"levels/my yard.obj": "levels/my yard.obj", "town": "worlds/town/town.glb"} {
		dir := filepath.Join("worlds", filepath.Base(level))
		if _, warnings, err := Init(level, dir); err != nil || len(warnings) > 0 {
			t.Fatal(err, warnings)
		}
		for _, variant := range append(load(t, dir, Options{}).VariantNames(), Base) {
			w := load(t, dir, Options{Variant: variant})
			if _, err := w.Level.Read(); err != nil || filepath.ToSlash(w.Level.String()) != wantLevel || len(w.Warnings) > 0 {
				t.Errorf("%s: level %s, %v, %v", level, w.Level, err, w.Warnings)
			}
			if linked, _ := w.File.Sibling(w.Schema).Read(); string(linked) != string(Schema()) {
				t.Errorf("%s: %q is not the schema", level, w.Schema)
			}
		}
		if npcs, _ := os.ReadFile(filepath.Join(dir, "npcs.json")); !strings.Contains(string(npcs), SchemaName+"#/definitions/npcs") {
			t.Errorf("%s: npcs.json links no schema", level)
		}
	}
}

func TestInitWritesTheWorldInWhichALevelCanBeCured(t *testing.T) {
	write(t, "flipped.obj", strings.Replace(yard, "1 2 3 4", "4 3 2 1", 1))
	_, warnings, err := Init("flipped.obj", "w")
	if err != nil || warnings.Err() != nil || !strings.Contains(warnings.Error(), `"flip"`) || !exists("w/world.json") {
		t.Errorf("got %v and %v", warnings, err)
	}
}

func TestInitRefusalsWriteNothing(t *testing.T) {
	write(t, "yard.obj", yard, "empty.obj", "", "mine/npcs.json", "mine", "world.json", with(""))
	for _, c := range []struct{ level, dir, want string }{
		{"yard.obj", "mine", "npcs.json: this file is already there"},
		{"gone.obj", "new", "gone.obj: no such file"},
		{"empty.obj", "new", "empty"},
		{"world.json", "new", "not a level file"},
		{"mine", "new", "not a level file"},
	} {
		if _, _, err := Init(c.level, c.dir); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.level, err, c.want)
		}
	}
	wantFile(t, "mine/npcs.json", "mine")
	if exists("new") || exists("mine/world.json") {
		t.Error("a refusal left files")
	}
}

func TestAMapsStarterHoldsWhenItsCommentsAreTakenOff(t *testing.T) {
	write(t, "a.osm", `<osm><bounds minlon="8.670" minlat="49.410" maxlon="8.672" maxlat="49.411"/>
		<node id="1" lon="8.6705" lat="49.4102"/><node id="2" lon="8.6715" lat="49.4108"/>
		<way id="1"><nd ref="1"/><nd ref="2"/><tag k="highway" v="footway"/></way></osm>`,
		"w/lectures.xlsx", "faculty,building,seats,start,end\na,1,9,8:00,9:00")
	if _, _, err := Init("A.OSM", "w"); err != nil {
		t.Fatal(err)
	}
	text, _ := os.ReadFile("w/world.json")
	os.WriteFile("w/world.json", []byte(strings.ReplaceAll(string(text), `// "`, `"`)), 0o644)
	if w := load(t, `W\`, Options{Variant: "closed"}); w.Start == nil || len(w.Places) != 1 || len(w.Populations) != 2 {
		t.Errorf("got %+v", w.Settings)
	}
}

func TestAMapThatIsTooLargeGetsAWorldToGiveItsBoundsIn(t *testing.T) {
	write(t, "city.osm", `<osm><node id="1" lon="8.6" lat="49.4"/><node id="2" lon="8.8" lat="49.5"/>
		<way id="1"><nd ref="1"/><nd ref="2"/><tag k="highway" v="footway"/></way></osm>`)
	_, warnings, err := Init("city.osm", "w")
	text, _ := os.ReadFile("w/world.json")
	if err != nil || !strings.Contains(warnings.Error(), `set "bounds"`) || !strings.Contains(string(text), `"bounds": [8.6950, 49.4450, 8.7050, 49.4550]`) {
		t.Errorf("got %v, %v and\n%s", err, warnings, text)
	}
}
