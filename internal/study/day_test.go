package study

import (
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/planar"

	"github.com/throng-crowd/throng/internal/study/record"
)

// schoolDay has six students walk from a stop to two lectures, hours apart, and back.
func schoolDay(t *testing.T, more string) string {
	lectures := filepath.Join(t.TempDir(), "lectures.csv")
	if err := os.WriteFile(lectures, []byte("faculty,building,seats,start,end\na,one,6,8:00,9:00\na,two,6,9:45,10:30\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	return `"clock": "07:00", "places": {"bus": {"tags": ["stop"], "at": [2, 0, -5]},
		"first": {"kind": "door", "tags": ["one"], "at": [18, 0, -2]}, "second": {"kind": "door", "tags": ["two"], "at": [18, 0, -8]},
		"corner": {"area": ` + box(8, 9, 9, 10) + `}}, ` + more + `
		"populations": {"s": {"kind": "timetable", "lectures": ` + strconv.Quote(lectures) + `, "count": 6}}`
}

func TestADayHasOneRowAPersonAndOneABody(t *testing.T) {
	keys := schoolDay(t, `"events": {"bell": {"at": "08:30", "do": [{"close": "corner"}]}},`)
	if limit := limitOf(newCase(t, hall, keys).World); limit != 24*3600 {
		t.Errorf("the limit is %v", limit)
	}
	r := collect(t, hall, keys, Options{For: 24 * 3600})
	if r.People != 6 || r.Left != 6 || r.Summary.Bodies != 18 || len(r.Bodies) != 18 || r.Ended != record.EndedEmpty || r.Seconds < 3.5*3600 {
		t.Fatalf("%+v has %d bodies", r.Summary, len(r.Bodies))
	}
	if len(r.Events) != 1 || r.Events[0].Seconds != 5400 || r.Timeline[5400] != (record.Moment{Seconds: 5400, Away: 6}) {
		t.Errorf("in an empty hour: %+v, %+v", r.Events, r.Timeline[5400])
	}
	checkTrips(t, r)
	for _, p := range r.Persons {
		path, displacement := 0.0, 0.0
		for _, b := range r.Bodies {
			if b.Ordinal == p.Ordinal {
				path, displacement = path+b.PathLength, displacement+b.Displacement
			}
		}
		if p.Bodies != 3 || math.Abs(p.PathLength-path)+math.Abs(p.Displacement-displacement) > 1e-9 || !(p.Tortuosity < 1.3) || !(p.MeanSpeed > 0.5) {
			t.Errorf("%+v, whose bodies walked %v m", p, path)
		}
	}
}

func TestABuildingGoesByTheTimetablesNameForIt(t *testing.T) {
	keys := strings.NewReplacer(`"first"`, `"306 door 1"`, `["one"]`, `["306", "One"]`).Replace(schoolDay(t, ""))
	dir := t.TempDir()
	simulate(t, Study{Dir: dir, Cases: []Case{newCase(t, hall, keys)}, For: 1})
	plan, err := record.ReadPlan(folderOf(dir, "base", 1))
	if err != nil || plan.Sites[0].Name != "306 door 1" || plan.Sites[0].Of != "One" {
		t.Errorf("got %+v, %v", plan, err)
	}
}

func checkTrips(t *testing.T, r Result) {
	if len(r.Trips) != 18 || r.Summary.Trips != 18 || !slices.Equal(r.Closed, []string{"corner"}) {
		t.Fatalf("%d trips in %+v", len(r.Trips), r.Summary)
	}
	for i, trip := range r.Trips {
		body := r.Bodies[slices.IndexFunc(r.Bodies, func(b record.Body) bool { return b.ID == trip.ID })]
		route, ok := trip.Route.Points()
		if !ok || trip.Outcome != record.Arrived || trip.To != trip.Goal || trip.Metres != body.PathLength || trip.Ordinal != body.Ordinal ||
			math.IsNaN(trip.Late) != (trip.Purpose == "home") || math.Abs(trip.Began+trip.Seconds-body.Left) > 1e-6 {
			t.Fatalf("trip %d is %+v, of the body %+v", i, trip, body)
		}
		if planar.Distance(route[0], orb.Point{body.StartX, body.StartY}) > 0.1 || planar.Distance(route[len(route)-1], orb.Point{body.EndX, body.EndY}) > 0.1 {
			t.Errorf("%s is not the way of %+v", trip.Route, body)
		}
	}
}

func TestStepCostIsKeptOutOfADaysFolder(t *testing.T) {
	c := newCase(t, hall, schoolDay(t, ""))
	var runs [2]map[string]string
	for i := range runs {
		dir := t.TempDir()
		o := simulate(t, Study{Dir: dir, Cases: []Case{c}, For: 3700, Threads: 1 + i})[0]
		runs[i] = contents(t, filepath.Join(dir, "base"))
		steps := 0
		err := record.Rows(filepath.Join(dir, "step-cost", "base"), "1.csv", func(c record.Cost) { steps += c.Steps })
		if err != nil || steps > int(o.Steps) || steps < int(o.Steps)-o.Trips { // a trip's first tick is not timed, if it is the only one
			t.Errorf("%d of %d steps were timed: %v", steps, o.Steps, err)
		}
	}
	if !maps.Equal(runs[0], runs[1]) || strings.Count(runs[0]["1/"+record.TripsFile], "LINESTRING") != 6 {
		t.Errorf("the runs differ, or lack trips:\n%s", runs[0]["1/"+record.TripsFile])
	}
}

func TestThoseIndoorsAtTheEndAreNotLost(t *testing.T) {
	c := newCase(t, hall, schoolDay(t, ""))
	r, err := Collect(t.Context(), c.World, c.Level, Options{For: 5400, Workers: 1})
	if err != nil || r.People != 6 || r.Remaining != 6 || len(r.Persons) != 6 {
		t.Fatalf("%+v: %v", r.Summary, err)
	}
	if p := r.Persons[0]; p.Outcome != record.Unfinished || p.State != record.Away || !math.IsNaN(p.Left) {
		t.Errorf("%+v", p)
	}
}
