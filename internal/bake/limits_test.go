package bake

import (
	"strings"
	"testing"

	"github.com/throng-crowd/throng/internal/lighting"
	"github.com/throng-crowd/throng/internal/scene"
	"github.com/throng-crowd/throng/internal/scene/shape"
)

func TestASettingThatAsksForTooMuchIsRefusedBeforeItsStage(t *testing.T) {
	field := shape.Scene(shape.Floor(0, 0, 300, 300, 0))
	for _, c := range []struct {
		level      *scene.Scene
		keys, want string
	}{
		{field, `"spawn_points": {"spacing": 0.1}`, `spawn points, kept and rejected: 9,000,000 is over the limit of 4,000,000; raise "spacing"`},
		{shape.Scene(shape.Floor(0, 0, 90, 90, 0)), `"spawn_points": {"spacing": 0.25}`, "light probes: 1,0"},
	} {
		w := bare(t, c.keys)
		w.Light.Quality, w.Light.Probes = "draft", lighting.ProbeSettings{Spacing: new(float32(0.25)), Heights: []float32{1, 2, 3, 4, 5, 6, 7, 8}}
		if _, err := FromScene(t.Context(), w, c.level, Options{}); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.keys, err, c.want)
		}
	}
}
