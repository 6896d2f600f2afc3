package scene

import (
	"reflect"
	"slices"
	"strings"
	"testing"
)

func TestTagsInNames(t *testing.T) {
	for name, want := range map[string]Markup{
		"wall":                 {},
		"Art_Deco":             {},
		"collision course":     {},
		"Water_Plane.001":      {Walkable: new(false)},
		"Ocean":                {Walkable: new(false)},
		"Water Street":         {},
		"seat":                 {},
		"water-cost3":          {Cost: new(3.0)},
		"lowcost":              {},
		"guide-ignore":         {Ignore: new(true)},
		"Stairs_Collision.001": {Collision: new(true)},
		"ramp-colonly":         {Collision: new(true)},
		"UCX_ramp_01":          {Collision: new(true)},
		"fern decoration (2)":  {Decoration: new(true)},
		"lawn-cost3.001":       {Cost: new(3.0)},
		"mud_cost=2.5":         {Cost: new(2.5)},
		"lid-collision-nowalk": {Collision: new(true), Walkable: new(false)},
	} {
		if got, err := MarkupOfName(name); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %+v, %v", name, got, err)
		}
	}
	for name, want := range map[string]string{"x-cost0": "from 1", "x-collision-decoration": "both"} {
		if _, err := MarkupOfName(name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v", name, err)
		}
	}
}

func TestExtrasAsEditorsStoreThem(t *testing.T) {
	got, err := MarkupOfExtras(map[string]any{"Walkable": 0.0, "collision": "True", "clear": true, "cost": "2,5", "lod": 3})
	if want := (Markup{Walkable: new(false), Collision: new(true), Clear: new(true), Cost: new(2.5)}); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
	for key, value := range map[string]any{"walkable": "flase", "cost": "high"} {
		if _, err := MarkupOfExtras(map[string]any{key: value}); err == nil || !strings.Contains(err.Error(), key) {
			t.Errorf("%s: got %v", key, err)
		}
	}
}

func TestTheLongestPatternWins(t *testing.T) {
	rules := NewRules(map[string]Markup{
		"tree*": {Decoration: new(true), Cost: new(2.0)}, "tree?trunk*": {Collision: new(true)}, "[x]": {Ignore: new(true)},
	})
	var m Mesh
	if rules.For("Tree_Trunk.004").Apply(&m); !m.Hidden || m.Decoration || m.Cost != 2 {
		t.Errorf("got %+v", m)
	}
	if rules.For("street", "x") != (Markup{}) || !slices.Equal(rules.Unused(), []string{"[x]"}) {
		t.Errorf("a pattern matched part of a name, or as a class; unused: %v", rules.Unused())
	}
}

func TestMarkers(t *testing.T) {
	for _, c := range []struct {
		name   string
		extras map[string]any
		want   Marker
	}{
		{"Start", nil, Marker{Kind: StartMarker}},
		{"PlayerStart.001", nil, Marker{Kind: StartMarker, Order: 1}},
		{"place.Old Well", nil, Marker{Kind: PlaceMarker, Name: "Old Well"}},
		{"seat:bench.002", nil, Marker{Kind: SeatMarker, Name: "bench", Order: 2}},
		{"Seat.003", nil, Marker{Kind: SeatMarker, Name: "seat", Order: 3}},
		{"patrol.guard.12.001", nil, Marker{Kind: PatrolMarker, Name: "guard", Order: 12}},
		{"gate.004", map[string]any{"marker": "patrol"}, Marker{Kind: PatrolMarker, Name: "gate", Order: 4}},
		{"Empty", map[string]any{"marker": "Place", "name": "well", "order": 2.0}, Marker{Kind: PlaceMarker, Name: "well", Order: 2}},
	} {
		c.want.Extras = c.extras
		if got, ok, err := MarkerOf(c.name, c.extras); !ok || err != nil || !reflect.DeepEqual(got, c.want) {
			t.Errorf("%q: got %+v, %v, %v", c.name, got, ok, err)
		}
	}
	for _, name := range []string{"", "Empty", "starting line", "placeholder", "seat_back"} {
		if _, ok, err := MarkerOf(name, nil); ok || err != nil {
			t.Errorf("%q is a marker: %v", name, err)
		}
	}
	if _, _, err := MarkerOf("x", map[string]any{"marker": "sead"}); err == nil || !strings.Contains(err.Error(), `"seat"`) {
		t.Errorf("got %v", err)
	}
}
