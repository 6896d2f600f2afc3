package scenefile

import (
	"fmt"
	"os"
	"runtime"
	"strings"
	"testing"

	"github.com/throng-crowd/throng/internal/scene"
)

func repeated(n int, item func(i int) string) string {
	items := make([]string, n)
	for i := range items {
		items[i] = item(i)
	}
	return strings.Join(items, ",")
}

func TestASmallFileThatAsksForMuchIsRefusedCheaply(t *testing.T) {
	const copies = `{"asset": {"version": "2.0"}, "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
		"nodes": [{"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"SCALE": 1}}}}],
		"accessors": [{"componentType": 5126, "type": "VEC3", "count": %d}, {"componentType": 5126, "type": "VEC3", "count": %d}]}`
	// lattice is lines that all cross those of the other direction.
	lattice := func(properties string, unit float64) string {
		return `{"type": "FeatureCollection", "features": [` + repeated(2100, func(i int) string {
			at, end := float64(i/2+1)*unit, 1052*unit
			line := [2]string{fmt.Sprintf("[0, %g], [%g, %[1]g]", at, end), fmt.Sprintf("[%g, 0], [%[1]g, %g]", at, end)}[i%2]
			return `{"type": "Feature", "properties": {` + properties + `}, "geometry": {"type": "LineString", "coordinates": [` + line + `]}}`
		}) + "]}"
	}
	for _, c := range [][3]string{
		{"a.gltf", fmt.Sprintf(copies, 3000, 50_000), "triangles in a level: 50,000,000 is over the limit of 10,000,000; simplify"},
		{"a.gltf", fmt.Sprintf(copies, 3, 2_000_000), "meshes in a level: 2,000,000 is over"},
		{"a.gltf", fmt.Sprintf(copies, 29_000_000, 1), "values unpacked for each byte of a file"},
		{"a.gltf", `{"extras": ` + strings.Repeat("[", 20_000) + "}", "nesting"},
		{"a.osm", "<osm>" + strings.Repeat("<a>", 300), "nesting"},
		{"a.obj", yard + "f" + strings.Repeat(" 1", 30_000) + "\n", "corners of one face: 30,000 is over"},
		{"a.obj", yard + "o spike\nv 1e6 0 0\nf 1 2 5\n", `extent of what is solid in a level: 1,000 km is over the limit of 200 km; check "scale"`},
		{"a.geojson", lattice(`"width": 0.5`, 1), "crossings of lines"},
		{"a.geojson", lattice(`"highway": "footway"`, 1e-5), "crossings of lines"},
		{"a.wkt", repeated(5001, func(i int) string { return fmt.Sprintf("POLYGON Z((0 0 %d, 4 0 %[1]d, 0 4 %[1]d, 0 0 %[1]d))", i) }), "storeys, landings"},
	} {
		ref := saved(t, c[0], []byte(c[1]))
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := Load(ref, scene.Settings{Scale: new(1.0)})
		runtime.ReadMemStats(&after)
		if taken := after.TotalAlloc - before.TotalAlloc; err == nil || !strings.Contains(err.Error(), c[2]) || taken > 100<<20 {
			t.Errorf("got %.300v after %d MiB, want %q", err, taken>>20, c[2])
		}
	}
}

func TestAHugeFileIsRefusedUnread(t *testing.T) {
	ref := saved(t, "a.glb", nil)
	if err := os.Truncate(ref.String(), 3<<30); err != nil { // a hole, which takes no room
		t.Skip(err)
	}
	if _, err := Load(ref, scene.Settings{}); err == nil || !strings.Contains(err.Error(), "3 GiB is over the limit of 2 GiB") {
		t.Error(err)
	}
}
