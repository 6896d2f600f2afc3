package main

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/throng-crowd/throng/internal/cli"
	"github.com/throng-crowd/throng/internal/diag"
)

// Each line with a mistake ends in a comment: the text under the caret, and words of the message.
var mistaken = map[string]string{
	"world.json": `{
  "scene": {"file": "yard.obj"},
  "navmsh": {},                                   // "navmsh" | did you mean "navmesh"?
  "seed": 1, "seed": 2,                           // "seed": 2 | duplicate key
  "start": [3, 40, 3],                            // [3, 40 | not on a floor
  "player": {"walk": "fast"},                     // "fast" | must be a number
  "navmesh": {"slope": 200},                      // 200 | from 0 to 80
  "places": {
    "gate": {"at": [2, 0, 2]},
    "roof": {"at": [15, 4, 15]},                  // | reach
  },
  "npcs": "npcs.json",
  "behaviors": "behaviors.json",
  "populations": {"street": {"kind": "ambient",
    "areas": {"wide": {"radius": 90}},            // | despawn
    "despawn": {"radius": 70}}},
  "variants": {"late": {"clock": "25:00"}},       // "25:00" | in the variant "late"
}`,
	"npcs.json": `{                               // | chance
  "clerk": {"chance": 0, "behavior": "work"},
  "ghost": {"chance": 0, "model": "adlut"},       // "adlut" | did you mean "adult"?
  "monk": {"chance": 0, "behavior": "wrok"},      // "wrok" | did you mean "work"?
}`,
	"behaviors.json": `{"work": {"start": "go", "states": {
  "go": {"do": "go_to", "then": "wave",
    "place": "gaet"},                             // "gaet" | did you mean "gate"?
  "wave": {"do": "play",
    "clip": "waev",                               // "waev" | did you mean "wave"?
    "on": [{"to": "og"},                          // "og" | unknown state
      {"when": "elapsd > 2", "to": "go"}]},       // | elapsed
  "lost": {"do": "idle"},                         // | warning: nothing leads to
}}}`,
}

func TestCheckReportsEveryKindOfMistakeAtOnce(t *testing.T) {
	inYard(t)
	for name, text := range mistaken {
		put(t, name, text)
	}
	got := result[checkResult](t, cli.Failed, "check", ".")
	left := slices.Clone(got.Problems)
	for name, text := range mistaken {
		for i, line := range strings.Split(text, "\n") {
			code, comment, marked := strings.Cut(line, "//")
			under, words, _ := strings.Cut(comment, "| ")
			found := slices.IndexFunc(left, func(p *diag.Problem) bool {
				return p.File == name && p.Line == i+1 && strings.Contains(p.Error(), words) && strings.HasPrefix(code[p.Column-1:], strings.TrimSpace(under))
			})
			if marked && found < 0 {
				t.Errorf("%s:%d: not reported: %s", name, i+1, comment)
			} else if marked {
				left = slices.Delete(left, found, found+1)
			}
		}
	}
	if len(left) > 0 || got.Warnings != 1 || got.Mistakes != len(got.Problems)-1 {
		t.Errorf("%d mistakes and %d warnings; not expected:\n%v", got.Mistakes, got.Warnings, left)
	}

	out, _ := throng(t, cli.Failed, "check", ".")
	holds(t, out, "world.json:3:3: unknown key \"navmsh\"; did you mean \"navmesh\"?\n   \"navmsh\": {},", "\n   ^\n", "mistakes, 1 warning\n")
	if _, err := os.Stat("baked"); err == nil {
		t.Error("check wrote a bake")
	}
}

func TestWarningsFailOnlyAStrictCheck(t *testing.T) {
	inYard(t)
	put(t, "world.json", `{"scene": {"file": "yard.obj"}, "behaviors": {"b": {"start": "a", "states": {"a": {"do": "idle"}, "lost": {"do": "idle"}}}}}`)
	out, _ := throng(t, cli.Done, "check", ".")
	holds(t, out, "no mistakes, 1 warning")
	throng(t, cli.Failed, "check", ".", "--strict")
}

func TestCheckBakesAVariantThatChangesTheNavmesh(t *testing.T) {
	inYard(t)
	put(t, "world.json", `{"scene": {"file": "yard.obj"}, "start": [2, 0, 2], "places": {"gate": {"at": [3, 0, 3]}},
		"variants": {"same": {"seed": 2}, "small": {"scene": {"scale": 0.25}, "start": [0.5, 0, 0.5], "places": {"gate": {"at": [25, 0, 25]}}}}}`)
	if got := result[checkResult](t, cli.Failed, "check", "."); got.Mistakes != 1 || !strings.HasPrefix(got.Problems[0].Message, `in the variant "small"`) {
		t.Errorf("got %v", got.Problems)
	}
}

func TestTheTownChecksClean(t *testing.T) {
	t.Setenv("THRONG_CACHE", t.TempDir())
	throng(t, cli.Done, "check", "town", "--strict")
}
