package measure

import (
	"math"
	"testing"

	"github.com/paulmach/orb"

	"github.com/throng-crowd/throng/internal/config"
)

func decode[T any](t *testing.T, text string) (settings T) {
	t.Helper()
	if err := config.Unmarshal("m.json", []byte(text), &settings); err != nil {
		t.Fatal(err)
	}
	return settings
}

// walk takes somebody along y through the xs, a step a second from a time.
func walk(step func(Step), id uint32, began, y float64, xs ...float64) {
	for i := 1; i < len(xs); i++ {
		step(Step{ID: id, From: orb.Point{xs[i-1], y}, To: orb.Point{xs[i], y}, Began: began + float64(i-1), Seconds: 1})
	}
}

func TestALineCountsEachPassageOnce(t *testing.T) {
	const door = `"LINESTRING(0 0, 0 1, 0 2)"`
	for _, c := range []struct {
		name, line string
		y          float64
		xs         []float64
		want       Tally
	}{
		{"across", door, 0.5, []float64{-1, 3}, Tally{1, 0, 0.25, 0.25}},
		{"back", door, 0.5, []float64{1, -1}, Tally{0, 1, 0.5, 0.5}},
		{"through a joint", door, 1, []float64{-1, 1}, Tally{1, 0, 0.5, 0.5}},
		{"landing on it", door, 0.5, []float64{-1, 0, 0, 1}, Tally{1, 0, 2, 2}},
		{"past its end", door, 2.1, []float64{-1, 1}, Tally{}},
		{"jostled to and fro", door, 0.5, []float64{-0.1, 0.1, -0.1, 0.1, 2}, Tally{1, 0, 2.5, 2.5}},
		{"jostled over and back", door, 0.5, []float64{-0.1, 0.1, -2}, Tally{}},
		{"there and back", door, 0.5, []float64{-2, 2, -2}, Tally{1, 1, 0.5, 1.5}},
		{"on another floor", `{"line": ` + door + `, "heights": [3, 4]}`, 0.5, []float64{-1, 1}, Tally{}},
		{"outside its times", `{"line": ` + door + `, "from": 1, "until": 2}`, 0.5, []float64{-2, 2, -2, 2}, Tally{0, 1, 1.5, 1.5}},
	} {
		line := NewLine(decode[LineSettings](t, c.line))
		walk(func(s Step) { line.Step(s) }, 1, 0, c.y, c.xs...)
		if got := line.Tally(); got != c.want || got.Count() < 2 && got.Flow() != 0 {
			t.Errorf("%s: %+v, want %+v", c.name, got, c.want)
		}
	}
}

func TestFlowIsOneLessThanTheCountOverTheTimeBetween(t *testing.T) {
	line := NewLine(decode[LineSettings](t, `"linestring z (0 0 1,\r\n 0 2 1)"`))
	for id := range uint32(11) {
		walk(func(s Step) { line.Step(s) }, id, 0.4*float64(id), 1, -0.5, 0.5)
	}
	if flow := line.Tally().Flow(); math.Abs(flow-2.5) > 1e-9 || line.Width() != 2 {
		t.Errorf("%v a second over %v m", flow, line.Width())
	}
}

func TestAnAreaFollowsEdiesDefinitions(t *testing.T) {
	area := NewArea(decode[AreaSettings](t, `{"area": "POLYGON((0 0, 4 0, 4 1, 0 1, 0 0))", "until": 8}`))
	walk(area.Step, 1, 0, 0.5, 0, 1, 2, 3, 4, 5)
	walk(area.Step, 2, 0, 0.5, 0, 2, 4, 6)
	if r := area.Read(4); r != (Reading{6.0 / 16, 8.0 / 6}) {
		t.Errorf("the first reading is %+v", r)
	}
	if r := area.Read(8); r.Density != 0 || !math.IsNaN(r.Speed) {
		t.Errorf("empty, it reads %+v", r)
	}
	walk(area.Step, 3, 9, 0.5, 1, 1, 1)
	if mean, peak := area.Overall(20); mean != (Reading{6.0 / 32, 8.0 / 6}) || peak != 6.0/16 {
		t.Errorf("overall %+v, with the peak %v", mean, peak)
	}
}
