package world

import (
	"strings"
	"testing"

	"github.com/throng-crowd/throng/internal/files"
)

func TestEachMistakeInPuttingAWorldTogetherIsReportedOnce(t *testing.T) {
	for _, c := range []struct{ world, npcs, variant, want string }{
		{world: ``, want: "world.json"},
		{world: `[]`, want: "world.json:1:1: a world file is an object"},
		{world: `{}`, want: `world.json:1:1: the file needs the key "scene"`},
		{world: `{"scene": {}}`, want: `world.json:1:11: `},
		{world: `{"version": 2, "future": 1}`, want: "world.json:1:13: this world is of version 2"},
		{world: with(`"npcs": "gone.json"`), want: "world.json:2:9: gone.json: no such file"},
		{world: with(`"behaviors": [{"name": "wander"}]`), want: `world.json:2:14: "behaviors" must be an object`},
		{world: with(`"npcs": 3`), want: `world.json:2:9: "npcs" must be an object`},
		{world: with(`"npcs": "npcs.json"`), npcs: "{\n\"a\": {]}", want: "npcs.json:2:7: "},
		{world: with(`"npcs": "npcs.json"`), npcs: `["a"]`, want: `npcs.json:1:1: a file of "npcs" is an object`},
		{world: with(`"npcs": "npcs.json"`), npcs: `{"npcs": {"a": {}}}`, want: `remove the outer "npcs"`},
		{world: with(`"npcs": "npcs.json"`), npcs: `{"a": {"max": null}}`, want: `npcs.json:1:15: "max" must be a number, not null`},
		{world: with(`"npcs": "npcs.json"`), npcs: `{"adult": {"max": 1, "max": 2}}`, want: `npcs.json:1:22: duplicate key "max"`},
		{world: with(`"npcs": {"a": {"behavior": "wnder"}, "b": {"extends": "a"}}`), want: `world.json:2:28: unknown behavio`},
		{world: with(`"variants": {"all": {}}`), want: "world.json:2:21: --variant all has a meaning"},
		{world: with(`"variants": {"v": 3}`), variant: "v", want: "world.json:2:19: a variant is an object"},
		{world: with(`"variants": {"v": {"variants": {}}}`), variant: "v", want: "a variant cannot have variants"},
		{world: with(`"variants": {"packed": {}}`), variant: "paked", want: `unknown variant "paked"; did you mean "packed"?`},
		{world: with(`"variants": {"v": {"seed": -1}}`), variant: "v", want: `world.json:2:28: "seed" must be at least 0`},
	} {
		write(t, "world.json", c.world, "npcs.json", c.npcs)
		_, err := Load(".", Options{Variant: c.variant})
		if problems := Problems(err); len(problems) != 1 || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s %s:\ngot  %v\nwant %s", c.world, c.npcs, err, c.want)
		}
	}
}

func TestAnUnreadableIncludeDoesNotMakeItsNamesUnknown(t *testing.T) {
	write(t, "world.json", with(`"behaviors": "b.json", "npcs": {"a": {"behavior": "stroll", "mx": 3}}`), "b.json", `{"stroll": {`)
	w, problems := Inspect(".", Options{})
	if w != nil || len(problems) != 2 || problems[0].File != "b.json" || !strings.Contains(problems[1].Message, `"mx"`) {
		t.Errorf("got\n%v", problems)
	}
}

func FuzzParse(f *testing.F) {
	for _, text := range folderOf(starter, "starter") {
		f.Add(text)
	}
	f.Add([]byte(with(`"npcs": {"a": {"extends": "b"}, "b": {"extends": "a", "group": {"with": ["a"]}}}, "variants": {"v": {"npcs": null}}`)))
	f.Add([]byte(with(`"places": {"p": {"area": "POLYGON((0 0,1 0,1 1,0 0))", "queue": 3}}, "populations": {"s": {"kind": "ambient"}}`)))
	f.Add([]byte(with(`"behaviors": {"b": {"states": {"s": {"do": "idle", "for": [1, 2], "on": [{"when": "elapsed > 2", "to": "s"}]}}}}`)))
	f.Fuzz(func(t *testing.T, text []byte) {
		for _, variant := range []string{"", "v"} {
			w, err := Parse(files.Bundled(starter, "starter/world.json"), text, Options{Variant: variant})
			if (w == nil) == (err == nil) {
				t.Fatalf("got %v and %v", w, err)
			}
			for _, p := range Problems(err) {
				if p.File == "" || p.Message == "" {
					t.Errorf("a problem lacks its file or its message: %+v", *p)
				}
			}
		}
	})
}
