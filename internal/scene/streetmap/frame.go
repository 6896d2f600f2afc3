package streetmap

import (
	"fmt"
	"math"

	"github.com/paulmach/orb"
	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/internal/geom/overlay"
	"github.com/throng-crowd/throng/internal/limit"
	"github.com/throng-crowd/throng/internal/scene"
	"github.com/throng-crowd/throng/internal/scene/geo"
	"github.com/throng-crowd/throng/internal/scene/osm"
	"github.com/throng-crowd/throng/internal/scene/sheet"
)

// The limits of a level, in metres.
const (
	narrowest = 5
	farthest  = 50_000 // from its origin
)

// frame takes degrees to metres, and metres to the lattice.
type frame struct {
	projection geo.Projection
	box        orb.Bound // in metres
	centre     r3.Vec
}

func (read reader) locate(source *scene.Source, settings scene.Settings) (geo.Projection, error) {
	extract, err := read(source.File, source.Data)
	if err != nil {
		return geo.Projection{}, err
	}
	f, err := frameOf(source, extract, settingsOf(settings))
	return f.projection, err
}

func frameOf(source *scene.Source, extract *osm.Extract, s scene.MapSettings) (f frame, err error) {
	const cure = `set "bounds": [west, south, east, north] under "scene" and "map" in the world file`
	degrees, found := builtUp(extract)
	if !found {
		return f, source.Errorf(`it has no building and no way; export the map again with its nodes, and with tags such as "building" and "highway"`)
	}
	if b := s.Bounds; b != nil {
		given := orb.Bound{Min: orb.Point{b[0], b[1]}, Max: orb.Point{b[2], b[3]}}
		if !given.Intersects(degrees) {
			return f, source.Errorf("the bounds miss the map, which is at [%.4f, %.4f, %.4f, %.4f]; %s",
				degrees.Left(), degrees.Bottom(), degrees.Right(), degrees.Top(), cure)
		}
		degrees, s.Margin = given, 0
	}
	origin := orb.Point{math.Round(degrees.Center()[0]*1e4) / 1e4, math.Round(degrees.Center()[1]*1e4) / 1e4}
	if s.Origin != nil {
		origin = *s.Origin
	}
	f.projection = geo.Around(origin)
	corners := degrees.ToRing()
	for i, p := range corners {
		corners[i] = f.projection.Metres(p)
	}
	f.box = corners.Bound().Pad(s.Margin)
	width, depth := f.box.Right()-f.box.Left(), f.box.Top()-f.box.Bottom()
	middle := f.box.Center()
	size := fmt.Sprintf("it measures %.0f × %.0f m round longitude %.4f and latitude %.4f", width, depth, degrees.Center()[0], degrees.Center()[1])
	switch {
	case s.Origin != nil && math.Hypot(middle[0], middle[1]) > farthest:
		return f, source.Errorf(`the "origin" is far from the map, whose middle is at [%.4f, %.4f]; write its longitude first`, degrees.Center()[0], degrees.Center()[1])
	case min(width, depth) < narrowest:
		return f, source.Errorf("%s, too little to walk in; %s", size, cure)
	}
	if err := source.Check(limit.MapExtent, max(width, depth), size+", so "+cure); err != nil {
		return f, err
	}
	f.centre = r3.Vec{X: math.Round(middle[0]) + 0, Z: math.Round(-middle[1]) + 0} // adding zero turns −0 into 0
	return f, nil
}

// builtUp returns the box round the buildings, or round the ways if there are none. It passes over
// what an extract holds beyond its own bounds.
func builtUp(extract *osm.Extract) (box orb.Bound, found bool) {
	for _, within := range []*orb.Bound{extract.Bounds, nil} {
		for _, wanted := range []func(*osm.Feature) bool{isBuilding, func(f *osm.Feature) bool { return f.Tags.Has("highway") && f.Points == nil }} {
			for _, f := range extract.Features {
				if !wanted(f) || within != nil && !within.Intersects(f.Bound()) {
					continue
				}
				if !found {
					box, found = f.Bound(), true
				}
				box = box.Union(f.Bound())
			}
			if found {
				return box, true
			}
		}
	}
	return box, false
}

func (f *frame) node(p orb.Point) overlay.Point { return sheet.Node(p[0]-f.centre.X, -p[1]-f.centre.Z) }

func (f *frame) plan(n overlay.Point) orb.Point {
	return orb.Point{f.centre.X + float64(n.X)*sheet.Unit, -f.centre.Z - float64(n.Z)*sheet.Unit}
}

// reach is as far as anything is drawn: what is cut there cannot show within the bounds.
func (f *frame) reach() orb.Bound { return f.box.Pad(100) }

func upright(p orb.Point, height float64) r3.Vec { return r3.Vec{X: p[0], Y: height, Z: -p[1]} }
