package person

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/files"
	"github.com/throng-crowd/throng/internal/realdata"
	"github.com/throng-crowd/throng/internal/rng"
)

func read(t *testing.T, file, text string) (map[string]Config, diag.List) {
	t.Helper()
	tree, err := config.Parse(files.Disk(file), []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	var configs map[string]Config
	var problems diag.List
	at := config.Decode(tree, &configs, &problems)
	Check(at, configs, []string{"wander", "accompany"})
	return configs, problems.Sorted()
}

func catalog(t *testing.T, text string) *Catalog {
	t.Helper()
	configs, problems := read(t, "npcs.json", text)
	if problems != nil {
		t.Fatal(problems)
	}
	return NewCatalog(configs)
}

func TestTheBuiltinNPCsHaveNoMistakes(t *testing.T) {
	if got := catalog(t, string(Builtin)).Names(); !slices.Equal(got, []string{"adult", "child", "senior"}) {
		t.Errorf("got %v", got)
	}
}

func TestOneConfigExtendsAnother(t *testing.T) {
	c := catalog(t, `{"a": {"extends": "b", "speed": {"sd": 0}, "vars": {"y": true}},
		"b": {"model": "child", "speed": {"mean": 2}, "colors": ["#c43"], "height": 1.2, "vars": {"x": 1}, "tags": ["small"]}}`)
	a := c.Kinds[0]
	if a.Model.Name != "child" || a.Speed.at(0.9) != 2 || a.Colors[0] != (Color{0xcc, 0x44, 0x33}) || a.Height != 1.2 || len(a.Vars) != 2 || !a.Is("small") {
		t.Errorf("got %+v", a)
	}
}

func TestSpeedsFollowTheirDistribution(t *testing.T) {
	c := catalog(t, `{"a": {"speed": {"mean": 1.34, "sd": 0.26}}, "b": {"speed": {"mean": 1.34, "sd": 0.26, "min": 1.2, "max": 1.4}}}`)
	const n = 20_000
	var sum, squares float64
	for i := range uint64(n) {
		var a, b Person
		a.Become(0, rng.New(i))
		b.Become(1, rng.New(i))
		speed := float64(a.Speed(c))
		sum, squares = sum+speed, squares+speed*speed
		if cut := b.Speed(c); cut < 1.2 || cut > 1.4 || speed < 0.55 {
			t.Fatalf("drew %v and %v", speed, cut)
		}
	}
	if mean, sd := sum/n, math.Sqrt(squares/n-sum*sum/n/n); math.Abs(mean-1.34) > 0.005 || math.Abs(sd-0.26) > 0.01 {
		t.Errorf("the mean is %v, and the deviation %v", mean, sd)
	}
}

func TestCompanionsAreDrawnByChanceAndNumber(t *testing.T) {
	c := catalog(t, `{"a": {"group": {"chance": 0.5, "with": ["b", {"npc": "c", "min": 0, "max": 2}]}}, "b": {}, "c": {}}`)
	r, sizes := rng.New(1), [4]int{}
	for range 6000 {
		sizes[len(c.Kinds[0].Group.Draw(c, &r, nil))]++
	}
	for size, want := range []int{3000, 1000, 1000, 1000} {
		if sizes[size] < want*9/10 || sizes[size] > want*11/10 {
			t.Errorf("the groups by size are %v", sizes)
		}
	}
}

func TestMistakes(t *testing.T) {
	for text, want := range map[string]string{
		`"model": "adlt"`:                                       `1:17: unknown model "adlt"; did you mean "adult"?`,
		`"model": "hero.fbx"`:                                   `export it as .glb`,
		`"model": "hero.glb"`:                                   `there is no model at hero.glb`,
		`"clips": {"walk": "wlk"}`:                              `unknown clip "wlk"`,
		`"behavior": "wnder"`:                                   `did you mean "wander"?`,
		`"colors": ["red"]`:                                     `is not a colour`,
		`"speed": {"mean": 1, "min": 2}`:                        `is above the mean`,
		`"vars": {"my var": 1}`:                                 `could not name the variable`,
		`"vars": {"x": [1]}`:                                    `a variable holds`,
		`"vars": {"n": true}`:                                   `a name has one type`,
		`"group": {"with": ["c"]}`:                              `unknown NPC "c"`,
		`"group": {"with": ["b", "b"]}`:                         `in the group twice`,
		`"group": {"with": [{"npc": "b", "min": 3, "max": 2}]}`: `below "min"`,
	} {
		_, problems := read(t, "npcs.json", `{"a": {`+text+`}, "b": {"vars": {"n": 1}}}`)
		if len(problems) != 1 || !strings.Contains(problems.Error(), want) {
			t.Errorf("%s: want %s, got\n%v", text, want, problems)
		}
	}
}

func TestAModelThatIsNoGLTFIsAMistakeAndStillWatched(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "hero.glb"), []byte("glTF"), 0o644); err != nil {
		t.Fatal(err)
	}
	configs, problems := read(t, filepath.Join(dir, "npcs.json"), `{"a": {"model": "hero.glb"}, "b": {}}`)
	if len(problems) != 1 || !strings.Contains(problems[0].Message, "cannot be used") || !slices.Equal(Sources(configs), []files.Ref{configs["a"].Model.Ref}) {
		t.Errorf("got %v, and the sources %v", problems, Sources(configs))
	}
}

func TestAUsersModelIsHeldAgainstItsClips(t *testing.T) {
	file := filepath.Join(filepath.Dir(realdata.Path(t, "characters/Rogue.glb")), "npcs.json")
	configs, problems := read(t, file, `{"a": {"model": "Rogue.glb", "clips": {"hooray": "Cheer"}}}`)
	if err := problems.Err(); err != nil {
		t.Fatal(err)
	}
	var models Models
	for clip, want := range map[string]bool{"hooray": false, "Cheer": false, "wave": false, "Cher": true} {
		if _, lacks := models.Lacks(new(configs["a"]), clip); lacks != want {
			t.Errorf("that it lacks %q is %v", clip, lacks)
		}
	}
}
