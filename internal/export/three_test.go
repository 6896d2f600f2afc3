package export

import (
	"encoding/json"
	"math"
	"os"
	"testing"
)

func TestThreeReadsTheExportsAndGivesOurIrradiance(t *testing.T) {
	if _, err := os.Stat("../../node_modules/three"); err != nil {
		t.Skip("needs three.js: run npm ci, as make test does")
	}
	level, dir := exported(t, Options{Target: "three"}, Options{Target: "gltf"}, Options{Target: "obj"})
	asked, _ := json.Marshal(normals)
	var found struct {
		Irradiance [][]xyz
		Layouts    map[string]layout
	}
	if err := json.Unmarshal(run(t, "node", "testdata/three/read.js", dir, string(asked)), &found); err != nil {
		t.Fatal(err)
	}
	for _, format := range []string{"three", "gltf", "obj"} {
		found.Layouts[format].check(t, level, format)
	}
	for i, probe := range level.Light.Probes {
		for n, normal := range normals {
			ours, theirs := probe.SH.Irradiance(normal.vec()), found.Irradiance[i][n]
			for c, our := range [...]float32{ours.R, ours.G, ours.B} {
				exact := lampColor[c] * lampLight(found.Layouts["three"].Probes[i].vec(), normal.vec())
				if math.Abs(max(0, theirs[c])-float64(our)) > 1e-4 || math.Abs(theirs[c]-exact) > 5e-3 {
					t.Errorf("probe %d facing %v: three.js gives %g, we %g, and the formula %g", i, normal, theirs[c], our, exact)
				}
			}
		}
	}
}
