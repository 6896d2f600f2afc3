package validation

import (
	"bufio"
	"compress/gzip"
	"fmt"
	"math"
	"os"
	"slices"
	"testing"

	"github.com/paulmach/orb"

	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/measure"
	"github.com/throng-crowd/throng/internal/realdata"
	"github.com/throng-crowd/throng/internal/validation/criteria"
)

func near(t *testing.T, what string, got, want, within float64) {
	t.Helper()
	if !(math.Abs(got-want) <= within) {
		t.Errorf("%s is %g, want %g ± %g", what, got, want, within)
	}
}

// experiment reads measured trajectories, whose lengths are in units of so many metres.
func experiment(t *testing.T, name string, rate, unit float64) tracks {
	file, err := os.Open(realdata.Path(t, "experiments/"+name+".txt.gz"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	text, err := gzip.NewReader(file)
	if err != nil {
		t.Fatal(err)
	}
	read := tracks{rate: rate}
	for lines := bufio.NewScanner(text); lines.Scan(); {
		var w walker
		var x, y float64
		if _, err := fmt.Sscan(lines.Text(), &w.id, &w.first, &x, &y); err != nil {
			continue // a comment
		}
		if len(read.walkers) == 0 || read.walkers[len(read.walkers)-1].id != w.id {
			read.walkers = append(read.walkers, w)
		}
		last := &read.walkers[len(read.walkers)-1]
		last.path = append(last.path, orb.Point{x * unit, y * unit})
	}
	return read
}

// overLine sends tracks over a measuring line, and returns its tally and each person's first crossing.
func overLine(on tracks, line config.Line) (measure.Tally, []float64) {
	counter := measure.NewLine(measure.LineSettings{Line: line})
	var times []float64
	for _, w := range on.walkers {
		counted := false
		for i, to := range w.path[1:] {
			c, crossed := counter.Step(measure.Step{ID: w.id, From: w.path[i], To: to, Began: float64(w.first+i) / on.rate, Seconds: 1 / on.rate})
			if crossed && !counted {
				times, counted = append(times, c.Seconds), true
			}
		}
		counter.Forget(w.id)
	}
	slices.Sort(times)
	return counter.Tally(), times
}

// measuresOf returns a case's lines and areas. Its world has the experiment's coordinates.
func measuresOf(t *testing.T, name string) measure.Settings {
	w, err := load(name, base)
	if err != nil {
		t.Fatal(err)
	}
	return w.Measures
}

func TestRealPeopleAtTheGateGiveThePublishedFlow(t *testing.T) {
	tally, times := overLine(experiment(t, "bottleneck_040_c_56_h-", 25, 1), measuresOf(t, "gate").Lines["gate"].Line)
	near(t, "the count", float64(tally.Count()), 75, 0)
	near(t, "the flow", tally.Flow(), 1.15, 0.02)
	near(t, "the longest pause", longestPause(times), criteria.Clog/2.0, 0.5)
}

func TestRealPeopleInTheCorridorGiveThePublishedPoint(t *testing.T) {
	people, m := experiment(t, "uo-145-180-180", 16, 0.01), measuresOf(t, "corridor")
	density, speed := people.load(m.Areas["middle"].Area.Polygons(), window{300.0 / 16, 1097.0 / 16})
	near(t, "the density in the published frames", density, 1.56, 0.01)
	near(t, "the speed in the published frames", speed, 0.99, 0.01)

	_, times := overLine(people, m.Lines["middle"].Line)
	density, speed = people.load(m.Areas["middle"].Area.Polygons(), middleHalf(times))
	near(t, "the density of the middle half", density, 1.56, 0.12)
	near(t, "the speed of the middle half", speed, 0.99, 0.05)
}

func TestRealPeopleGoingBothWaysGiveThePublishedPointAndLanes(t *testing.T) {
	people, m := experiment(t, "bi_corr_400_b_03", 25, 0.01), measuresOf(t, "two-way")
	_, times := overLine(people, m.Lines["middle"].Line)
	density, speed := people.load(m.Areas["middle"].Area.Polygons(), middleHalf(times))
	near(t, "the density", density, 1, 0.05)
	near(t, "the speed", speed, 1.02, 0.03)
	lanes := m.Areas["lanes"].Area.Bound()
	near(t, "the lane order", people.laneOrder(lanes, middleHalf(times)), 0.81, 0.03)

	for i := 0; i < len(people.walkers); i += 2 {
		slices.Reverse(people.walkers[i].path)
	}
	near(t, "the lane order with every other person turned round", people.laneOrder(lanes, middleHalf(times)), 0, 0.1)
}

// walk returns 20 s of a path, at five frames a second.
func walk(at func(seconds float64) orb.Point) (w walker) {
	for frame := range 101 {
		w.path = append(w.path, at(float64(frame)/5))
	}
	return w
}

func TestSwayingIsNotWalking(t *testing.T) {
	square := orb.MultiPolygon{orb.Bound{Min: orb.Point{-1, -1}, Max: orb.Point{1, 1}}.ToPolygon()}
	swaying := tracks{5, []walker{walk(func(s float64) orb.Point { return orb.Point{0.1 * math.Cos(5*math.Pi*s), 0} })}}
	density, speed := swaying.load(square, window{2, 18})
	near(t, "the density", density, 0.25, 1e-9)
	near(t, "the speed", speed, 0, 1e-9)
	if density, speed := swaying.load(square, middleHalf(nil)); !math.IsNaN(density) || !math.IsNaN(speed) {
		t.Errorf("with no time to measure in, got %g and %g", density, speed)
	}
}

func TestLapSpeedCountsOnlyInSingleFile(t *testing.T) {
	lap := func(start, speed float64) walker {
		return walk(func(s float64) orb.Point { return orb.Point{math.Cos(start + speed*s), math.Sin(start + speed*s)} })
	}
	near(t, "the speed", tracks{5, []walker{lap(3, 0.5), lap(4, 0.52)}}.lapSpeed(2*math.Pi, window{5, 20}), 0.51, 1e-9)
	if speed := (tracks{5, []walker{lap(3, 0.6), lap(4, 0.5)}}).lapSpeed(2*math.Pi, window{5, 20}); !math.IsNaN(speed) {
		t.Errorf("one overtook the other, yet the speed is %g", speed)
	}
}

func TestPairsOfWalks(t *testing.T) {
	east := walk(func(s float64) orb.Point { return orb.Point{s - 10, 0} })
	west := walk(func(s float64) orb.Point { return orb.Point{10 - s, 0.4} })
	near(t, "the closest approach", closest(east, west), 0.4, 1e-9)
	near(t, "the deviation of a walk cut short", deviation(east, walker{path: east.path[:96]}), 1, 1e-9)
	near(t, "the departure", tracks{rate: 5}.departure(east, 0.5), 0.6, 1e-9)
}
