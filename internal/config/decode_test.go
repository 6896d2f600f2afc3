package config

import (
	"reflect"
	"strings"
	"testing"

	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/files"
)

type zoo struct {
	Name    string            `json:"name" required:"true" doc:"What it is called."`
	Up      string            `json:"up" enum:"y,z"`
	Count   uint8             `json:"count" max:"200"`
	Open    bool              `json:"open"`
	Slope   *float32          `json:"slope" min:"0.1" max:"90"`
	Wait    Duration          `json:"wait" above:"0"`
	At      *Point            `json:"at"`
	Heights [2]float64        `json:"heights"`
	Sizes   []float64         `json:"sizes" above:"0"`
	Animals map[string]animal `json:"animals"`
	Tricks  []trick           `json:"tricks"`
	Map     File              `json:"map"`
	Extra   any               `json:"extra"`
	Hours   map[Clock]int     `json:"hours"`
}

func (z *zoo) SetDefaults() { *z = zoo{Up: "y", Sizes: []float64{1, 2}} }

type animal struct {
	Extends string `json:"extends"`
	Legs    int    `json:"legs" min:"0"`
	Speed   speed  `json:"speed"`
}

func (a *animal) SetDefaults() { *a = animal{Legs: 4} }

type speed struct {
	Mean float64 `json:"mean" short:"true" above:"0"`
	SD   float64 `json:"sd"`
}

func (s *speed) SetDefaults() { *s = speed{Mean: 1, SD: 0.25} }

type trick struct {
	Do     string `json:"do"`
	Action any    `union:"do"`
	Times  int    `json:"times"`
}

type jump struct {
	Height float64 `json:"height"`
}

func (j *jump) SetDefaults() { j.Height = 2 }

type fetch struct {
	What string `json:"what" required:"true" doc:"The thing to bring."`
}

func (trick) Kinds() []Kind {
	return []Kind{{Name: "jump", Settings: &jump{}}, {Name: "fetch", Settings: &fetch{}}}
}

