package plan

import (
	"bytes"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/paulmach/orb"

	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/scene"
)

// GeoJSON is features in metres, whose properties say what they are.
var GeoJSON = scene.Format{Extensions: []string{".geojson"}, Recognise: isGeoJSON, Read: reader(readGeoJSON).draft, Surveyed: true}

var geoJSONType = regexp.MustCompile(`"type"\s*:\s*"(Feature|FeatureCollection|GeometryCollection|Polygon|MultiPolygon)"`)

func isGeoJSON(data []byte) bool {
	head := scene.Head(data)
	return bytes.HasPrefix(head, []byte("{")) && geoJSONType.Match(head)
}

var geoJSONTypes = []string{
	"FeatureCollection", "Feature", "GeometryCollection", "Polygon", "MultiPolygon", "LineString", "MultiLineString", "Point", "MultiPoint",
}

type geoJSONReader struct {
	source   *scene.Source
	scale    float64
	features []*feature
	count    int // of the file's own features
	problems diag.List
	storeys  map[float64]*config.Node // by height: how the first floor there names its storey
	passed   bool                     // something was passed over
}

func readGeoJSON(source *scene.Source, scale float64) ([]*feature, error) {
	root, err := config.Parse(source.File, source.Data)
	if err != nil {
		return nil, err
	}
	r := geoJSONReader{source: source, scale: scale, storeys: map[float64]*config.Node{}}
	r.object(root, properties{name: "the plan", cost: 1})
	if err := r.problems.Err(); err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(r.features, func(f *feature) bool { return f.kind == floorKind }) {
		return nil, source.Errorf("it has no floor; draw what can be walked on as a Polygon")
	}
	return r.features, nil
}

func (r *geoJSONReader) errorf(at *config.Node, format string, args ...any) {
	if len(r.problems) < mostProblems {
		r.problems = append(r.problems, diag.Errorf(at.Place(), format, args...))
	}
}

// list returns the items under a key, which must be there.
func (r *geoJSONReader) list(n *config.Node, key string) []*config.Node {
	list := n.Get(key)
	if list == nil || list.Elements() == nil && string(list.JSON()) != "[]" {
		r.errorf(n, "this needs a list under %q", key)
	}
	return list.Elements()
}

func (r *geoJSONReader) object(n *config.Node, p properties) {
	name, named := n.Get("type").Text()
	i := slices.IndexFunc(geoJSONTypes, func(known string) bool { return strings.EqualFold(known, strings.TrimSpace(name)) })
	if !named {
		r.errorf(n, `this is not GeoJSON: expected an object with a "type", such as "FeatureCollection"`)
		return
	} else if i < 0 {
		r.errorf(n.Get("type"), "%s", diag.Unknown("type", name, geoJSONTypes))
		return
	}
	switch name = geoJSONTypes[i]; name {
	case "FeatureCollection":
		for _, member := range r.list(n, "features") {
			r.object(member, p)
		}
	case "GeometryCollection":
		for _, member := range r.list(n, "geometries") {
			r.object(member, p)
		}
	case "Feature":
		if r.count++; n.Get("geometry") == nil {
			r.errorf(n, `feature %d needs a "geometry"`, r.count)
		} else if !n.Get("geometry").IsNull() {
			r.object(n.Get("geometry"), r.properties(n))
		}
	case "Polygon", "LineString", "Point":
		if r.list(n, "coordinates") != nil {
			r.geometry(name, n.Get("coordinates"), p)
		}
	default:
		for _, member := range r.list(n, "coordinates") {
			r.geometry(strings.TrimPrefix(name, "Multi"), member, p)
		}
	}
}

func (r *geoJSONReader) geometry(shape string, coordinates *config.Node, p properties) {
	var rings [][]*config.Node
	switch shape {
	case "Point":
		rings = append(rings, []*config.Node{coordinates})
	case "LineString":
		rings = append(rings, coordinates.Elements())
	default:
		for _, ring := range coordinates.Elements() {
			rings = append(rings, ring.Elements())
		}
	}
	if len(rings) == 0 || slices.ContainsFunc(rings, func(ring []*config.Node) bool { return ring == nil }) {
		r.errorf(coordinates, "the coordinates of %s are not those of a %s; check the brackets", p.name, shape)
		return
	}
	var figure config.Figure
	for _, ring := range rings {
		figure.Rings, figure.Heights = append(figure.Rings, nil), append(figure.Heights, nil)
		for _, corner := range ring {
			numbers, ok := position(corner)
			if !ok {
				r.errorf(corner, "a corner of %s is not [east, north] or [east, north, height], in numbers; check the brackets", p.name)
				return
			}
			figure.Add(orb.Point{numbers[0], numbers[1]}, numbers[2])
		}
	}
	r.add(shape, &feature{name: p.name, place: coordinates.Place, rings: figure.Rings, heights: figure.Heights, cost: p.cost}, p)
}

func position(n *config.Node) (numbers [4]float64, ok bool) {
	items := n.Elements()
	if len(items) < 2 || len(items) > len(numbers) {
		return numbers, false
	}
	for i, item := range items[:min(3, len(items))] {
		if numbers[i], ok = item.Number(); !ok {
			numbers[i], ok = metres(text(item))
		}
		if !ok || math.Abs(numbers[i]) > config.Farthest {
			return numbers, false
		}
	}
	return numbers, true
}
