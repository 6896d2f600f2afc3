package study

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/throng-crowd/throng/internal/person"
	"github.com/throng-crowd/throng/internal/study/record"
)

const steady = `"npcs": {"adult": {"speed": {"mean": 1, "sd": 0}}}, `

func TestOneWalkerIsMeasuredAsWorkedOutByHand(t *testing.T) {
	var samples []record.Sample
	r := collect(t, hall, steady+guests(`"at": [[12, 0, -5]], "delay": 2`)+`, "measures": {
		"lines": {"door": "LINESTRING(21 4.4, 21 5.6)"}, "areas": {"strip": `+box(15, 4, 19, 6)+`}}`,
		Options{FPS: 16, Samples: func(s record.Sample) { samples = append(samples, s) }})
	p, line, area := r.Persons[0], r.Lines["door"], r.Areas["strip"]
	if p.Exit != "east" || p.StartX != 12 || p.StartY != 5 || p.Started != 2 || math.Abs(p.PathLength-10) > 0.1 || p.Left < 12 || p.Left > 12.8 {
		t.Errorf("10 m at 1 m/s after 2 s gave %+v", p)
	}
	if r.Ended != record.EndedEmpty || r.Seconds != p.Left || *r.Out100 != p.Left {
		t.Errorf("the run is %+v", r.Summary)
	}
	if line.Forward != 1 || line.Backward != 0 || math.Abs(line.First-(p.Left-1)) > 0.1 || line.Width != 1.2 || line.Flow != 0 {
		t.Errorf("the line has %+v", line)
	}
	if math.Abs(area.MeanSpeed-1) > 0.01 || area.PeakDensity != 0.125 || math.Abs(area.MeanDensity-4/(8*r.Seconds)) > 0.002 {
		t.Errorf("the area has %+v", area)
	}
	for i, s := range samples {
		if s.Frame != i || i > 80 && math.Abs(s.X-samples[i-1].X-1.0/16) > 0.002 {
			t.Fatalf("sample %d is %+v, after %+v", i, s, samples[max(0, i-1)])
		}
	}
	if len(samples) != int(p.Left*16)+1 || samples[0].X != 12 {
		t.Errorf("%d samples in %v s, from %+v", len(samples), p.Left, samples[0])
	}
}

func TestARunEndsForEachOfItsReasons(t *testing.T) {
	const waits = `, "behaviors": {"leave": {"start": "wait", "states": {"go": {"do": "leave"}, "wait": {"do": "idle", %s}}}}`
	few, shut := guests(`"count": 3`), `, "events": {"shut": {"at": 0, "do": [{"close": "exit"}]}`
	for _, c := range []struct {
		name, keys, ended string
		left, stuck       int
		from, to          float64
	}{
		{"nobody", guests(`"count": 0`), record.EndedEmpty, 0, 0, 0, 0},
		{"placed in the exit", guests(`"at": [[22.5, 0, -5]]`), record.EndedEmpty, 1, 0, 0, 0},
		{"a long delay", guests(`"count": 3, "delay": 100`), record.EndedEmpty, 3, 0, 100, 125},
		{"a longer one", guests(`"count": 3, "delay": 400`), record.EndedTime, 0, 0, 300, 300},
		{"a state's time", few + fmt.Sprintf(waits, `"for": 100, "then": "go"`), record.EndedEmpty, 3, 0, 100, 125},
		{"elapsed", few + fmt.Sprintf(waits, `"on": [{"when": "elapsed > 100", "to": "go"}]`), record.EndedEmpty, 3, 0, 100, 125},
		{"the clock", few + fmt.Sprintf(waits, `"on": [{"when": "clock > '12:02'", "to": "go"}]`), record.EndedEmpty, 3, 0, 120, 145},
		{"waiting for a player", few + fmt.Sprintf(waits, `"on": [{"when": "player.near", "to": "go"}]`), record.EndedStill, 0, 0, 60, 61},
		{"shut in", few + shut + `}`, record.EndedStill, 0, 3, 60, 61},
		{"let out", few + shut + `, "free": {"at": "12:02", "do": [{"open": "west"}]}}`, record.EndedEmpty, 3, 0, 120, 160},
		{"let out too late", few + shut + `, "free": {"at": "13:00", "do": [{"open": "west"}]}}`, record.EndedStill, 0, 3, 60, 61},
		{"no exit", `"populations": {"p": {"kind": "placed", "count": 2, "behavior": "leave"}}`, record.EndedStill, 0, 2, 60, 61},
	} {
		if r := collect(t, hall, c.keys, Options{}); r.Ended != c.ended || r.Left != c.left || r.Stuck != c.stuck || r.Seconds < c.from || r.Seconds > c.to {
			t.Errorf("%s: %+v", c.name, r.Summary)
		}
	}
}

func TestAnAmbientCrowdFillsTheLevelAndKeepsOutOfAClosure(t *testing.T) {
	c := newCase(t, hall, hallPlaces+`, "events": {"e": {"at": "0s", "do": [{"close": "right"}]}}, "populations": {"p": {"kind": "ambient", "density": 0.2}}`)
	east := 0.0
	s, err := Run(t.Context(), c.World, c.Level, Options{For: 20, FPS: 2, Samples: func(s record.Sample) {
		if s.X < 20 {
			east = max(east, s.X)
		}
	}})
	if err != nil || s.People < 15 || s.Remaining != s.People || s.Ended != record.EndedTime || east > 12.001 {
		t.Errorf("%+v, as far east as %v: %v", s, east, err)
	}
}

