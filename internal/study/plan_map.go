package study

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/paulmach/orb/planar"

	"github.com/throng-crowd/throng/internal/place"
	"github.com/throng-crowd/throng/internal/scene"
	"github.com/throng-crowd/throng/internal/study/record"
)

func (d *drawing) drawSite(pl *place.Place, inTimetable func(name string) bool) {
	site := record.Site{Name: pl.Name, Kind: pl.Kind, At: d.xy(pl.Middle.Flat())}
	if slices.Contains(pl.Tags, record.Stop) {
		site.Kind = record.Stop
	}
	if site.Kind == record.Door {
		site.Of = buildingOf(pl, inTimetable)
	}
	if site.Kind == record.Door || site.Kind == record.Stop {
		d.Sites = append(d.Sites, site)
	}
}

// buildingOf returns the tag by which a timetable knows a door, or else the one that it is named after, or else its first.
// One with a slash in it is an id, such as node/123.
func buildingOf(door *place.Place, inTimetable func(name string) bool) string {
	tags := slices.DeleteFunc(slices.Clone(door.Tags), func(tag string) bool { return tag == door.Kind || strings.Contains(tag, "/") })
	if slices.ContainsFunc(tags, inTimetable) {
		tags = slices.DeleteFunc(tags, func(tag string) bool { return !inTimetable(tag) })
	}
	if i := slices.IndexFunc(tags, func(tag string) bool { return strings.HasPrefix(door.Name, tag+" door ") }); i >= 0 {
		return tags[i]
	}
	return cmp.Or(tags...)
}

func (d *drawing) drawMap(m *scene.Map) {
	if m == nil {
		return
	}
	d.Plan.Map = &record.Map{Origin: m.Projection.Origin(), GroundCost: m.GroundCost}
	var unmapped, open float64
	for _, s := range m.Surfaces {
		surface, area := record.Surface{Kind: s.Kind, Cost: s.Cost, Paved: s.Paved}, 0.0
		for _, piece := range s.Pieces {
			corners := convert[record.XY](piece[:len(piece)-1])
			for i, c := range corners {
				corners[i] = record.XY{record.Round(c[0]), record.Round(c[1])}
			}
			surface.Pieces, area = append(surface.Pieces, corners), area+math.Abs(planar.Area(piece))
		}
		if s.Kind != "building" {
			open += area
		}
		if s.Kind == "ground" {
			unmapped += area
		} else {
			d.Plan.Map.Surfaces = append(d.Plan.Map.Surfaces, surface)
		}
	}
	d.Plan.Map.Unmapped = record.Round(unmapped / max(open, 1))
}
