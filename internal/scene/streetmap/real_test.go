package streetmap_test

import (
	"testing"

	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/files"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/place"
	"github.com/throng-crowd/throng/internal/realdata"
	"github.com/throng-crowd/throng/internal/scene"
	"github.com/throng-crowd/throng/internal/scene/scenefile"
)

func realMap(t testing.TB, name string, settings scene.Settings) level {
	return levelOf(t)(scenefile.Load(files.Disk(realdata.Path(t, "osm/"+name)), settings))
}

func (l level) checkJoined(t *testing.T) {
	t.Helper()
	reach := navmesh.Reach{Across: 0.1, Vertical: 1}
	stop, _ := l.mesh.Nearest(l.places("stop", "")[0].At, reach)
	for _, m := range append(l.places("door", ""), l.places("stop", "")...) {
		if p, ok := l.mesh.Nearest(m.At, reach); !ok || !l.mesh.Reachable(stop, p) {
			t.Errorf("%s cannot be reached", m.Name)
		}
	}
}

func TestEveryDoorOfARealMapIsReached(t *testing.T) {
	for name, mostPolygons := range map[string]int{"darmstadt-small.osm": 600, "helsinki-centre.osm.pbf": 12_000} {
		l := realMap(t, name, scene.Settings{})
		if l.checkJoined(t); l.mesh.Polys() > mostPolygons {
			t.Errorf("%s has %d polygons", name, l.mesh.Polys())
		}
	}
}

func TestNeuenheimWithItsTableOfDoors(t *testing.T) {
	table := files.Disk(realdata.Path(t, "campus/doors.csv"))
	l := realMap(t, "neuenheim-merged.osm.pbf", scene.Settings{Doors: config.File{Name: "doors.csv", Ref: table}})
	if l.checkJoined(t); l.mesh.Polys() > 6500 {
		t.Errorf("it has %d polygons", l.mesh.Polys())
	}
	listed := 0
	for _, m := range l.Markers {
		if m.Name != "" && m.Name[len(m.Name)-1] == ')' {
			listed++
		}
	}
	near(t, "doors and entry points", float64(listed), 91, 0)
	t.Run("closing its crossings cuts Berliner Straße", l.checkBerlinerStrasse)
}

func (l level) checkBerlinerStrasse(t *testing.T) {
	_, zones := place.Zones(nil, place.Level{Origin: l.Origin, Markers: l.Markers}, []string{place.Crossing})
	l.mesh = l.mesh.Cut(zones)
	if over := l.walk(515, 130, 556, 130); over < 80 {
		t.Errorf("the way over by a crossing is %v m", over)
	}
	all := make([]int, len(zones))
	for i := range all {
		all[i] = i
	}
	l.mesh = l.mesh.Closing(all)
	near(t, "with all closed", l.walk(515, 130, 556, 130), -1, 0)
}

func BenchmarkNeuenheim(b *testing.B) {
	for b.Loop() {
		realMap(b, "neuenheim-merged.osm.pbf", scene.Settings{})
	}
}
