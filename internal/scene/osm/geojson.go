package osm

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/geojson"

	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/files"
	"github.com/throng-crowd/throng/internal/limit"
	"github.com/throng-crowd/throng/internal/scene/geo"
)

var (
	position   = regexp.MustCompile(`\[\s*(-?[\d.]+(?:[eE][-+]?\d+)?)\s*,\s*(-?[\d.]+(?:[eE][-+]?\d+)?)\s*[,\]]`)
	jsonStart  = regexp.MustCompile(`^\s*(\{|//|/\*)`)
	nullInList = regexp.MustCompile(`\[\s*([-+\d.eE]+\s*,\s*)?null`)
	collection = regexp.MustCompile(`"type"\s*:\s*"Feature(Collection)?"`)
	packedTag  = regexp.MustCompile(`"((?:[^"\\]|\\.)*)"=>"((?:[^"\\]|\\.)*)"`)
	shortID    = regexp.MustCompile(`^(n|w|r)(\d+)$`)
)

// IsGeoJSON reports whether a file is GeoJSON in longitude and latitude, rather than a plan in metres.
// It goes by the first positions: most lie within a few kilometres of each other.
func IsGeoJSON(data []byte) bool {
	const town = 0.1 // degrees
	head := files.Text(data[:min(len(data), 1<<18)])
	if !jsonStart.Match(head) || !collection.Match(head) {
		return false
	}
	var points orb.MultiPoint
	for _, found := range position.FindAllSubmatch(head, 2000) {
		lon, _ := strconv.ParseFloat(string(found[1]), 64)
		lat, _ := strconv.ParseFloat(string(found[2]), 64)
		points = append(points, orb.Point{lon, lat})
	}
	if len(points) == 0 || !geo.Globe.Contains(points.Bound().Min) || !geo.Globe.Contains(points.Bound().Max) {
		return false
	}
	if geo.InDegrees(points.Bound()) {
		return true
	}
	short := 0 // a plan's steps may be short too, if it is curved, but not this short
	for i := 1; i < len(points); i++ {
		if step := points[i].Bound().Pad(town / 50); step.Contains(points[i-1]) && points[i] != points[i-1] {
			short++
		}
	}
	return 2*short > len(points)
}

// ReadGeoJSON reads features whose properties are tags, as Overpass Turbo, osmium and GDAL write them.
func ReadGeoJSON(ref files.Ref, data []byte) (*Extract, error) {
	if err := limit.DrawingBytes.Check(float64(len(data)), "use the map as PBF, or "+cutOut); err != nil {
		return nil, diag.Errorf(ref.Place(), "%v", err)
	}
	root, err := config.Parse(ref, data)
	if err != nil {
		return nil, err
	}
	list := root.Get("features").Elements()
	if root.Get("geometry") != nil {
		list = []*config.Node{root}
	}
	e := &Extract{}
	for i, n := range list {
		if n.Get("geometry").IsNull() {
			continue
		}
		f := &Feature{Place: n.Place, Tags: tagsOf(n.Get("properties"))}
		f.ID = idOf(n, f.Tags, i)
		shape, err := geojson.UnmarshalGeometry(n.Get("geometry").JSON())
		if err != nil || lacksNumber(n.Get("geometry")) || !f.add(shape.Geometry()) {
			return nil, diag.Errorf(n.Get("geometry").Place(), "the geometry of %s is not GeoJSON's in [longitude, latitude]; check its type, its numbers and its brackets", f.ID)
		}
		if f.Points != nil || f.Lines != nil || f.Outer != nil {
			e.Features = append(e.Features, f)
		}
	}
	e.Features = withoutTwins(e.Features)
	return e, nil
}

// lacksNumber reports a longitude or a latitude of null, which would be read as zero.
func lacksNumber(geometry *config.Node) bool {
	text := geometry.JSON()
	return bytes.Contains(text, []byte("null")) && nullInList.Match(text)
}

