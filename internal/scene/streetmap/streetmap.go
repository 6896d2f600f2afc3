// Package streetmap makes a level of a map that is tagged as OpenStreetMap is.
//
// The features are projected, sorted by their tags into buildings, ways, areas and barriers, and painted over
// one another in layers. What shows is one flat sheet with costs, from which the navmesh is built. Doors, stops
// and crossings become markers, and the buildings, barriers and trees are stood on the sheet.
package streetmap

import (
	"slices"
	"strings"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/clip"

	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/files"
	"github.com/throng-crowd/throng/internal/geom/overlay"
	"github.com/throng-crowd/throng/internal/limit"
	"github.com/throng-crowd/throng/internal/scene"
	"github.com/throng-crowd/throng/internal/scene/osm"
)

// The formats of a map. GeoJSON has no extension of its own: it is a plan unless its numbers are degrees.
var (
	XML     = format(osm.ReadXML, osm.IsXML, ".osm")
	PBF     = format(osm.ReadPBF, osm.IsPBF, ".osm.pbf", ".pbf")
	GeoJSON = format(readGeoJSON, osm.IsGeoJSON)
)

// Credit is what OpenStreetMap's licence asks to be shown.
const Credit = "© OpenStreetMap contributors, ODbL (openstreetmap.org/copyright)"

// OwnGenerator starts the "generator" of a map that is our own invention, and so owes no credit.
const OwnGenerator = "Throng"

type reader func(files.Ref, []byte) (*osm.Extract, error)

func format(read reader, recognise func([]byte) bool, extensions ...string) scene.Format {
	return scene.Format{Extensions: extensions, Recognise: recognise, Read: read.draft, Locate: read.locate, Surveyed: true}
}

// readGeoJSON also takes bare footprints, as other sources than OpenStreetMap give them.
func readGeoJSON(ref files.Ref, data []byte) (*osm.Extract, error) {
	extract, err := osm.ReadGeoJSON(ref, data)
	if err != nil || slices.ContainsFunc(extract.Features, func(f *osm.Feature) bool { return f.Tags.Has("building") || f.Tags.Has("highway") }) {
		return extract, err
	}
	for _, f := range extract.Features {
		if _, isGround := areaLayer(f); f.Outer != nil && !isGround {
			f.Tags["building"], f.Tags[guessedKey] = "yes", "yes"
		}
	}
	return extract, nil
}

// guessedKey tags a polygon that is only taken to be a building.
const guessedKey = "throng:guessed"

// town is a map on its way to being a level. Its features are in metres.
type town struct {
	frame
	scene.MapSettings
	source *scene.Source
	doubts doubts
	draft  *scene.Draft

	features  []*osm.Feature
	buildings []*building
	ways      []*way
	barriers  []*barrier
	crossings []*crossing
	layers    [layerCount]overlay.Shape
	err       error // the first in cutting a shape up
}

func settingsOf(s scene.Settings) scene.MapSettings {
	if s.Map == nil {
		return config.Defaults[scene.MapSettings]()
	}
	return *s.Map
}

func (read reader) draft(source *scene.Source, settings scene.Settings, _ *scene.Rules) (*scene.Draft, error) {
	extract, err := read(source.File, source.Data)
	if err != nil {
		return nil, err
	}
	t := &town{source: source, MapSettings: settingsOf(settings)}
	if t.frame, err = frameOf(source, extract, t.MapSettings); err != nil {
		return nil, err
	}
	if settings.Scale != nil || settings.Up != "" || settings.Flip != nil {
		source.Warnf(source.File.Place(), `"scale", "up" and "flip" mean nothing to a map; leave them out`)
	}
	t.draft = &scene.Draft{Origin: t.centre, Credit: t.credit(extract), Map: &scene.Map{Projection: t.projection, Bounds: t.box, GroundCost: t.Costs.Ground}}
	t.project(extract.Features)
	if err := t.checkCrossings(); err != nil {
		return nil, err
	}
	t.gather()
	if len(t.buildings)+len(t.ways) == 0 {
		return nil, source.Errorf(`it has no building and no way within its bounds; check "bounds" under "scene" and "map", and that its features have tags such as "building" and "highway"`)
	}
	t.findCrossings()
	t.prolong()
	t.paint()
	showing := t.showing()
	t.lay(showing)
	t.erect(showing)
	if err := t.mark(showing, settings); err != nil {
		return nil, err
	}
	t.doubts.report(source)
	if t.err != nil {
		return nil, source.Errorf(`its ground cannot be cut into polygons (%v); try slightly different "bounds" under "scene" and "map"`, t.err)
	}
	return t.draft, nil
}

func (t *town) credit(extract *osm.Extract) string {
	switch {
	case t.Credit != nil:
		return strings.Join(strings.Fields(*t.Credit), " ")
	case strings.HasPrefix(extract.Generator, OwnGenerator):
		return ""
	}
	return Credit
}

// project takes the features to metres, and keeps those that are within the bounds.
func (t *town) project(features []*osm.Feature) {
	for _, f := range features {
		for run := range f.Runs {
			for i, p := range run {
				run[i] = t.projection.Metres(p)
			}
		}
		if f.Tags["natural"] == "coastline" || f.Bound().Intersects(t.box) {
			t.features = append(t.features, f)
		}
	}
}

// checkCrossings bounds the pieces that the ground will be cut into, which may be as the square of the lines.
func (t *town) checkCrossings() error {
	var sides []overlay.Segment
	for _, f := range t.features {
		for run := range f.Runs {
			for _, line := range clip.LineString(t.reach(), run) {
				for i := 1; i < len(line); i++ {
					sides = append(sides, overlay.Segment{From: t.node(line[i-1]), To: t.node(line[i])})
				}
			}
		}
	}
	if overlay.CrossMoreThan(sides, limit.Crossings.Most()) {
		return t.source.Errorf("%v", limit.Crossings.Passed(`narrow the "bounds" under "scene" and "map"`))
	}
	return nil
}

// gather sorts the features that are out of doors.
func (t *town) gather() {
	for _, f := range t.features {
		used := t.addBuilding(f)
		if !used && !indoors(f.Tags) {
			used = t.addArea(f) || t.addWay(f)
			used = t.addBarrier(f) || used
		}
		if used && f.Tags.Has(guessedKey) {
			t.doubts.add(guessed, f, "")
		}
		if used && f.Clipped {
			t.doubts.add(clipped, f, "")
		}
	}
}

// points yields the features that are a point within the bounds.
func (t *town) points(yield func(*osm.Feature, orb.Point) bool) {
	for _, f := range t.features {
		for _, p := range f.Points {
			if t.box.Contains(p) && !yield(f, p) {
				return
			}
		}
	}
}
