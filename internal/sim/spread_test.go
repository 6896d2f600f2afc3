package sim

import (
	"fmt"
	"math"
	"testing"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/rng"
)

// checkSpread holds a hazard's distances against the shortest routes from its place's rim.
func checkSpread(t *testing.T, s *Sim, source navmesh.Point, radius float32) {
	t.Helper()
	h, searcher, dice, compared := &s.hazards[0], navmesh.NewSearcher(s.level.Mesh), rng.New(1), 0
	for range 300 {
		p, _ := s.level.Mesh.RandomNear(source, 25, &dice)
		_, metres, ok := searcher.Route(source, p, nil)
		got, want := h.Metres(p), max(0, metres-radius)
		if !ok || want > float32(h.Reach) {
			if got < 0.95*float32(h.Reach) {
				t.Errorf("%v is out of reach, and is taken to be %v m off", p, got)
			}
			continue
		}
		if compared++; geom.Abs(got-want) > 0.5+0.05*want {
			t.Errorf("%v is %v m off, and is taken to be %v m", p, want, got)
		}
	}
	if compared < 50 {
		t.Errorf("only %d points were in reach", compared)
	}
}

func TestAHazardsDistancesAreThoseOnFoot(t *testing.T) {
	plan := "POLYGON((0 0, 40 0, 40 40, 0 40, 0 0)"
	for i := range 25 { // slanting walls all over
		x, y, turn := 4+8*float64(i%5), 4+8*float64(i/5), float64(i)
		dx, dy := 2.8*math.Cos(turn), 2.8*math.Sin(turn)
		plan += fmt.Sprintf(", (%[1]v %[2]v, %v %v, %v %v, %[1]v %[2]v)", x-dx, y-dy, x+dx, y+dy, x-dy/10, y+dx/10)
	}
	d := startDrill(t, plan+")", `"populations": {}, "places": {"s": {"at": [16, 0, -16], "radius": 0.5}}, "hazards": {"h": {"in": "s", "spread": 1, "reach": 18}}`)
	checkSpread(t, d.Sim, d.places.Places[0].Goals[0], 0.5)
}

func TestAHazardClimbsStairsAndDoesNotPassThroughFloors(t *testing.T) {
	w := parse(t, `"populations": {}, "navmesh": {"cell": 0.25}, "places": {"s": {"at": [13, 0, 9], "radius": 0.5}, "deck": {"at": [13, 3, 9]}},
		"hazards": {"h": {"in": "s", "spread": 1, "reach": 22}}`, "")
	s := must(New(w, bakeScene(t, w, plaza()), Options{Workers: 1}))
	defer s.Close()
	checkSpread(t, s, s.places.Places[1].Goals[0], 0.5)
	if above := s.hazards[0].Metres(s.places.Places[0].Goals[0]); above < 12 || above > 22 {
		t.Errorf("the deck right above it is %v m off", above)
	}
}

func TestASolidKioskOnFireStartsAtItsWalls(t *testing.T) {
	d := startDrill(t, "POLYGON((0 0, 20 0, 20 20, 0 20, 0 0), (9 9, 11 9, 11 11, 9 11, 9 9))", `"populations": {}, "places": {"block": {"at": [10, 0, -10], "radius": 1}}, "hazards": {"h": {"in": "block", "spread": 1, "reach": 3}}`)
	d.run(0.1)
	first := len(d.Hazards[0].Spots)
	d.run(4)
	h := d.Hazards[0]
	if area := float32(len(h.Spots)) * h.Size * h.Size; first == 0 || area < 45 || area > 75 { // 3 m all round is 52 m², and it starts a little way out
		t.Errorf("it starts with %d spots, and ends with %v m²", first, area)
	}
}
