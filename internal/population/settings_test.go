package population

import (
	"strings"
	"testing"

	"github.com/throng-crowd/throng/internal/config"
)

func TestMistakesNameTheirPlaceAndCure(t *testing.T) {
	ambient := func(keys string) string { return `"populations": {"p": {"kind": "ambient", ` + keys + `}}` }
	for text, want := range map[string]string{
		`"populations": {"p": {"kind": "ambeint"}}`:                                `did you mean "ambient"?`,
		`"populations": {"p": {}}`:                                                 `"kind"`,
		ambient(`"behavior": "wnder"`):                                             `did you mean "wander"?`,
		ambient(`"npc": ["adlt"]`):                                                 `did you mean "adult"?`,
		ambient(`"in": ["esat"]`):                                                  `did you mean "east"?`,
		ambient(`"vary": {"r": {"chances": {"x": 1}}}`):                            `unknown NPC or tag "x"`,
		ambient(`"vary": {"r": {"in": ["wset"], "factor": 2}}`):                    `did you mean "west"?`,
		ambient(`"vary": {"r": {"from": "8:00", "until": "08:00", "factor": 2}}`):  `the rule ends as it begins`,
		ambient(`"vary": {"r": {"from": "8:00"}}`):                                 `this rule changes nothing`,
		ambient(`"npc": ["guard"]`):                                                `all chances are zero`,
		`"npcs": {"a": {"chance": 0}},` + ambient(`"density": 1`):                  `w.json:1:10: all chances are zero`,
		`"npcs": {"a": {"max": 0}, "b": {"chance": 0}},` + ambient(`"density": 1`): `has a "max" of zero`,
		ambient(`"areas": {"a": {}}`):                                              `this has no size`,
		ambient(`"areas": {"a": {"radius": 5, "width": 3}}`):                       `both a circle and a box`,
		ambient(`"areas": {"a": {"radius": 5, "inner": 5}}`):                       `make "inner" less than 5`,
		ambient(`"areas": {"a": {"width": 5, "length": 5, "angle": 5}}`):           `a box has no use`,
		ambient(`"despawn": {"radius": 50, "inner": 5}`):                           `remove "inner"`,
		ambient(`"despawn": 50, "areas": {"a": {"radius": 30, "ahead": 25}}`):      `a radius of 55 or more`,
		ambient(`"despawn": {"radius": 50, "angle": 350}, "areas": {"a": 30}`):     `reaches outside the despawn area`,
		ambient(`"despawn": {"radius": 50, "vertical": 5}, "areas": {"a": 30}`):    `a "vertical" of at most 5`,
	} {
		if _, problems := tryPlan(t, text, false); len(problems) != 1 || !strings.Contains(problems.Error(), want) {
			t.Errorf("%s:\ngot  %v\nwant %s", text, problems, want)
		}
	}
}

func TestSettingsThatAreNoMistake(t *testing.T) {
	for _, keys := range []string{
		`"despawn": 50, "areas": {"a": 50}`,
		`"despawn": {"width": 60, "length": 100, "ahead": 20}, "areas": {"a": {"radius": 60, "angle": 50}, "b": 20}`,
		`"npc": ["guard"], "vary": {"night": {"from": "22:00", "until": "6:00", "chances": {"staff": 1}}}`,
	} {
		if _, problems := tryPlan(t, `"populations": {"p": {"kind": "ambient", `+keys+`}}`, false); len(problems) > 0 {
			t.Errorf("%s: %v", keys, problems)
		}
	}
}

func TestDefaultAreasFollowWhatIsGiven(t *testing.T) {
	for keys, want := range map[string][3]float64{ // the reach of sight, the spawn area and the despawn area
		`"density": 0.1`:     {60, 72, 84},
		`"sight": 100`:       {100, 112, 124},
		`"areas": {"a": 30}`: {60, 30, 42},
		`"despawn": 40`:      {60, 36, 40},
		`"despawn": 200`:     {60, 72, 200},
	} {
		var populations map[string]Settings
		if err := config.Unmarshal("w.json", []byte(`{"p": {"kind": "ambient", `+keys+`}}`), &populations); err != nil {
			t.Fatal(err)
		}
		var got [3]float64
		for _, o := range Outlines(populations) {
			for _, corner := range o.Rings[0] {
				i := map[string]int{"sight": 0, "spawn": 1, "despawn": 2}[o.Use]
				got[i] = max(got[i], corner[1])
			}
		}
		if sight, farthest := Reach(populations); got != want || sight != want[0] || farthest != max(want[0], want[2]) {
			t.Errorf("%s: outlines reach %v, and Reach gives %g and %g; want %v", keys, got, sight, farthest, want)
		}
	}
}

func TestARuleHoldsOverMidnightAndOnLaterDays(t *testing.T) {
	var r Rule
	if err := config.Unmarshal("w.json", []byte(`{"from": "22:00", "until": "06:00"}`), &r); err != nil {
		t.Fatal(err)
	}
	for hour, want := range map[float64]bool{0: true, 5.99: true, 6: false, 21.99: false, 22: true, 24 + 3: true, 24 + 12: false} {
		if r.holds(hour*3600) != want {
			t.Errorf("at hour %g it should be %v", hour, want)
		}
	}
}
