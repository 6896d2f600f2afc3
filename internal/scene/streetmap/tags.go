package streetmap

import (
	"strconv"
	"strings"

	"github.com/throng-crowd/throng/internal/scene/osm"
)

// ordinal returns the first number of a tag such as "layer" or "level", or zero.
func ordinal(tags osm.Tags, key string) float64 {
	first, _, _ := strings.Cut(strings.ReplaceAll(tags[key], ",", ";"), ";")
	n, _ := strconv.ParseFloat(strings.TrimSpace(first), 64)
	return n
}

func indoors(tags osm.Tags) bool {
	return tags.Has("indoor") && !tags.Is("tunnel", "building_passage") || tags.Is("highway", "corridor", "elevator") ||
		tags.Is("location", "indoor", "roof", "rooftop")
}

// buried reports whether a feature lies under the ground, rather than under a building or a bridge.
func buried(tags osm.Tags) bool {
	return tags.Is("location", "underground") || tags.Is("parking", "underground") ||
		tags.Has("tunnel") && !tags.Is("tunnel", "building_passage")
}

// areaLayers says what ground a closed way or a multipolygon is. The first that fits counts.
var areaLayers = []struct {
	layer  layer
	key    string
	values []string
}{
	{waterLayer, "natural", []string{"water"}},
	{waterLayer, "waterway", []string{"riverbank", "dock"}},
	{waterLayer, "landuse", []string{"reservoir", "basin", "pond"}},
	{waterLayer, "leisure", []string{"swimming_pool"}},
	{waterLayer, "amenity", []string{"fountain"}},
	{squareLayer, "place", []string{"square"}},
	{squareLayer, "amenity", []string{"marketplace"}},
	{footwayLayer, "railway", []string{"platform"}},
	{footwayLayer, "public_transport", []string{"platform"}},
	{carParkLayer, "amenity", []string{"parking"}},
	{woodLayer, "natural", []string{"wood", "scrub", "wetland", "shrubbery"}},
	{woodLayer, "landuse", []string{"forest", "flowerbed", "orchard", "vineyard"}},
	{lawnLayer, "landuse", []string{"grass", "village_green"}},
	{parkLayer, "landuse", []string{"meadow", "recreation_ground", "cemetery", "farmland", "allotments"}},
	{parkLayer, "leisure", []string{"park", "garden", "pitch", "common", "golf_course", "dog_park"}},
	{parkLayer, "natural", []string{"grassland", "heath"}},
}

// addArea paints a feature that is a kind of ground, and reports whether it is one.
func (t *town) addArea(f *osm.Feature) bool {
	l, ok := areaLayer(f)
	if !ok || buried(f.Tags) || ordinal(f.Tags, "layer") < 0 && l != waterLayer || l == waterLayer && f.Tags.Has("covered") {
		return false
	}
	if f.Outer == nil {
		return f.Clipped && f.Tags["type"] == "multipolygon"
	}
	if l == squareLayer && (f.Tags.Has("bridge") || ordinal(f.Tags, "layer") > 0) {
		l = streetLayer
	}
	t.layers[l] = append(t.layers[l], t.fill(f, groundTolerance)...)
	return true
}

func areaLayer(f *osm.Feature) (layer, bool) {
	c, isWay := classes[f.Tags["highway"]]
	said := f.Tags.Is("area", "yes") || f.Tags.Is("type", "multipolygon")
	switch {
	case isWay && c.rank > 0:
		return carParkLayer, said // a closed road is otherwise a roundabout
	case f.Tags.Is("highway", "platform") || f.Tags.Is("man_made", "pier"):
		return footwayLayer, true
	case isWay:
		return squareLayer, said || f.Lines == nil
	}
	for _, rule := range areaLayers {
		if f.Tags.Is(rule.key, rule.values...) {
			return rule.layer, true
		}
	}
	return 0, false
}
