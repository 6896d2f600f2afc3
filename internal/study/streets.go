package study

import (
	"math"
	"slices"
	"strings"

	"github.com/paulmach/orb/planar"

	"github.com/throng-crowd/throng/internal/place"
	"github.com/throng-crowd/throng/internal/scene"
	"github.com/throng-crowd/throng/internal/study/record"
)

func (d *drawing) drawSite(pl *place.Place) {
	site := record.Site{Name: pl.Name, Kind: pl.Kind, At: d.xy(pl.Middle.Flat())}
	if slices.Contains(pl.Tags, record.Stop) {
		site.Kind = record.Stop
	}
	// A tag with a slash in it is an id, such as node/123.
	if i := slices.IndexFunc(pl.Tags, func(tag string) bool { return tag != pl.Kind && !strings.Contains(tag, "/") }); i >= 0 && site.Kind == record.Door {
		site.Of = pl.Tags[i]
	}
	if site.Kind == record.Door || site.Kind == record.Stop {
		d.Sites = append(d.Sites, site)
	}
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
