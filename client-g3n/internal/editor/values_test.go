package editor

import (
	"strings"
	"testing"

	"github.com/throng-crowd/throng/internal/files"
	"github.com/throng-crowd/throng/internal/world"
)

func fullForm(t *testing.T) *form {
	w, err := world.Parse(files.Disk("world.json"), []byte(`{"scene": {"file": "a.glb"}, "start": [1.5, 0, -2],
		"spawn_points": {"bounds": "POLYGON((0 0, 9 0, 9 9, 0 0))", "exclude": {"St. Mary's": {"heights": [3, 9]}}},
		"light": {"sun": {"color": "#ffb070"}, "sky": {"zenith": [0.1, 0.2, 0.3]}, "lamps": {"porch": {"at": [1, 2, 3]}},
			"probes": {"heights": [0.4, 1, 2], "boxes": {"hall": {"min": [0, 0, 0], "max": [2, 2, 2]}}}}}`), world.Options{})
	if err != nil {
		t.Fatal(err)
	}
	f := new(form)
	f.load(w)
	return f
}

func TestAcceptingAFieldAsItIsChangesNothing(t *testing.T) {
	f := fullForm(t)
	for _, page := range f.pages {
		for _, field := range page {
			if field.role != setting {
				continue
			}
			if got, err := field.read(shown(field.saved)); got != field.saved || err != nil || field.doc == "" {
				t.Errorf("%s shows %s as %q, and reads that as %s, %v; its text is %q", field.name(), field.saved, shown(field.saved), got, err, field.doc)
			}
		}
	}
}

func TestWhatPeopleType(t *testing.T) {
	f := fullForm(t)
	for _, c := range []struct{ keys, typed, want, wrong string }{
		{keys: "navmesh/radius", typed: " .25 ", want: "0.25"},
		{keys: "navmesh/radius", typed: "+1.", want: "1"},
		{keys: "navmesh/radius", typed: "  ", want: cleared},
		{keys: "navmesh/radius", typed: "0,25", wrong: "number"},
		{keys: "navmesh/radius", typed: "1,", wrong: "number"},
		{keys: "navmesh/radius", typed: ",5", wrong: "number"},
		{keys: "navmesh/radius", typed: "30 cm", wrong: "number"},
		{keys: "navmesh/radius", typed: "NaN", wrong: "number"},
		{keys: "navmesh/radius", typed: "0", wrong: "above 0"},
		{keys: "start", typed: "1 2  -3", want: "[1,2,-3]"},
		{keys: "start", typed: "[1.5, 2,3]", want: "[1.5,2,3]"},
		{keys: "start", typed: "(1; 2; 3)", want: "[1,2,3]"},
		{keys: "start", typed: "1, 2", wrong: "["},
		{keys: "light/probes/heights", typed: "0,5 1,7", wrong: "decimal point"},
		{keys: "light/bounces", typed: "1.5", wrong: "whole"},
		{keys: "light/sun/color", typed: "#FF8800", want: `"#FF8800"`},
		{keys: "light/sun/color", typed: "1, 0.5, 0", want: "[1,0.5,0]"},
		{keys: "light/sun/color", typed: "orange", wrong: "#"},
		{keys: "light/lamps/porch/intensity", typed: "1e2", want: "100"},
		{keys: "spawn_points/exclude/St. Mary's/area", typed: "POLYGON((0 0, 1 0, 1 1, 0 0))", want: `"POLYGON((0 0, 1 0, 1 1, 0 0))"`},
	} {
		got, err := f.field(path(strings.Split(c.keys, "/")...)).read(c.typed)
		if got != c.want || (err == nil) != (c.wrong == "") || err != nil && !strings.Contains(err.Error(), c.wrong) {
			t.Errorf("%q for %s gave %s, %v; want %s%s", c.typed, c.keys, got, err, c.want, c.wrong)
		}
	}
}
