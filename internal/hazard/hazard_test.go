package hazard

import (
	"math"
	"slices"
	"testing"

	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/navmesh/meshtest"
	"github.com/throng-crowd/throng/internal/place"
	"github.com/throng-crowd/throng/internal/scene/shape"
)

// hall is 40 by 20 m. A fire spreads from x = 8 to 10, behind which stands a wall whose end is 8 m away; a spill lies still.
func hall(t *testing.T) (fire, spill *Hazard, at func(x, z float32) navmesh.Point) {
	places := map[string]place.Settings{}
	for name, wkt := range map[string]string{
		"stove": "POLYGON((8 -3, 10 -3, 10 -1, 8 -1, 8 -3))", "tank": "POLYGON((34 -16, 36 -16, 36 -14, 34 -14, 34 -16))",
	} {
		area, err := config.ParseArea(wkt)
		if err != nil {
			t.Fatal(err)
		}
		places[name] = place.Settings{Area: area}
	}
	hazards := map[string]Settings{"fire": {In: "stove", Spread: 0.5, Reach: 8, Margin: 2}, "spill": {In: "tank", Reach: 20}}
	zones := Zones(hazards, places, place.Level{})
	mesh := meshtest.Bake(t, shape.Floor(0, 0, 40, 20, 0), shape.Box(6.8, 0, 7, 11, 0, 3)).Cut(zones)
	laid := Lay(hazards, mesh, zones)
	return &laid[0], &laid[1], func(x, z float32) navmesh.Point { return meshtest.At(t, mesh, x, 0, z) }
}

func TestAHazardSpreadsRoundWallsUpToItsReach(t *testing.T) {
	fire, spill, at := hall(t)
	if fire.Front(6) != 3 || !fire.Growing(3) || fire.Front(60) != 8 || fire.Growing(8) || spill.Front(60) != 0 || spill.Growing(0) {
		t.Errorf("the fronts after a minute are %v and %v", fire.Front(60), spill.Front(60))
	}
	within, open, behind := fire.Metres(at(9, 2)), fire.Metres(at(15, 2)), fire.Metres(at(6, 2))
	if within != 0 || math.Abs(float64(open)-5) > 0.3 || behind < 16 {
		t.Errorf("it is %v m to its middle, %v m to 5 m away, and %v m to behind the wall", within, open, behind)
	}
}

func TestSpotsCoverTheFloorThatItHasReached(t *testing.T) {
	fire, spill, _ := hall(t)
	early, late := fire.Spots(2), fire.Spots(6)
	if len(early) == 0 || len(late) <= len(early) || !slices.Equal(early, late[:len(early)]) {
		t.Errorf("%d spots do not lead on to %d", len(early), len(late))
	}
	if slices.ContainsFunc(late, func(p geom.Vec3) bool { return p.X < 7 || p.X > 16.3 || p.Z > 9.3 }) {
		t.Errorf("a spot is behind the wall, or beyond the front: %v", late)
	}
	if area := float32(len(spill.Spots(0))) * spill.Size * spill.Size; area < 3 || area > 6.5 {
		t.Errorf("the spill of 4 m² covers %v", area)
	}
}

func TestTheZoneToAvoidNeverHoldsWhoeverAvoidsIt(t *testing.T) {
	fire, spill, at := hall(t)
	if got := [...]int{fire.Stage(0), fire.Stage(2), fire.Stage(2.5), fire.Stage(8)}; got != [...]int{1, 2, 3, 5} {
		t.Errorf("of the stages %v, it is in %v", fire.stages, got)
	}
	for x, want := range map[float32]int{30: 5, 15: 2, 11: 0, 9: -1} {
		if zone, ok := fire.Zone(5, at(x, 2)); ok != (want >= 0) || ok && zone != want {
			t.Errorf("at x = %v: zone %d, %v; want %d", x, zone, ok, want)
		}
	}
	if zone, ok := spill.Zone(spill.Stage(0), at(20, 15)); !ok || zone != 6 {
		t.Errorf("the spill's zone is %d, and should follow the fire's six", zone)
	}
}
