package streetmap

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/planar"

	"github.com/throng-crowd/throng/internal/scene/osm"
)

var nameKeys = []string{"name", "short_name", "alt_name", "official_name", "loc_name", "old_name"}

// namesOf returns a feature's names, in every language.
func namesOf(tags osm.Tags) (names []string) {
	for _, key := range slices.Sorted(maps.Keys(tags)) {
		stem, language, _ := strings.Cut(key, ":")
		if code, _, _ := strings.Cut(language, "-"); slices.Contains(nameKeys, stem) && len(code) <= len("gsw") {
			names = append(names, strings.Split(tags[key], ";")...)
		}
	}
	return names
}

// usesOf returns what a feature is for.
func usesOf(tags osm.Tags) []string {
	if tags.Is("fast_food", "cafeteria") || tags.Is("cafeteria", "yes", "only") || tags.Is("building", "canteen") {
		return []string{tags["amenity"], "canteen"}
	}
	return []string{tags["amenity"]}
}

func (b *building) label() string { return cmp.Or(b.Tags["ref"], b.Tags["name"]) }

func refsOf(tags osm.Tags) []string {
	return strings.FieldsFunc(strings.ReplaceAll(tags["ref"], "; ", ";"), func(r rune) bool { return r == ';' })
}

func addressOf(tags osm.Tags) string {
	if street, number := tags["addr:street"], tags["addr:housenumber"]; street != "" && number != "" {
		return street + " " + number
	}
	return ""
}

// tags returns the words by which a building is asked for.
func (b *building) tags() []string {
	own := []string{b.ID, b.Tags["addr:housename"], addressOf(b.Tags)}
	return slices.Concat(refsOf(b.Tags), namesOf(b.Tags), own, usesOf(b.Tags), b.tenants)
}

// houseAmenities gives buildings the names of the amenities in them, since a canteen or a library is
// often mapped as a point, and a school as its grounds.
func (t *town) houseAmenities() {
	boxes := make([]orb.Bound, len(t.buildings))
	for i, b := range t.buildings {
		boxes[i] = b.Bound()
	}
	for _, f := range t.features {
		names, uses, box := namesOf(f.Tags), usesOf(f.Tags), f.Bound()
		if uses[0] == "" || isBuilding(f) || names == nil && !slices.Contains(uses, "canteen") {
			continue
		}
		for i, b := range t.buildings {
			switch {
			case !boxes[i].Pad(offWall).Intersects(box):
			case f.Points != nil && addressOf(f.Tags) != "" && addressOf(f.Tags) == addressOf(b.Tags):
				b.tenants = slices.Concat(b.tenants, names, uses)
			case boxes[i].Contains(box.Min) && boxes[i].Contains(box.Max) && covers(b.Feature, box.Center()):
				b.tenants = slices.Concat(b.tenants, names, uses)
			case covers(f, boxes[i].Center()):
				b.tenants = append(b.tenants, names...)
			}
		}
	}
}

func covers(f *osm.Feature, p orb.Point) bool {
	round := func(ring orb.Ring) bool { return planar.RingContains(ring, p) }
	return slices.ContainsFunc(f.Outer, round) && !slices.ContainsFunc(f.Inner, round)
}

// ownRefs returns an entrance's refs, less any that is another building's: entrance 2 of building 1 is no door of building 2.
func (t *town) ownRefs(entrance *osm.Feature, of *building) []string {
	return slices.DeleteFunc(refsOf(entrance.Tags), func(ref string) bool {
		has := func(b *building) bool { return slices.Contains(refsOf(b.Tags), ref) }
		return of != nil && of.Tags["ref"] != "" && !has(of) && slices.ContainsFunc(t.buildings, has)
	})
}