func parsed(t *testing.T, name, text string) *Node {
	t.Helper()
	n, err := Parse(files.Disk(name), []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return n
}

func TestDecodeFillsOverDefaults(t *testing.T) {
	var got zoo
	err := Unmarshal("worlds/zoo.json", []byte(`{ // a comment
		"name": "z", "slope": 0.1, "wait": "2m", "at": [1, 2, 3], "sizes": [5], "count": 1e2,
		"animals": {"cub": {"extends": "cat", "speed": {"sd": 0}}, "cat": {"legs": 3, "speed": {"mean": 2}}, "cow": {"speed": 3}},
		"tricks": [{"do": "jump", "times": 2}, {"what": "ball", "do": "fetch"},],
		"map": "maps\\a.png", "extra": [true], "hours": {"10:30": 5},
	} // the end`), &got)
	if err != nil {
		t.Fatal(err)
	}
	want := zoo{
		Name: "z", Up: "y", Count: 100, Slope: new(float32(0.1)), Wait: 120, At: &Point{1, 2, 3}, Sizes: []float64{5},
		Animals: map[string]animal{"cub": {"cat", 3, speed{2, 0}}, "cat": {"", 3, speed{2, 0.25}}, "cow": {"", 4, speed{3, 0.25}}},
		Tricks:  []trick{{"jump", &jump{2}, 2}, {"fetch", &fetch{"ball"}, 0}},
		Map:     File{`maps\a.png`, files.Disk("worlds/maps/a.png")}, Extra: []any{true}, Hours: map[Clock]int{37800: 5},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func TestEachMistakeHasOneMessageAtItsPlace(t *testing.T) {
	for _, c := range []struct{ keys, at, want string }{
		{`"cuont": 1`, `"cuont"`, `unknown key "cuont"; did you mean "count"?`},
		{`"Open": true`, `"Open"`, `did you mean "open"?`},
		{`"open": true,"open" : false`, `"open" :`, `duplicate key "open"`},
		{`"extra": [{"a": 1, "a" : 2}]`, `"a" :`, `duplicate key "a"`},
		{`"count": "5"`, `"5"`, `"count" must be a number, not "5"; remove the quotes`},
		{`"count": null`, `null`, `not null; give a value, or leave it out`},
		{`"at": null`, `null`, `not null`},
		{`"count": 1.5`, `1.5`, `must be a whole number`},
		{`"count": -1`, `-1`, `must be at least 0`},
		{`"count": 300`, `300`, `300 is too large`},
		{`"count": 201`, `201`, `must be at most 200, not 201`},
		{`"slope": 1e999`, `1e999`, `too large`},
		{`"slope": 91`, `91`, `must be from 0.1 to 90`},
		{`"open": 1`, `1`, `true or false`},
		{`"up": "Z"`, `"Z"`, `did you mean "z"?`},
		{`"wait": "0s"`, `"0s"`, `must be above 0`},
		{`"wait": "10:30"`, `"10:30"`, `is a time of day`},
		{`"at": [1, null, 3]`, `[1`, `three numbers`},
		{`"heights": [1]`, `[1`, `a list of 2 values, not 1`},
		{`"sizes": 3`, `3`, `put it in [ ]`},
		{`"sizes": [1, 0]`, `0]`, `each value in "sizes" must be above 0`},
		{`"animals": []`, `[]`, `an object of named entries`},
		{`"animals": {"": {}}`, `""`, `needs a name`},
		{`"animals": {"a": {"speed": -1}}`, `-1`, `above 0`},
		{`"animals": {"cub": {"extends": "cta"}, "cat": {}}`, `"cta"`, `did you mean "cat"?`},
		{`"animals": {"a": {"extends": "b"}, "b": {"extends":"a" }}`, `"a" }`, `a → b → a`},
		{`"animals": {"a": {"legs": -2}, "b": {"extends": "a"}}`, `-2`, `at least 0`},
		{`"tricks": [{"do": "jmup", "height": 1}]`, `"jmup"`, `did you mean "jump"?`},
		{`"tricks": [{"times": 1}]`, `{"times"`, `needs the key "do"; choose from jump, fetch`},
		{`"tricks": [{"do": "jump", "what": "x"}]`, `"what"`, `only with fetch`},
		{`"tricks": [{"do": "fetch"}]`, `{"do"`, `needs the key "what": the thing to bring`},
		{`"tricks": [{"do": "fetch", "waht": "x"}]`, `"waht"`, `did you mean "what"?`},
		{`"hours": {"25:00": 1}`, `"25:00"`, `not a time of day`},
	} {
		err := Unmarshal("zoo.json", []byte("{\"name\": \"z\",\n"+c.keys+"}"), new(zoo))
		list, _ := err.(diag.List)
		if len(list) != 1 || !strings.Contains(list[0].Message, c.want) || list[0].Line != 2 || list[0].Column != 1+strings.Index(c.keys, c.at) {
			t.Errorf("%s: got %v\nwant %q at %s", c.keys, err, c.want, c.at)
		}
	}
}

func TestAllMistakesAreReportedAndLeaveDefaults(t *testing.T) {
	var z zoo
	list, _ := Unmarshal("zoo.json", []byte(`{"up": "x", "slope": 100, "colour": 1}`), &z).(diag.List)
	if len(list) != 4 || z.Up != "y" || z.Slope != nil {
		t.Errorf("got %+v and\n%v", z, list)
	}
}

func TestPlacesSurvivePatchesAndExtends(t *testing.T) {
	base := parsed(t, "base.json", "{\"name\": \"z\",\n\"animals\": {\"é\": {\"legs\": 2}}, \"sizes\": [1, 2]}")
	patch := parsed(t, "patch.json", `{"animals": {"cub": {"extends": "é"}}}`)
	var problems diag.List
	at := Decode(Merge(base, patch), new(zoo), &problems)
	for want, scope := range map[string]diag.Scope{
		"base.json:2:27":  at.In("animals", "cub", "legs"),
		"patch.json:1:21": at.In("animals", "cub", "speed", "mean"),
		"base.json:2:45":  at.In("sizes").Index(1),
	} {
		if got := scope.Place().String(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
