package main

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/throng-crowd/throng/internal/cli"
	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/scene/shape"
	"github.com/throng-crowd/throng/internal/study"
)

func inHall(t *testing.T) {
	inYard(t)
	put(t, "hall.wkt", "POLYGON((0 0, 25 0, 25 15, 0 15, 0 0))")
	put(t, "world.json", `{"scene": {"file": "hall.wkt"},
		"places": {"hall": {"area": "POLYGON((0 0, 20 0, 20 15, 0 15, 0 0))"}, "east": {"kind": "exit", "area": "POLYGON((24 5, 25 5, 25 9, 24 9, 24 5))"}},
		"populations": {"=guests": {"kind": "placed", "npc": "adult", "count": 5, "in": "hall", "behavior": "leave"}},
		"variants": {"../shut, early": {"events": {"alarm": {"at": "0s", "do": [{"close": "east"}]}}}}}`)
}

func TestSimulateWritesEveryRunOnceAndAReport(t *testing.T) {
	inHall(t)
	out, log := throng(t, 0, "simulate", ".", "--out", "runs")
	holds(t, out, "base     1     5       5     0", "report.html")
	holds(t, read(t, "runs/base/1/people.csv"), ",'=guests,")
	holds(t, read(t, "runs/base/1/trajectories.txt"), "# framerate: 10 fps\n")
	holds(t, read(t, "runs/base/1/summary.json"), `"people": 5`, `"left": 5`, `"remaining": 0`, `"seconds": `, `"seed": 1`, `"program": "throng `, `"inputs": "sha256:`)
	if strings.Contains(log, "light") || strings.Contains(log, "spawn points") || strings.Contains(log, "warning") {
		t.Errorf("it logged:\n%s", log)
	}
	runs := result[struct{ Runs []study.Outcome }](t, 0, "simulate", ".", "--out", "runs", "--seeds", "1-2", "--variant", "all", "--variant", "base").Runs
	if len(runs) != 4 || !runs[0].Kept || runs[1].Kept || runs[3].Stuck != 5 || runs[0].Seconds == runs[1].Seconds {
		t.Errorf("%+v", runs)
	}
	if _, err := os.Stat("runs/%2E.%2Fshut, early/2/summary.json"); err != nil {
		t.Error(err)
	}
	_, log = throng(t, 0, "simulate", ".", "--out", "runs", "--variant", "../shut, early")
	holds(t, log, "people were stuck")
	_, log = throng(t, 0, "simulate", ".", "--out", "short", "--for", "1s", "--fps", "0")
	holds(t, log, "allow longer with --for")
	warnings := result[struct{ Warnings diag.List }](t, 0, "simulate", ".", "--out", "short", "--for", "1s", "--fps", "0").Warnings
	holds(t, warnings.Error(), "warning: in 1 run", "allow longer with --for")
}

func TestSimulateWarnsOfAnEventThatCameTooLate(t *testing.T) {
	inHall(t)
	flags := []string{"simulate", ".", "--out", "runs", "--for", "1s", "--fps", "0", "--variant", "../shut, early"}
	if _, log := throng(t, 0, flags...); strings.Contains(log, "never happened") {
		t.Errorf("it logged:\n%s", log)
	}
	put(t, "world.json", strings.Replace(read(t, "world.json"), `"0s"`, `"0:30"`, 1))
	_, log := throng(t, 0, flags...)
	holds(t, log, `in 1 run, the event "alarm" never happened`)
}

func TestSimulateRefusesBeforeItRunsAnything(t *testing.T) {
	inHall(t)
	for _, flags := range []string{"--seeds=5-1", "--seeds=a", "--seeds=", "--seeds=0-18446744073709551615", "--fps=-1", "--fps=NaN", "--for=0", "--for=11:00", "--variant=", "--out="} {
		throng(t, cli.Usage, "simulate", ".", "--out", "runs", flags)
	}
	_, log := throng(t, 1, "simulate", ".", "--out", "runs", "--variant", "base", "--variant", "shut")
	holds(t, log, `unknown variant "shut"`)
	_, log = throng(t, 1, "simulate", ".", "--out", "hall.wkt")
	holds(t, log, "cannot write hall.wkt")
	put(t, "world.json", strings.Replace(read(t, "world.json"), `"variants": {`, `"variants": {"crush": {"populations": {"=guests": {"count": 3000}}},`, 1))
	_, log = throng(t, 1, "simulate", ".", "--out", "runs", "--variant", "all")
	holds(t, log, "world.json:4:", `in the variant "crush"`, `do not fit in "hall"`)
	if _, err := os.Stat("runs"); err == nil {
		t.Error("it wrote runs")
	}
}

func TestSeedsAreReadAsPeopleWriteThem(t *testing.T) {
	var seeds cli.Seeds
	if err := seeds.UnmarshalText([]byte("9, 4–6,5,0")); err != nil || !slices.Equal(seeds, cli.Seeds{0, 4, 5, 6, 9}) {
		t.Errorf("%v: %v", seeds, err)
	}
}

// everyKey uses every top-level key of a world at once.
const everyKey = `{
	"version": 1, "scene": {"file": "yard.obj", "scale": 1, "up": "y"}, "start": [0, 0, 0], "clock": {"start": "10:59:55"},
	"player": {"model": "adult", "walk": 1.6, "run": 4.5},
	"navmesh": {"radius": 0.3, "height": 1.8, "climb": 0.4, "slope": 45, "cell": 0.15},
	"places": {
		"hall":     {"area": "POLYGON((0 0, 20 0, 20 15, 0 15, 0 0))"},
		"east":     {"kind": "exit", "area": "POLYGON((24 5, 25 5, 25 9, 24 9, 24 5))"},
		"fountain": {"kind": "poi", "at": [12, 0, -4]}},
	"npcs": {"commuter": {"model": "adult", "chance": 5, "max": 12, "behavior": "stroll", "speed": {"mean": 1.34, "sd": 0.26}}},
	"behaviors": {"stroll": {"start": "walk", "states": {
		"walk":  {"do": "wander", "on": [{"when": "player.near", "to": "greet"}]},
		"greet": {"do": "face",   "on": [{"when": "elapsed > 2", "to": "walk"}]}}}},
	"populations": {"street": {"kind": "ambient"}, "guests": {"kind": "placed", "npc": "adult", "count": 40, "in": "hall", "behavior": "leave"}},
	"movement": {"model": "anticipate"},
	"events":   {"alarm": {"at": "11:00", "do": [{"close": "east"}]}},
	"variants": {"packed": {"populations": {"guests": {"count": 80}}}}}`

func TestAmbientAndPlacedPeopleShareAStudy(t *testing.T) {
	inYard(t)
	put(t, "yard.obj", obj(shape.Floor(-2, -17, 28, 2, 0)))
	put(t, "world.json", everyKey)
	run := result[struct{ Runs []study.Outcome }](t, 0, "simulate", ".", "--out", "runs", "--for", "10s", "--fps", "0", "--variant", "packed").Runs[0]
	if run.People != 92 || run.Left == 0 || run.Left != run.Exits["east"] || run.Left+run.Stuck != 80 || run.Events[0].Seconds != 5 {
		t.Errorf("%+v", run.Summary)
	}
}
