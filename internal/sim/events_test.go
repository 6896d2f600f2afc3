package sim

import (
	"slices"
	"testing"

	"github.com/throng-crowd/throng/internal/avatar"
	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/scene/shape"
	"github.com/throng-crowd/throng/internal/world"
)

// gated has a gate right across a corridor, just ahead of a player who walks forward.
const gated = `"navmesh": {"cell": 0.2}, "clock": "23:59", "populations": {}, "places": {
		"gate": {"area": "POLYGON((-3 -1, 3 -1, 3 -2, -3 -2, -3 -1))"},
		"back": {"kind": "exit", "at": [0, 0, -18]}, "front": {"kind": "exit", "at": [0, 0, 8]}},
	"events": {"shut": {"at": "23:59:01", "do": [{"close": "gate"}]}, "free": {"at": "00:00", "do": [{"open": "gate"}]}}`

func inCorridor(t *testing.T, w *world.World) *visit {
	v := begin(t, w, bakeScene(t, w, shape.Scene(shape.Floor(-2, -20, 2, 10, 0))), Options{Workers: 1})
	t.Cleanup(v.Close)
	return v
}

func (v *visit) walk(ticks int, forward int8) float32 {
	for range ticks {
		v.step(avatar.Intent{Forward: forward})
	}
	return v.Players[0].Pos.Z
}

func TestAClosureStopsAPlayerUntilItOpensAfterMidnight(t *testing.T) {
	v := inCorridor(t, parse(t, gated, ""))
	if v.walk(20, 0); v.Closed != nil {
		t.Fatal("the gate closed early")
	}
	if z := v.walk(40, 127); z > 1.001 || z < 0.9 || len(v.Closed.All()) != 1 || len(v.Closed.All()[0].Barriers) < 4 {
		t.Fatalf("the player is at %v, with %+v closed", z, v.Closed)
	}
	if v.walk(1141, 0); !slices.Equal(v.Fired, []string{"free"}) || v.Closed != nil || v.walk(40, 127) < 3 {
		t.Errorf("at %v s, %v fired, and %+v is closed", v.Clock, v.Fired, v.Closed)
	}
}

func TestAPlayerWhoIsInsideWalksOutAndNotBackIn(t *testing.T) {
	v := inCorridor(t, parse(t, gated, ""))
	if inside, out, back := v.walk(21, 127), v.walk(20, 127), v.walk(40, -127); inside > 2 || out < 3 || back < 1.999 {
		t.Errorf("from %v to %v, and back to %v", inside, out, back)
	}
}

func TestClosuresFollowFromTheTimeAfterASkipOrAReload(t *testing.T) {
	w := parse(t, gated, "")
	w, err := world.Parse(w.File, []byte(`{"scene": {"file": "level.glb"}, "start": [0, 0, 0], `+gated+`}`), world.Options{At: new(config.Day - 30)})
	if err != nil {
		t.Fatal(err)
	}
	v := inCorridor(t, w)
	if v.walk(1, 0); v.Closed == nil || len(v.Fired) > 0 {
		t.Fatalf("after a skip, %v fired and %+v is closed", v.Fired, v.Closed)
	}
	for _, c := range []struct {
		patch  string
		closed bool
	}{
		{`{"events": {"shut": {"at": "1h"}}}`, false},
		{`{"events": {"shut": {"at": "0s"}}}`, true},
		{`{"places": {"a": {"at": [0, 0, 5]}}, "events": {"shut": {"at": "0s"}}}`, true},
	} {
		v.reloadTo(t, parse(t, gated, c.patch), v.level)
		if closed := v.Closed.All(); (len(closed) == 1 && closed[0].Name == "gate") != c.closed || len(v.Fired) > 0 {
			t.Errorf("%s: %v fired and %+v is closed", c.patch, v.Fired, closed)
		}
	}
}

const leavers = `"populations": {"p": {"kind": "placed", "count": 60, "behavior": "leave"}}`

func TestAReloadPlacesPeopleAgainOnlyIfTheirPopulationChanged(t *testing.T) {
	v := inCorridor(t, parse(t, gated, `{`+leavers+`}`))
	v.walk(30, 0)
	newest := func() uint32 { return v.People[len(v.People)-1].ID }
	before := newest()
	for _, more := range []string{`"player": {"walk": 2}`, `"movement": {"avoidance": false}`, `"places": {"back": {"at": [0, 0, -17]}, "a": {"at": [0, 0, 0]}}`} {
		v.reloadTo(t, parse(t, gated, `{`+leavers+`, `+more+`}`), v.level)
		if v.walk(10, 0); newest() > before || v.Live < 20 {
			t.Fatalf("%s: %d are left, up to the ID %d", more, v.Live, newest())
		}
	}
	if v.walk(600, 0); v.Live > 0 {
		t.Errorf("%d did not go on leaving, while the player watched", v.Live)
	}
	v.reloadTo(t, parse(t, gated, `{"populations": {"p": {"kind": "placed", "count": 7}}}`), v.level)
	if v.Live != 7 || len(v.Entered) != 7 || v.Entered[0].Ordinal != 0 {
		t.Errorf("%d are there, and %+v entered", v.Live, v.Entered)
	}
}

func TestLeavingPastAClosureAllocatesNothing(t *testing.T) {
	v := inCorridor(t, parse(t, gated, `{`+leavers+`}`))
	v.walk(60, 0)
	live := v.Live
	if n := testing.AllocsPerRun(1, func() { v.walk(40, 0) }); n > 0 || v.Live == live {
		t.Errorf("%v allocations, while %d of %d stayed", n, v.Live, live)
	}
}
