package main

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

// street has an NPC in each of three lights: in the sun at x = −24, and in a closed
// hall, under a green lamp at x = 0 and in the dark half-way to a red one at x = 24.
const street = `{
	"scene": {"file": "street.obj"}, "start": [-28, 0, 3],
	"light": {"quality": "draft", "exposure": 1, "ambient": 0.01, "sun": {"azimuth": 180, "elevation": 40}, "lamps": {
		"green": {"at": [0, 3, 1.5], "color": [0.05, 1, 0.05], "intensity": 14, "range": 8},
		"red": {"at": [24, 3, 1.5], "color": [1, 0.05, 0.05], "intensity": 14, "range": 8}}},
	"npcs": {"model": {"colors": ["#ffffff"], "behavior": "stand"}},
	"behaviors": {"stand": {"start": "go", "states": {
		"go": {"do": "go_to", "place": "mark", "distance": 0.05, "then": "still"},
		"still": {"do": "face", "at": [0, 0, 5000]}}}},
	"places": {
		"sun": {"at": [-24, 0, 0], "tags": ["mark"]}, "lamp": {"at": [0, 0, 0], "tags": ["mark"]}, "dark": {"at": [12, 0, 0], "tags": ["mark"]},
		"a": {"area": "POLYGON((-25 -1, -23 -1, -23 1, -25 1, -25 -1))", "heights": [-1, 1]},
		"b": {"area": "POLYGON((-1 -1, 1 -1, 1 1, -1 1, -1 -1))", "heights": [-1, 1]},
		"c": {"area": "POLYGON((11 -1, 13 -1, 13 1, 11 1, 11 -1))", "heights": [-1, 1]}},
	"populations": {
		"a": {"kind": "placed", "npc": "model", "count": 1, "in": "a"},
		"b": {"kind": "placed", "npc": "model", "count": 1, "in": "b"},
		"c": {"kind": "placed", "npc": "model", "count": 1, "in": "c"}}
}`

// streetLevel is a floor, and a roof on two walls that runs from x = −12 to its closed end.
const streetLevel = `v -32 0 -5
v -32 0 5
v 30 0 5
v 30 0 -5
v -12 0 -5
v -12 0 5
v -12 4 -5
v -12 4 5
v 30 4 5
v 30 4 -5
f 1 2 3 4
f 7 10 9 8
f 5 4 10 7
f 3 6 8 9
f 4 3 9 10
`

func TestAnNPCTakesTheLightOfWhereTheyStand(t *testing.T) {
	t.Parallel()
	d, dir, cache := newDesktop(t), t.TempDir(), t.TempDir()
	for file, text := range map[string]string{"street.obj": streetLevel, "world.json": street} {
		if err := os.WriteFile(filepath.Join(dir, file), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	url := pausedAfter(t, dir, 6)
	chest := func(name string, x float64) [3]int {
		picture, report := d.screenshot(url, "--cache", cache, "--spectate", fmt.Sprintf("--camera=%g,1.2,2.4", x), fmt.Sprintf("--look-at=%g,1,0", x))
		if report.MostPeople != 1 {
			t.Fatalf("%s, %d people are drawn", name, report.MostPeople)
		}
		keep(t, name, picture)
		// This is the front of their white shirt. The median passes over a strap or a scarf.
		var shirt [][3]int
		count(picture, image.Rect(308, 135, 332, 165), func(r, g, b int) bool {
			shirt = append(shirt, [3]int{r, g, b})
			return true
		})
		slices.SortFunc(shirt, func(p, q [3]int) int { return p[1] - q[1] })
		return shirt[len(shirt)/2]
	}
	sun, lamp, dark := chest("sun", -24), chest("lamp", 0), chest("dark", 12)
	t.Logf("the shirt is %v in the sun, %v under the lamp and %v in the dark", sun, lamp, dark)
	if min(sun[0], sun[1], sun[2]) < 170 || sun[1] > sun[0]+15 {
		t.Error("in the sun it is not bright and white")
	}
	if lamp[1] < 130 || lamp[1] < 2*max(lamp[0], lamp[2]) {
		t.Error("under the lamp it is not green")
	}
	if max(dark[0], dark[1], dark[2]) > 60 {
		t.Error("between the lamps it is not dark")
	}
}
