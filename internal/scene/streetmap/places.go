package streetmap

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/paulmach/orb"

	"github.com/throng-crowd/throng/internal/geom/overlay"
	"github.com/throng-crowd/throng/internal/scene"
	"github.com/throng-crowd/throng/internal/scene/doors"
	"github.com/throng-crowd/throng/internal/scene/osm"
)

// namer numbers the places that would have one name, and passes over the names that are taken.
type namer map[string]int

func (n *namer) next(name string) string {
	for {
		(*n)[name+" "]++
		if numbered := name + " " + strconv.Itoa((*n)[name+" "]); (*n)[numbered] == 0 {
			return numbered
		}
	}
}

// mark gives the level its doors, stops, crossings and start.
func (t *town) mark(showing map[coat]overlay.Shape, settings scene.Settings) error {
	land := t.landOf(showing)
	if len(land.patches) == 0 {
		return t.source.Errorf(`nothing in it can be walked on; raise some of the "costs" under "scene" and "map" above 0, or widen the "bounds"`)
	}
	rows, err := doors.Read(t.source, settings, &t.projection)
	if err != nil {
		return err
	}
	names := &namer{}
	for _, row := range rows {
		(*names)[row.Name] = 1
	}
	if err := t.markDoors(land, names, rows); err != nil {
		return err
	}
	t.markStops(land, names)
	t.markCrossings(names)
	t.markStart(land)
	return nil
}

// addPlace returns the new marker's extras.
func (t *town) addPlace(name, kind string, at, facing orb.Point, tags []string) map[string]any {
	marker := scene.PlaceOf(name, kind, tags...)
	t.draft.Markers = append(t.draft.Markers, scene.Placed[scene.Marker]{Item: marker, At: upright(at, 0), Facing: upright(facing, 0)})
	return marker.Extras
}

const stopReach = 15 // metres from a stop to the kerb

// stopRank is zero for what is no stop, and highest for where people really wait.
func stopRank(f *osm.Feature) int {
	switch {
	case f.Tags.Is("railway", "subway_entrance", "train_station_entrance"):
		return 3
	case indoors(f.Tags) || buried(f.Tags) || ordinal(f.Tags, "layer") < 0 || f.Tags.Is("station", "subway"):
		return 0
	case f.Points != nil && f.Tags.Is("highway", "bus_stop") && !f.Tags.Is("public_transport", "stop_position"):
		return 3
	case f.Tags.Is("public_transport", "platform") || f.Tags.Is("railway", "platform") || f.Tags.Is("highway", "platform"):
		return 2
	case f.Tags.Is("highway", "bus_stop") || f.Tags.Is("railway", "tram_stop", "halt", "station") ||
		f.Tags.Is("amenity", "bus_station", "ferry_terminal") || f.Tags.Is("public_transport", "stop_position"):
		return 1
	}
	return 0
}

// markStops makes one place of a sign, its platform and the spot where the vehicle halts.
func (t *town) markStops(land *land, names *namer) {
	type stop struct {
		*osm.Feature
		at orb.Point
	}
	var stops []stop
	for _, rank := range []struct {
		number int
		apart  float64 // metres within which it is a part of a better stop
	}{{3, 3}, {2, 15}, {1, 40}} {
		for _, f := range t.features {
			if stopRank(f) != rank.number || !t.box.Contains(f.Bound().Center()) {
				continue
			}
			s := stop{f, f.Bound().Center()}
			if slices.ContainsFunc(stops, func(o stop) bool {
				return distance(o.at, s.at) < rank.apart && (f.Tags["name"] == "" || f.Tags["name"] == o.Tags["name"])
			}) {
				continue
			}
			stops = append(stops, s)
			if at, ok := land.snap(s.at, stopReach); ok {
				t.addPlace(names.next(cmp.Or(f.Tags["name"], f.Tags["ref"], "unnamed")+" stop"), "stop", at, orb.Point{0, 1}, []string{f.ID, f.Tags["name"]})
			} else {
				t.doubts.add(cutOffStop, f, f.Tags["name"])
			}
		}
	}
}

// markStart chooses a long stretch of path near the middle, and looks along it.
func (t *town) markStart(land *land) {
	const longEnough = 60 // metres
	best, start := math.Inf(1), scene.Placed[scene.Marker]{Item: scene.Marker{Kind: scene.StartMarker}}
	for _, w := range t.ways {
		for _, line := range w.lines {
			for i := 1; i < len(line) && w.onFoot() && !w.passage && !buried(w.Tags); i++ {
				length, along := distance(line[i-1], line[i]), towards(line[i-1], line[i])
				p := moved(line[i-1], along, length/2)
				score := distance(p, t.box.Center()) - 2*min(length, longEnough) - 20*min(w.width, classes["pedestrian"].width)
				if score >= best {
					continue
				}
				if at, ok := land.snap(p, 0); ok {
					best, start.At, start.Facing = score, upright(at, 0), upright(along, 0)
				}
			}
		}
	}
	if !math.IsInf(best, 1) {
		t.draft.Markers = append(t.draft.Markers, start)
	}
}
