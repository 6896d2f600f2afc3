package world

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/paulmach/orb"

	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/files"
	"github.com/throng-crowd/throng/internal/scene"
	"github.com/throng-crowd/throng/internal/scene/geo"
	"github.com/throng-crowd/throng/internal/scene/scenefile"
)

const decimal = `[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?`

var (
	wktStart  = regexp.MustCompile(`(?i)^\s*(SRID\s*=\s*(\d+)\s*;\s*)?(POINT|LINESTRING|POLYGON|MULTIPOLYGON|GEOMETRYCOLLECTION)\s*[ZM]*\s*\(`)
	wktCorner = regexp.MustCompile(`([(,]\s*)(` + decimal + `)\s+(` + decimal + `)`)
)

// surveyor turns what a world writes in longitude and latitude into metres, before any package sees it.
type surveyor struct {
	*loader
	locate func() (*geo.Projection, error) // nil for a level that is no map
}

// inMetres opens the level only if something may be in degrees.
func (l *loader) inMetres(file files.Ref, root *config.Node) *config.Node {
	s := surveyor{l, sync.OnceValues(func() (*geo.Projection, error) {
		var settings scene.Settings
		var problems diag.List
		if config.Decode(root.Get("scene"), &settings, &problems); problems.Err() != nil {
			return nil, problems
		}
		projection, err := scenefile.Locate(file.Sibling(settings.File), settings)
		if err != nil {
			return nil, err // a map that is too large has no middle for points to be near
		}
		return projection, nil
	})}
	return root.With("variants", nil).Rewrite(s.change).With("variants", root.Get("variants"))
}

func (s surveyor) change(n *config.Node) any {
	if text, ok := n.Text(); ok {
		return s.wkt(n, text)
	}
	lon, okLon := n.Get("lon").Number()
	lat, okLat := n.Get("lat").Number()
	if !okLon && !okLat {
		return nil
	}
	height, okHeight := n.Get("height").Number()
	if keys := len(n.Keys()); !okLon || !okLat || keys > 3 || keys == 3 && !okHeight {
		s.errorf(n.Place(), `a point in degrees is {"lon": 8.67, "lat": 49.42}, with a "height" in metres if it is not on the ground`)
		return config.Point{}
	}
	return s.point(n, orb.Point{lon, lat}, height)
}

func (s surveyor) point(n *config.Node, degrees orb.Point, height float64) config.Point {
	projection, err := s.locate()
	if err == nil && projection == nil {
		s.errorf(n.Place(), "the level is not a map, so it has no longitude and latitude; write this point as [x, y, z] in metres")
	}
	if projection == nil || !s.near(n, projection, degrees) {
		return config.Point{} // opening the level will tell what is wrong with it
	}
	p := millimetres(projection.Metres(degrees))
	return config.Point{p[0], height, -p[1]}
}

func (s surveyor) wkt(n *config.Node, text string) any {
	start := wktStart.FindStringSubmatch(text)
	if start == nil {
		return nil
	}
	var corners orb.MultiPoint
	for _, found := range wktCorner.FindAllStringSubmatch(text, -1) {
		corners = append(corners, cornerOf(found))
	}
	if strings.EqualFold(start[3], "POINT") && len(corners) == 1 {
		return s.point(n, corners[0], 0)
	}
	if len(corners) == 0 || start[2] != "4326" && !geo.InDegrees(corners.Bound()) {
		return nil
	}
	projection, _ := s.locate()
	if projection == nil || !slices.ContainsFunc(corners, func(p orb.Point) bool { return within(projection, p) }) && !s.near(n, projection, corners[0]) {
		return nil
	}
	return wktCorner.ReplaceAllStringFunc(text[len(start[1]):], func(corner string) string {
		found := wktCorner.FindStringSubmatch(corner)
		return found[1] + config.Corner(millimetres(projection.Metres(cornerOf(found))))
	})
}

func cornerOf(found []string) orb.Point {
	lon, _ := strconv.ParseFloat(found[2], 64)
	lat, _ := strconv.ParseFloat(found[3], 64)
	return orb.Point{lon, lat}
}

func millimetres(p orb.Point) orb.Point {
	return orb.Point{math.Round(p[0]*1000) / 1000, math.Round(p[1]*1000) / 1000}
}

func within(projection *geo.Projection, degrees orb.Point) bool {
	const farthest = 60_000 // metres
	p := projection.Metres(degrees)
	return geo.Globe.Contains(degrees) && math.Hypot(p[0], p[1]) < farthest
}

// near reports a position that is nowhere near the map.
func (s surveyor) near(n *config.Node, projection *geo.Projection, degrees orb.Point) bool {
	if within(projection, degrees) {
		return true
	}
	cure := "check it"
	if within(projection, orb.Point{degrees[1], degrees[0]}) {
		cure = "swap the two: longitude comes first"
	}
	s.errorf(n.Place(), "longitude %g and latitude %g are far from the map, which is round longitude %g and latitude %g; %s",
		degrees[0], degrees[1], projection.Origin()[0], projection.Origin()[1], cure)
	return false
}