// withoutTwins drops the polygon that osmium writes beside the line of a closed way. The line says all that it does.
func withoutTwins(features []*Feature) []*Feature {
	type outline struct {
		box     orb.Bound
		corners int
	}
	closed := map[outline][]*Feature{}
	for _, f := range features {
		if f.Lines != nil && len(f.Outer) == 1 {
			key := outline{f.Bound(), len(f.Outer[0])}
			closed[key] = append(closed[key], f)
		}
	}
	return slices.DeleteFunc(features, func(f *Feature) bool {
		return f.Lines == nil && f.Inner == nil && len(f.Outer) == 1 &&
			slices.ContainsFunc(closed[outline{f.Bound(), len(f.Outer[0])}], func(line *Feature) bool { return maps.Equal(line.Tags, f.Tags) })
	})
}

func tagsOf(properties *config.Node) Tags {
	tags := Tags{}
	for _, key := range properties.Keys() {
		value := properties.Get(key)
		text, isText := value.Text()
		switch {
		case key == "tags" && value.IsObject():
			maps.Copy(tags, tagsOf(value))
		case key == "other_tags":
			for _, pair := range packedTag.FindAllStringSubmatch(text, -1) {
				tags[pair[1]] = strings.ReplaceAll(pair[2], `\"`, `"`)
			}
		case !value.IsNull():
			if !isText {
				text = string(value.JSON())
				text = cmp.Or(map[string]string{"true": "yes", "false": "no"}[text], text)
			}
			tags[strings.ToLower(strings.TrimSpace(key))] = strings.TrimSpace(text)
		}
	}
	return tags
}

func idOf(feature *config.Node, tags Tags, index int) string {
	var own any
	if id := feature.Get("id"); id != nil && json.Unmarshal(id.JSON(), &own) != nil {
		own = nil
	}
	text, _ := own.(string)
	id := cmp.Or(text, tags["@id"], tags["full_id"], tags["id"], tags["osm_id"])
	if found := shortID.FindStringSubmatch(id); found != nil {
		return map[string]string{"n": "node/", "w": "way/", "r": "relation/"}[found[1]] + found[2]
	}
	switch {
	case strings.Contains(id, "/"):
		return id
	case tags["osm_way_id"] != "":
		return "way/" + tags["osm_way_id"]
	case id != "":
		return cmp.Or(tags["@type"], tags["osm_type"], "id") + "/" + id
	}
	return fmt.Sprintf("feature/%d", index+1)
}

// add reports whether the geometry is sound.
func (f *Feature) add(shape orb.Geometry) bool {
	switch g := shape.(type) {
	case orb.Point:
		f.Points = append(f.Points, g)
	case orb.LineString:
		if len(g) > 1 {
			f.Lines = append(f.Lines, g)
		}
		if len(g) > 3 && g[0] == g[len(g)-1] {
			f.Outer = append(f.Outer, orb.Ring(slices.Clone(g)))
		}
	case orb.Polygon:
		f.addPolygon(g)
	case orb.MultiPoint:
		return addEach(f, g)
	case orb.MultiLineString:
		return addEach(f, g)
	case orb.MultiPolygon:
		return addEach(f, g)
	case orb.Collection:
		return addEach(f, g)
	default:
		return false
	}
	box := shape.Bound()
	return box.IsEmpty() || geo.Globe.Contains(box.Min) && geo.Globe.Contains(box.Max)
}

func addEach[T orb.Geometry](f *Feature, shapes []T) bool {
	return !slices.ContainsFunc(shapes, func(shape T) bool { return !f.add(shape) })
}

func (f *Feature) addPolygon(polygon orb.Polygon) {
	for i, ring := range polygon {
		if len(ring) < 3 {
			continue
		}
		if ring[0] != ring[len(ring)-1] {
			ring = append(ring, ring[0])
		}
		if i == 0 {
			f.Outer = append(f.Outer, ring)
		} else {
			f.Inner = append(f.Inner, ring)
		}
	}
}
