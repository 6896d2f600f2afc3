package study

import (
	"os"
	"strings"
	"testing"

	"github.com/throng-crowd/throng/internal/population"
)

// Settings keep much of what they have parsed to themselves, where a hash of their JSON might not see it.
func TestEveryKindOfSettingCountsAmongTheInputs(t *testing.T) {
	keys := hallPlaces + `, "clock": {"start": "10:30"}, "movement": {"model": "anticipate"},
		"npcs": {"adult": {"speed": {"mean": 1.3, "sd": 0.2}, "age": [20, 40], "radius": 0.21}},
		"behaviors": {"b": {"start": "s", "states": {"s": {"do": "idle", "for": [4, 8], "on": [{"when": "elapsed > 2", "to": "t"}]}, "t": {"do": "leave"}}}},
		"populations": {
			"p": {"kind": "placed", "count": 3, "in": "hall", "delay": [0, 10], "exit": "west", "behavior": "b"},
			"q": {"kind": "placed", "at": [{"at": [4, 0, -7], "delay": 5}]}},
		"events": {"e": {"at": "60s", "do": [{"close": "east door"}]}},
		"measures": {"lines": {"l": {"line": "LINESTRING(21 4, 21 6)", "from": 11}}, "areas": {"a": ` + box(1, 1, 5, 5) + `}}`
	seen := map[string]string{}
	for _, edit := range [][2]string{
		{"", ""}, {"10:30", "10:31"}, {"anticipate", "social-force"}, {`"model": "anticipate"`, `"avoidance": false`},
		{"1.3,", "1.4,"}, {"0.2}", "0.1}"}, {"[20, 40]", "[20, 41]"}, {"0.21", "0.2"}, {"[4, 8]", "[4, 9]"}, {"> 2", "> 3"},
		{`"in": "hall"`, `"in": "right"`}, {"[0, 10]", "[0, 11]"}, {`"exit": "west"`, `"exit": "east"`}, {`"behavior": "b"`, `"behavior": "leave"`},
		{"-7]", "-6]"}, {`"delay": 5`, `"delay": 6`}, {"60s", "61s"}, {"60s", "0:01"}, {`"close": "east door"`, `"close": "east"`},
		{"21 6)", "21 7)"}, {`"from": 11`, `"from": 12`}, {box(1, 1, 5, 5), box(1, 1, 5, 6)}, {box(22, 4, 23, 6), box(22.5, 4, 23, 6)},
	} {
		c := newCase(t, hall, strings.Replace(keys, edit[0], edit[1], 1))
		hash := inputsOf(c.World, c.Level, 1)
		if other, ok := seen[hash]; ok {
			t.Errorf("%q has the inputs of %q", edit, other)
		}
		seen[hash] = edit[1]
	}
}

func TestTheRowsOfATimetableCountAmongTheInputs(t *testing.T) {
	c := newCase(t, hall, schoolDay(t, ""))
	file := c.World.Populations["s"].Own.(*population.Timetable).Lectures.Name
	before := inputsOf(c.World, c.Level, 1)
	for rows, same := range map[string]bool{
		"end,start,seats,building,faculty\r\n09:00,08:00,6,one,a\r\n10:30,09:45,6,two,a\r\n": true,
		"faculty,building,seats,start,end\na,one,6,8:00,9:00\na,two,6,9:50,10:30\n":          false,
		"faculty,building,seats,start,end\na,two,6,8:00,9:00\na,one,6,9:45,10:30\n":          false,
	} {
		if err := os.WriteFile(file, []byte(rows), 0o644); err != nil {
			t.Fatal(err)
		}
		w, err := c.World.Reload()
		if err != nil {
			t.Fatal(err)
		}
		if got := inputsOf(w, c.Level, 1) == before; got != same {
			t.Errorf("the same inputs with %q: %v", rows, got)
		}
	}
}
