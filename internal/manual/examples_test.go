package manual

import (
	"bytes"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/throng-crowd/throng/assets"
	"github.com/throng-crowd/throng/internal/bake"
	"github.com/throng-crowd/throng/internal/cli/review"
	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/scene/gltf"
	"github.com/throng-crowd/throng/internal/scene/shape"
	"github.com/throng-crowd/throng/internal/world"
)

var (
	lineComments = regexp.MustCompile(`(?m)^\s*//.*\n`)
	wholeWorld   = regexp.MustCompile(`^\{(?s:.*)"scene": \{\s*"file": "([^"]+)"`)
	fileName     = regexp.MustCompile(`"([^"]+\.(?:glb|wkt|osm))"`)

	// elsewhere matches the mistakes of an excerpt whose names and files are in the rest of its world.
	elsewhere = regexp.MustCompile(`unknown (place|hazard|NPC|signal|behaviour|state|clip|mesh)|no such file`)
)

// A block of jsonc is a world, or an excerpt of one. The walk-throughs' files are checked by being run.
func TestEveryExampleOfAWorldIsSound(t *testing.T) {
	count := 0
	for _, p := range readManual(t) {
		for _, b := range p.blocks {
			if b.language != "jsonc" || slices.Contains(walkThroughs, p.path) {
				continue
			}
			count++
			t.Run(fmt.Sprintf("%s:%d", path.Base(p.path), b.line), func(t *testing.T) {
				if problems := checkExample(t, strings.TrimSpace(lineComments.ReplaceAllString(b.text, ""))); len(problems) > 0 {
					t.Error(problems)
				}
			})
		}
	}
	if count < 20 {
		t.Errorf("found only %d examples", count)
	}
}

func checkExample(t *testing.T, text string) diag.List {
	switch level := wholeWorld.FindStringSubmatch(text); {
	case strings.HasPrefix(text, `"movement"`) && strings.Contains(text, "\n"): // alternatives, one a line
		first, rest, _ := strings.Cut(text, "\n")
		return append(checkExcerpt(t, first), checkExample(t, rest)...)
	case level == nil:
		return checkExcerpt(t, text)
	case strings.Contains(level[1], ".osm"):
		return load(t, text) // no stand-in has a real map's places
	}
	problems, err := review.World(t.Context(), furnish(t, text), bake.Options{NoCache: true})
	if err != nil {
		t.Fatal(err)
	}
	return problems
}

// checkExcerpt tries it in each part of a world where it may belong, and returns the fewest mistakes.
func checkExcerpt(t *testing.T, text string) diag.List {
	if strings.HasPrefix(text, "{") {
		text = strings.TrimSuffix(text[1:], "}")
	}
	var tries []diag.List
	for _, frame := range []string{"%s", `"npcs": {%s}`, `"behaviors": {%s}`, `"places": {%s}`, `"populations": {"p": {"kind": "ambient", %s}}`} {
		keys := fmt.Sprintf(frame, text+"\n")
		if !strings.Contains(text, `"scene":`) {
			keys = `"scene": {"file": "level.glb"}, ` + keys
		}
		tries = append(tries, load(t, "{"+keys+"}"))
	}
	return slices.MinFunc(tries, func(a, b diag.List) int { return len(a) - len(b) })
}

func load(t *testing.T, text string) diag.List {
	_, problems := world.Inspect(furnish(t, text), world.Options{})
	return slices.DeleteFunc(problems, func(p *diag.Problem) bool { return p.Warning || elsewhere.MatchString(p.Message) })
}

// house is a map of one building, where the manual's examples lie.
const house = `<osm version="0.6">
<node id="1" lon="8.670" lat="49.416"/><node id="2" lon="8.671" lat="49.416"/><node id="3" lon="8.671" lat="49.417"/>
<way id="1"><nd ref="1"/><nd ref="2"/><nd ref="3"/><nd ref="1"/><tag k="building" v="yes"/></way></osm>`

// furnish writes a world into a folder of its own, with a stand-in for each level and character that it names.
func furnish(t *testing.T, text string) (dir string) {
	var floor bytes.Buffer
	if err := gltf.Write(&floor, shape.Scene(shape.Floor(-20, -20, 20, 20, 0))); err != nil {
		t.Fatal(err)
	}
	character, err := fs.ReadFile(assets.Characters, "adult.glb")
	if err != nil {
		t.Fatal(err)
	}
	levels := map[string][]byte{".glb": floor.Bytes(), ".wkt": []byte("POLYGON((-5 -5, 65 -5, 65 35, -5 35, -5 -5))"), ".osm": []byte(house)}
	text = strings.ReplaceAll(text, ".osm.pbf", ".osm")
	r := reader{T: t, dir: t.TempDir()}
	r.save(world.FileName, []byte(text))
	for _, name := range fileName.FindAllStringSubmatch(text, -1) {
		if strings.Contains(text, `"model": `+name[0]) {
			r.save(name[1], character)
		} else {
			r.save(name[1], levels[path.Ext(name[1])])
		}
	}
	return r.dir
}
