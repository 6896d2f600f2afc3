package place

import (
	"slices"
	"strings"
	"sync"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/files"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/navmesh/meshtest"
	"github.com/throng-crowd/throng/internal/scene"
	"github.com/throng-crowd/throng/internal/scene/shape"
)

var (
	bakeOnce sync.Once
	yard     *navmesh.Mesh
)

// resolve lays places on a yard 40 m square, whose middle is at [100, 0, 200]. Locally it has a
// bench at (0, −10), a counter round (−11, −12), a deck 3 m up over x from 10 to 18 with stairs, and an island round (35, 0).
func resolve(t *testing.T, text string, markers ...scene.Marker) (*Map, diag.List) {
	t.Helper()
	bakeOnce.Do(func() {
		yard = meshtest.Bake(t, append(shape.Stairs(4, 8, 10, 11, 0, 3, 15), shape.Floor(10, 0, 18, 15, 3),
			shape.Floor(-20, -20, 20, 20, 0), shape.Box(-1, -10.25, 1, -9.75, 0, 0.6), shape.Floor(30, -5, 40, 5, 0),
			shape.Box(-14, -14, -8, -10, 0, 1))...)
	})
	tree, err := config.Parse(files.Disk("places.json"), []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	var settings map[string]Settings
	var problems diag.List
	at := config.Decode(tree, &settings, &problems)
	Check(at, settings)
	return Resolve(at, settings, Level{Mesh: yard, Start: meshtest.At(t, yard, 0, 0, 0), Origin: r3.Vec{X: 100, Z: 200}, Markers: markers}), problems
}

func one(t *testing.T, text string, markers ...scene.Marker) *Place {
	t.Helper()
	m, problems := resolve(t, text, markers...)
	if problems != nil || len(m.Places) != 1 {
		t.Fatalf("%d places, and %v", len(m.Places), problems)
	}
	return &m.Places[0]
}

func TestAnAreaIsInPlanCoordinatesAndOnItsFloor(t *testing.T) {
	pl := one(t, `{"deck": {"area": "POLYGON((111 -202, 117 -202, 117 -206, 111 -206, 111 -202))", "heights": [2, 4]}}`)
	for p, want := range map[geom.Vec3]bool{{X: 12, Y: 3, Z: 3}: true, {X: 12, Z: 3}: false, {X: 12, Y: 3, Z: -3}: false} {
		if pl.Contains(p) != want {
			t.Errorf("that it holds %v is %v", p, !want)
		}
	}
	outside := slices.ContainsFunc(pl.Goals, func(g navmesh.Point) bool { return !pl.Contains(g.Pos) })
	if outside || len(pl.Goals) < 24 || pl.Kind != Area || pl.Middle.Dist(geom.Vec3{X: 14, Y: 3, Z: 4}) > 0.3 {
		t.Errorf("got %+v", pl)
	}
}

func TestADoorwayAgainstAWallHasGoalsBesideIt(t *testing.T) {
	const area = `"area": "POLYGON((80 -199, 80.2 -199, 80.2 -201, 80 -201, 80 -199))"`
	if d := one(t, `{"door": {"kind": "door", `+area+`}}`).Goals[0].Pos.Dist(geom.Vec3{X: -19.9}); d > 0.6 {
		t.Errorf("the goal is %v m off", d)
	}
	span := geom.EmptyBox()
	for _, goal := range one(t, `{"door": {"kind": "exit", `+area+`}}`).Goals {
		if span = span.With(goal.Pos); goal.Pos.Dist(geom.Vec3{X: -19.9, Z: max(-1, min(1, goal.Pos.Z))}) > 0.6 {
			t.Errorf("an exit has a goal at %v", goal.Pos)
		}
	}
	if span.Min.Z > -0.75 || span.Max.Z < 0.75 {
		t.Errorf("the goals of an exit 2 m wide span %+v", span)
	}
}

func TestMarkersMakeSeatsThatAreUsedFromInFront(t *testing.T) {
	seat := func(x float32, order int) scene.Marker {
		return scene.Marker{Kind: scene.SeatMarker, Name: "bench", Order: order, At: geom.Vec3{X: x, Z: -10}, Extras: map[string]any{"tags": "shady, wooden"}}
	}
	pl := one(t, `{"bench": {"tags": ["old"]}}`, seat(0.5, 2), seat(-0.5, 1))
	if pl.Kind != Seat || !slices.Equal(pl.Tags, []string{"old", "shady", "wooden"}) || len(pl.Slots) != 2 {
		t.Fatalf("got %+v", pl)
	}
	if s := pl.Slots[0]; s.Body != (geom.Vec2{X: -0.5, Z: -10}) || s.At.Pos.Z < -9.6 || s.At.Pos.Z > -9.1 || s.Face.Z < 0.99 {
		t.Errorf("the first seat is %+v", s)
	}
}

func TestALineBendsAtAWallAndFollowsItsPoints(t *testing.T) {
	pl := one(t, `{"stall": {"slots": [{"at": [83, 0, 200], "face": [90, 0, 200]}], "queue": 10}}`)
	last := pl.Slots[0].At
	for _, spot := range pl.Line {
		if d := spot.At.Pos.Dist(last.Pos); geom.Abs(d-0.85) > 0.01 || !yard.Sees(last, spot.At) {
			t.Errorf("%v is %v m behind %v", spot.At.Pos, d, last.Pos)
		}
		last = spot.At
	}
	if len(pl.Line) != 10 || geom.Abs(last.Pos.Z) < 4 {
		t.Errorf("the line has %d spots, and ends at %v", len(pl.Line), last.Pos)
	}
	pl = one(t, `{"stall": {"at": [100, 0, 200], "queue": {"length": 4, "spacing": 1, "along": [[98, 0, 200], [98, 0, 210]]}}}`)
	if end := pl.Line[3].At.Pos; end.Dist(geom.Vec3{X: -2, Z: 2}) > 0.01 {
		t.Errorf("the line ends at %v", end)
	}
}

func TestPlacesAreFoundByNameTagAndKind(t *testing.T) {
	m, _ := resolve(t, `{"b": {"at": [100, 0, 200], "tags": ["shop"]}, "a": {"kind": "exit", "at": [90, 0, 200], "tags": ["shop"]}}`)
	for name, want := range map[string][]int32{"a": {0}, "shop": {0, 1}, "poi": {1}, "exit": {0}, "c": nil} {
		if got := m.Find(name); !slices.Equal(got, want) {
			t.Errorf("%s is %v, want %v", name, got, want)
		}
	}
}

func TestAStallDrawnOnItsCounterIsApproachedFromEverySide(t *testing.T) {
	const counter = `"area": "POLYGON((86 -186, 92 -186, 92 -190, 86 -190, 86 -186))"`
	const bench = `"area": "POLYGON((99 -189.75, 101 -189.75, 101 -190.25, 99 -190.25, 99 -189.75))"`
	for keys, middle := range map[string]geom.Vec2{
		`"kind": "stall", ` + counter: {X: -11, Z: -12}, `"attraction": -1, ` + counter: {X: -11, Z: -12}, `"kind": "poi", ` + bench: {Z: -10},
	} {
		pl := one(t, `{"p": {`+keys+`}}`)
		quarters := map[[2]bool]bool{}
		for _, goal := range pl.Goals {
			if quarters[[2]bool{goal.Pos.X < middle.X, goal.Pos.Z < middle.Z}] = true; goal.Pos.Y > 0.3 {
				t.Errorf("%s: a goal is on top, at %v", keys, goal.Pos)
			}
		}
		if len(quarters) != 4 || pl.Middle.Flat().Dist(middle) > 0.3 || pl.Line != nil {
			t.Errorf("%s: goals lie in %d quarters round %v, with a queue of %d", keys, len(quarters), pl.Middle, len(pl.Line))
		}
	}
}

func TestMistakes(t *testing.T) {
	const deck = `"area": "POLYGON((111 -202, 117 -202, 117 -206, 111 -206, 111 -202))"`
	for text, want := range map[string]string{
		``:                      `is nowhere`,
		`"at": [135, 0, 200]`:   `nobody can reach the place "p"`,
		`"at": [123.2, 0, 200]`: ``,
		`"at": [100, 30, 200]`:  `has no floor near it`,
		`"area": "POLYGON((0 0, 1 0, 1 1, 0 0))"`: `covers no floor`,
		deck:                                            `spans several floors, from 0.0 m to 3.0 m`,
		deck + `, "heights": [2, 4], "queue": 3`:        `leads to no slot`,
		`"at": [100, 0, 200], "heights": [0, 1]`:        `this place has none`,
		`"route": [[100, 0, 200], [135, 0, 200]]`:       `nobody can reach the point [135.0, 0.0, 200.0]`,
		`"at": [135, 0, 200], "isolated": true`:         ``,
		`"at": [100, 0, 200], "slots": [[100, 9, 200]]`: `nobody can reach the point`,
	} {
		_, problems := resolve(t, `{"p": {`+text+`}}`)
		if len(problems) != min(1, len(want)) || !strings.Contains(problems.Error(), want) {
			t.Errorf("%s: want %q, got\n%v", text, want, problems)
		}
	}
}

func TestAFaultInMarkersAloneIsAWarning(t *testing.T) {
	m, problems := resolve(t, `{}`, scene.Marker{Kind: scene.PlaceMarker, Name: "cloud", At: geom.Vec3{Y: 40}})
	if len(problems) != 1 || !problems[0].Warning || len(m.Places) != 0 || !m.Knows("cloud") {
		t.Errorf("got %v", problems)
	}
}

func TestABoardServesItsLineInOrder(t *testing.T) {
	b := NewBoard(&Map{Places: []Place{{Slots: make([]Spot, 1), Line: make([]Spot, 3)}}})
	for who := range int32(5) {
		if b.Join(0, who) != (who < 4) {
			t.Errorf("that %d could join is %v", who, who >= 4)
		}
	}
	b.Release(0, 2)
	if promoted := b.Release(0, 0); promoted != 1 || b.Claim(0, 0, 9) || !slices.Equal(b.Line(0), []int32{3}) {
		t.Errorf("%d was promoted, and the line is %v", promoted, b.Line(0))
	}
}
