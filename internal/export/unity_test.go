package export

import (
	"encoding/json"
	"math"
	"path/filepath"
	"strings"
	"testing"
)

func TestUnityScriptReplacesItsObjectsInUnitysHandedness(t *testing.T) {
	_, scripts := exported(t, Options{Target: "unity"}, Options{Target: "three"})
	editor := filepath.Join(scripts, "editor.exe")
	run(t, "mcs", "-warnaserror", "-out:"+editor, filepath.Join(scripts, "Editor", "ThrongImporter.cs"), "testdata/unity/Stubs.cs", "testdata/unity/Editor.cs")

	for flip, axis := range map[string]int{"": 0, "x": 0, "z": 2} {
		level, dir := exported(t, Options{Target: "unity", Flip: flip})
		var found struct {
			layout
			Harmonics [][3][9]float64
			Dialog    string
		}
		out := run(t, "mono", editor, filepath.Join(scripts, "throng.json"), filepath.Join(scripts, "probes.json"), filepath.Join(dir, "throng.json"))
		if err := json.Unmarshal(out, &found); err != nil {
			t.Fatal(err)
		}
		if !strings.Contains(found.Dialog, "probes.json is not a bake") {
			t.Errorf("the wrong file gave the dialog %q", found.Dialog)
		}
		found.Start[axis] *= -1
		for _, list := range [][]xyz{found.Points, found.Probes} {
			for i := range list {
				list[i][axis] *= -1
			}
		}
		found.check(t, level, "unity, flip "+flip)
		for i, sh := range found.Harmonics {
			for _, normal := range normals {
				want := lampLight(found.Probes[i].vec(), normal.vec()) / math.Pi
				normal[axis] *= -1
				for c := range sh {
					if got := shadeSH9(sh[c], normal); math.Abs(got-want*lampColor[c]) > 2e-3 {
						t.Errorf("flip %q: probe %d facing %v shades %g, want %g", flip, i, normal, got, want*lampColor[c])
					}
				}
			}
		}
	}
}

// shadeSH9 evaluates one channel as Unity's shaders do.
func shadeSH9(sh [9]float64, n xyz) float64 {
	x, y, z := n[0], n[1], n[2]
	return sh[0] - sh[6] + sh[3]*x + sh[1]*y + sh[2]*z + sh[4]*x*y + sh[5]*y*z + 3*sh[6]*z*z + sh[7]*z*x + sh[8]*(x*x-y*y)
}
