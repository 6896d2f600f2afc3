package config

import (
	"os"
	"strings"
	"testing"

	"github.com/throng-crowd/throng/internal/realdata"
)

func TestAreasAsToolsWriteThem(t *testing.T) {
	for _, text := range []string{
		"POLYGON((0 0, 4 0, 4 3, 0 3, 0 0))",
		"polygon (\r\n (0  0,0 3 ,\t4 3, 4 3, 4e0 0, 0 0) )\n",
		"SRID=25832;POLYGON Z ((0 0 1, 4 0 1, 4 3 1, 0 3 1, 0 0 1))",
		"MULTIPOLYGONZM(((0 0 1 2, 4 0 1 2, 4 3 1 2, 0 3 1 2, 0 0 1 2)))",
		"GEOMETRYCOLLECTION(POLYGON EMPTY, GEOMETRYCOLLECTION(POLYGON((0 0, 2 0, 2 3, 0 3, 0 0))), POLYGON((2 0, 4 0, 4 3, 2 3, 2 0)))",
	} {
		a, err := ParseArea(text)
		if err != nil || a.Size() != 12 || !a.Contains(3.9, 2.9) || a.Contains(3, -1) {
			t.Errorf("%q: got %v, %v", text, a, err)
		}
		if again, err := ParseArea(a.String()); err != nil || again.String() != a.String() {
			t.Errorf("%q is not read back: %v", a, err)
		}
	}
}

func TestAreaWithAHole(t *testing.T) {
	a, err := ParseArea("POLYGON((0 0, 4 0, 4 4, 0 4, 0 0), (1 1, 2 1, 2 2, 1 2, 1 1))")
	if err != nil || a.Size() != 15 || a.Contains(1.5, 1.5) || !a.Contains(3, 3) || a.Empty() {
		t.Errorf("got %v, %v", a, err)
	}
	if none := (Area{}); !none.Empty() || none.Contains(0, 0) {
		t.Error("the zero area holds something")
	}
}

func TestBadAreasAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		"":                                                    "expected POLYGON",
		"POINT(1 2)":                                          `found "POINT"`,
		"POLYGON EMPTY":                                       "is empty",
		"POLYGON(0 0, 1 0, 1 1, 0 0)":                         `expected "("`,
		"POLYGON((0 0, 1 0, 1 1, 0 0)":                        "nothing more",
		"POLYGON((0 0, 1 0, 1 1, 0 0)) x":                     "expected the end",
		"POLYGON((0,0, 1,0, 1,1, 0,0))":                       "two numbers with a space",
		"POLYGON((0 0, NaN 0, 1 1, 0 0))":                     `found "NAN"`,
		"POLYGON((0 0, 1 0, 1 1, 0 1))":                       "end it with its first corner, 0 0",
		"POLYGON((0 0, 1 0, 0 0))":                            "three different corners",
		"POLYGON((0 0, 1 0, 2 0, 0 0))":                       "covers nothing",
		"POLYGON((0 0, 2 2, 2 0, 0 2, 0 0))":                  "crosses itself at 1 1",
		"POLYGON((0 0, 1 0, 1 1, 0 0), (5 5, 6 5, 6 6, 5 5))": "use MULTIPOLYGON",
	} {
		if _, err := ParseArea(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestRealPlansAreAreas(t *testing.T) {
	for _, name := range []string{"BUW.wkt", "Geometrie_verwinkelt_v1.wkt", "aknz_evac.wkt"} {
		text, err := os.ReadFile(realdata.Path(t, "plans/"+name))
		if err != nil {
			t.Fatal(err)
		}
		if a, err := ParseArea(string(text)); err != nil || a.Size() < 100 {
			t.Errorf("%s: %g m², %v", name, a.Size(), err)
		}
	}
}