func byOrdinal(r Result) []record.Person {
	return slices.SortedFunc(slices.Values(r.Persons), func(a, b record.Person) int { return cmp.Compare(a.Ordinal, b.Ordinal) })
}

func TestALargerCountMeetsTheSamePeople(t *testing.T) {
	few := byOrdinal(collect(t, hall, guests(`"count": 20, "delay": [5, 50]`), Options{For: 1}))
	many := byOrdinal(collect(t, hall, guests(`"count": 60, "delay": [5, 50]`), Options{For: 1}))
	for i, a := range few {
		if b := many[i]; a.StartX != b.StartX || a.FreeSpeed != b.FreeSpeed || a.Delay != b.Delay || a.Age != b.Age || a.Delay < 5 || a.Delay > 50 {
			t.Errorf("%+v became %+v", a, b)
		}
	}
}

func TestSpeedsFollowAges(t *testing.T) {
	r := collect(t, hall, `"npcs": {"adult": {"max": 5, "age": [5, 80], "speed": {"by_age": true}}}, `+guests(`"count": 500, "in": "hall"`), Options{For: 0.05})
	var sum, squares float64
	for _, p := range r.Persons {
		ratio := p.FreeSpeed / person.SpeedAtAge(p.Age)
		sum, squares = sum+ratio, squares+ratio*ratio
	}
	mean := sum / 500
	if sd := math.Sqrt(squares/500 - mean*mean); r.People != 500 || math.Abs(mean-1) > 0.03 || math.Abs(sd-0.19) > 0.02 {
		t.Errorf("%d people walk at %.3f ± %.3f of their age's speed", r.People, mean, sd)
	}
	for years, want := range map[float64]float64{1: 0.58, 20: 1.62, 65: 1.17, 99: 0.68} {
		if got := person.SpeedAtAge(years); math.Abs(got-want) > 1e-9 {
			t.Errorf("at %v years: %v, want %v", years, got, want)
		}
	}
}

func TestMistakesAreRefusedByName(t *testing.T) {
	const parted = `MULTIPOLYGON(((0 0, 20 0, 20 10, 0 10, 0 0)), ((21 0, 25 0, 25 10, 21 10, 21 0)))`
	beyond := func(more string) string {
		return `"places": {"out": {"kind": "exit", "area": ` + box(22, 4, 23, 6) + more + `}}`
	}
	one := guests(`"count": 1`)
	for _, c := range []struct{ plan, keys, want string }{
		{hall, guests(`"count": 900, "in": "right"`), `the 900 people of "guests" do not fit in "right", which holds at most 5`},
		{hall, guests(`"count": 20000`), `do not fit in the level`},
		{hall, guests(`"count": 5, "in": "rihgt"`), `did you mean "right"`},
		{hall, guests(`"in": "right"`), `does not say how many`},
		{hall, guests(`"count": 2, "at": [[1, 0, -1]]`), `"count" is 2, but "at" lists 1`},
		{hall, guests(`"at": [[1, 0, 5]]`), `[1, 0, 5] has no floor`},
		{hall, guests(`"at": [[1, 0, -1], [1, 0, -1]]`), `somebody already stands`},
		{hall, guests(`"count": 1, "exit": "hall"`), `"hall" is not an exit`},
		{hall, guests(`"count": 1, "delay": [9, 3]`), `wrong way round`},
		{parted, beyond(""), `nobody can reach the place "out"`},
		{parted, beyond(`, "isolated": true`) + `, "populations": {"p": {"kind": "placed", "count": 1, "exit": "out"}}`, `cannot reach their exit "out"`},
		{hall, one + `, "events": {"e": {"at": "noon", "do": [{"close": "east"}]}}`, `not a time`},
		{hall, one + `, "events": {"e": {"at": 1, "do": [{"close": "eats"}]}}`, `did you mean "east"`},
		{hall, one + `, "events": {"e": {"at": 1, "do": [{"close": "east", "open": "west"}]}}`, `a step has one of`},
		{hall, one + `, "measures": {"lines": {"l": "LINESTRING(1 1, 1 1)"}}`, `two or more different points`},
		{hall, one + `, "measures": {"lines": {"l": "LINESTRING(1 -1, 1 -5)"}}`, `line "l" lies on no floor`},
		{hall, one + `, "measures": {"areas": {"a": "POLYGON((0 0, 2 2, 2 0, 0 2, 0 0))"}}`, `crosses itself`},
		{hall, `"npcs": {"x": {"speed": {"by_age": true}}}`, `needs an age`},
	} {
		loaded, err := tryCase(t, c.plan, c.keys)
		if err == nil {
			_, err = Run(t.Context(), loaded.World, loaded.Level, Options{For: 1})
		}
		if err == nil || !strings.Contains(err.Error(), c.want) || !strings.Contains(err.Error(), "world.json:") {
			t.Errorf("want %q, got %v", c.want, err)
		}
	}
}
