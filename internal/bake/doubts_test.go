package bake

import (
	"strings"
	"testing"

	"github.com/throng-crowd/throng/internal/scene"
	"github.com/throng-crowd/throng/internal/scene/shape"
)

func TestARoomBehindANarrowDoorIsReported(t *testing.T) {
	for _, c := range []struct {
		door, sill float32
		keys, want string
	}{
		{0.8, 0, ``, ""},
		{0.6, 0, ``, `, 0.00, 2.50]`},
		{0.6, 0, ``, `set "radius": 0.2 under "navmesh"`},
		{0.6, 0, `"navmesh": {"radius": 0.2}`, ""},
		{0.7, 0, `"navmesh": {"cell": 0.15}`, `leave "cell" out`},
		{0.2, 0, ``, ""},
		{0.6, 0.9, ``, ""},
	} {
		house := shape.Scene(shape.Floor(0, 0, 14, 5, 0), shape.Box(9.9, -1, 10.1, 2.5-c.door/2, 0, 3), shape.Box(9.9, 2.5+c.door/2, 10.1, 6, 0, 3),
			shape.Box(9.9, -1, 10.1, 6, -1, c.sill))
		level, err := FromScene(t.Context(), bare(t, c.keys), house, Options{Until: Navmesh})
		if err != nil {
			t.Fatal(err)
		}
		if got := level.Report.Warnings; (len(got) == 0) != (c.want == "") || !strings.Contains(got.Error(), c.want) {
			t.Errorf("%+v: %v", c, got)
		}
	}
}

func TestWalkingOnWhatLooksLikeWaterIsNoted(t *testing.T) {
	for color, want := range map[[4]float32]int{{0.1, 0.2, 0.5, 1}: 1, {0.5, 0.5, 0.5, 1}: 0} {
		pond := shape.Scene(shape.Floor(0, 0, 14, 9, 0))
		pond.Materials = []scene.Material{{Color: color}}
		level, err := FromScene(t.Context(), bare(t, ``), pond, Options{Until: Navmesh})
		if err != nil {
			t.Fatal(err)
		}
		if notes := level.Report.Notes; len(notes) != want || want > 0 && !strings.Contains(notes[0], `{"floor": {"walkable": false}}`) {
			t.Errorf("%v: %q", color, notes)
		}
	}
}
