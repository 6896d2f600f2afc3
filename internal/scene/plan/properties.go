package plan

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/diag"
)

// properties is what a GeoJSON feature says of itself.
type properties struct {
	role
	name                string
	cost                float32
	elevation, from, to *float64 // in the file's units
	width               *float64 // metres
	storey              *config.Node
}

type role struct {
	kind            kind
	stairs, ignored bool
}

// roles holds the values of the property "kind".
var roles = map[string]role{
	"floor": {}, "room": {}, "corridor": {}, "door": {}, "landing": {},
	"stairs": {stairs: true}, "stair": {stairs: true}, "ramp": {stairs: true},
	"obstacle": {kind: obstacleKind}, "wall": {kind: obstacleKind},
	"start":  {kind: startKind},
	"ignore": {ignored: true},
}

// properties reads them as a table's columns come: keys in any case, numbers as text, and blanks as null.
func (r *geoJSONReader) properties(feature *config.Node) properties {
	given := map[string]*config.Node{}
	for _, key := range feature.Get("properties").Keys() {
		if value := feature.Get("properties", key); text(value) != "" {
			given[strings.ToLower(strings.TrimSpace(key))] = value
		}
	}
	p := properties{name: fmt.Sprintf("feature %d", r.count), cost: 1, storey: cmp.Or(given["level"], given["storey"], given["floor"])}
	if given["name"] != nil {
		p.name += fmt.Sprintf(" (%q)", text(given["name"]))
	}
	var known bool
	if p.role, known = roles[strings.ToLower(text(given["kind"]))]; given["kind"] == nil {
		p.role = roles[strings.ToLower(text(given["type"]))]
	} else if !known {
		r.errorf(given["kind"], "%s has an %s", p.name, diag.Unknown("kind", text(given["kind"]), slices.Sorted(maps.Keys(roles))))
	}
	number := func(key string, least, most float64) *float64 {
		if given[key] == nil {
			return nil
		}
		x, ok := metres(text(given[key]))
		if !ok || x < least || x > most {
			r.errorf(given[key], "the %q of %s is %s; make it a number from %g to %g", key, p.name, given[key].JSON(), least, most)
			return nil
		}
		return &x
	}
	height := func(key string) (h *float64) {
		if h = number(key, -10_000, 10_000); h != nil {
			*h /= r.scale
		}
		return h
	}
	if p.elevation = height("elevation"); p.stairs {
		p.from, p.to = height("from"), height("to")
	}
	if strings.HasSuffix(strings.ToLower(text(feature.Get("geometry", "type"))), "linestring") {
		p.width = number("width", 0.01, 1000)
	}
	if cost := number("cost", 1, 1000); cost != nil {
		p.cost = float32(*cost)
	}
	return p
}

// metres reads "3.5", "3,5" and "3.5 m", but not "3,500", which may be either.
func metres(text string) (float64, bool) {
	text = strings.ReplaceAll(strings.TrimSpace(strings.TrimSuffix(text, "m")), "−", "-")
	if whole, decimals, comma := strings.Cut(text, ","); comma && len(decimals) != 3 {
		text = whole + "." + decimals
	}
	x, err := strconv.ParseFloat(text, 64)
	return x, err == nil && !math.IsNaN(x)
}

// add keeps a feature as its properties describe it.
func (r *geoJSONReader) add(shape string, f *feature, p properties) {
	f.kind, f.stairs = p.kind, p.stairs
	if p.elevation != nil && !p.stairs {
		f.raise(*p.elevation)
	}
	switch {
	case p.ignored:
		return
	case shape == "Point" && p.kind == startKind:
	case shape == "Polygon" && p.kind != startKind:
	case shape == "LineString" && (p.stairs || p.kind == obstacleKind || p.kind == floorKind && p.width != nil):
		if problem := f.widen(p); problem != nil {
			r.problems = append(r.problems, problem)
		}
	case p.kind != floorKind || p.stairs:
		r.problems = append(r.problems, f.errorf("cannot be a %s; a start is a Point, and anything else a Polygon or a LineString", shape))
	default:
		if !r.passed {
			r.source.Warnf(f.place(), `%s and others like it are passed over: a point or a line needs a "kind" (start, wall or stairs) to count`, f.name)
		}
		r.passed = true
		return
	}
	if p.stairs {
		f.climb(p)
	}
	r.checkStorey(f, p.storey)
	r.features = append(r.features, f)
}

// raise puts a feature at an elevation, unless its corners have heights of their own.
func (f *feature) raise(elevation float64) {
	if !slices.ContainsFunc(slices.Concat(f.heights...), func(h float64) bool { return h != 0 }) {
		f.level(elevation)
	}
}

// widen makes a line the middle of a wall, a corridor or stairs.
func (f *feature) widen(p properties) *diag.Problem {
	const wall = 0.1 // metres
	switch {
	case len(f.rings[0]) < 2:
		return f.errorf("needs two different corners")
	case p.stairs && len(f.rings[0]) > 2:
		return f.errorf("bends; draw each flight as a line of two corners, with a landing between them")
	case p.width != nil:
		f.width = *p.width
	case p.stairs:
		return f.errorf(`needs a "width", in metres`)
	default:
		f.width = wall
	}
	return nil
}

// climb gives a line of stairs the heights of its ends.
func (f *feature) climb(p properties) {
	if from := cmp.Or(p.from, p.elevation); f.width > 0 && p.to != nil {
		if f.heights[0][1] = *p.to; from != nil {
			f.heights[0][0] = *from
		}
	}
}

// checkStorey refuses floors of different storeys at one height, which would silently become one.
func (r *geoJSONReader) checkStorey(f *feature, storey *config.Node) {
	if storey == nil || f.kind != floorKind || f.stairs {
		return
	}
	height := f.heights[0][0]
	if first, seen := r.storeys[height]; !seen {
		r.storeys[height] = storey
	} else if text(first) != text(storey) {
		r.errorf(storey, `%s is on storey %s, at the same height as storey %s; give each floor an "elevation" in metres`, f.name, text(storey), text(first))
	}
}

// text returns a value as it would be typed into a table.
func text(n *config.Node) string {
	if s, ok := n.Text(); ok || n.IsNull() {
		return strings.TrimSpace(s)
	}
	if x, ok := n.Number(); ok {
		return fmt.Sprint(x)
	}
	return string(n.JSON())
}
