// Package campus draws the bundled campus, an invented one, as an OpenStreetMap file.
//
// Its paths run square round two lawns, so that the shortest ways are not on them. Most of its stops lie beyond a main road.
package campus

import (
	"github.com/paulmach/orb"

	"github.com/throng-crowd/throng/internal/rng"
	"github.com/throng-crowd/throng/internal/scene/geo"
)

// origin is in the open Atlantic, where the campus can be taken for no real one. The buildings' box is centred on it,
// so the level has the coordinates that are written here.
var origin = orb.Point{-30, 45}

// OSM returns the map's XML.
func OSM() ([]byte, error) {
	w := &writer{ids: map[orb.Point]int{}, tags: map[int][]string{}}
	w.landmarks()
	w.buildings()
	w.paths()
	w.roads()
	w.gardens()
	return w.file(geo.Around(origin)), nil
}

// landmarks come first, so that the ways run through them.
func (w *writer) landmarks() {
	for _, p := range at(-30, 60, 8, 85, 80, 0, 120, 0, -70, -60, 100, 70, 100, -70, -130, 80, -130, -20, -165, -45, -130, -90,
		30, -70, -160, 30, -30, 110, -30, -125) {
		w.node(p, "entrance=main")
	}
	w.node(orb.Point{170, 110}, "highway=crossing", "crossing=zebra", "name=North Crossing")
	w.node(orb.Point{170, 0}, "highway=crossing", "crossing=traffic_signals", "name=Middle Crossing")
	w.node(orb.Point{170, -110}, "highway=crossing", "crossing=zebra", "name=South Crossing")
	w.node(orb.Point{180, 130}, "highway=bus_stop", "name=North Gate")
	w.node(orb.Point{180, 20}, "highway=bus_stop", "name=Main Gate")
	w.node(orb.Point{180, -130}, "highway=bus_stop", "name=South Gate")
	w.node(orb.Point{-224, 0}, "highway=bus_stop", "name=West Lane")
}

func (w *writer) buildings() {
	faculty := func(outline orb.LineString, ref, name, levels string, more ...string) {
		w.way(outline, append(more, "building=university", "ref="+ref, "name="+name, "building:levels="+levels)...)
	}
	w.multipolygon(box(-70, 60, 8, 130), box(-52, 78, -10, 110), "building=university", "ref=1", "name=Main Hall", "building:levels=4")
	faculty(box(80, -25, 120, 25), "2", "Library", "5", "amenity=library")
	faculty(box(-95, -90, -45, -60), "3", "Canteen", "2", "amenity=canteen")
	faculty(ring(70, 70, 140, 70, 140, 100, 95, 100, 95, 150, 70, 150), "4", "Physics", "4")
	faculty(ring(70, -70, 70, -100, 140, -100, 140, -70), "5", "Chemistry", "3")
	faculty(box(-165, -30, -130, -8), "6", "Medicine", "6")
	faculty(box(-210, -65, -165, -38), "6", "Medicine", "3")
	faculty(box(-170, -105, -130, -75), "6", "Medicine", "4")
	faculty(box(-175, 60, -130, 105), "7", "Mathematics", "7")
	faculty(ring(0, -70, 0, -100, 45, -100, 45, -70), "8", "Biology", "3")
	faculty(box(-200, 30, -140, 48), "9", "Languages", "2")
	w.way(box(-65, -150, 5, -125), "building=sports_hall", "ref=10", "name=Sports Hall", "height=9")
	for _, south := range []float64{-90, -45, 45, 85} {
		w.node(orb.Point{192, south + 10}, "entrance=home")
		w.way(box(192, south, 210, south+20), "building=house")
	}
}

func (w *writer) paths() {
	for _, p := range at(-115, 0, -115, 45, -115, -45, -30, 45, -30, -45, 58, 45, 58, -45, 58, 0, 135, 0, 135, 45, 135, -45, -115, -110, 58, -110, -15, -45, -15, -110,
		-30, -110, -115, 80, -115, -20, -115, -90, -160, 0, 58, 85, 100, 45, 100, -45, -70, -45, 30, -45, -30, 85, -220, 0) {
		w.node(p)
	}
	for _, line := range []orb.LineString{
		at(-115, 45, 135, 45, 135, -45, -115, -45), at(-115, 140, -115, -110, 178, -110), at(58, 85, 58, -110), at(-220, 0, -115, 0), at(120, 0, 178, 0),
	} {
		w.way(line, "highway=footway", "width=4")
	}
	for _, line := range []orb.LineString{
		at(-30, 60, -30, -45), at(-30, 78, -30, 110), at(58, 0, 80, 0), at(-15, -45, -15, -110), at(-30, -110, -30, -125), at(8, 85, 58, 85),
		at(100, 45, 100, 70), at(100, -45, 100, -70), at(-70, -45, -70, -60), at(30, -45, 30, -70), at(-160, 0, -160, 30),
		at(-115, 80, -130, 80), at(-115, -20, -130, -20), at(-115, -90, -130, -90), at(-115, -45, -165, -45),
		at(178, 110, 150, 110, 150, 45, 135, 45), at(-115, 140, 58, 140, 58, 85),
	} {
		w.way(line, "highway=footway", "width=3")
	}
	w.way(at(-30, 60, -30, 78), "highway=footway", "tunnel=building_passage", "width=4")
	w.way(box(-52, 78, -10, 110), "highway=pedestrian", "area=yes")
	w.way(box(120, -18, 150, 18), "highway=pedestrian", "area=yes", "name=Library Square")
}

func (w *writer) roads() {
	w.way(at(170, -260, 170, 260), "highway=secondary", "name=Station Road", "lanes=3", "sidewalk=separate")
	w.way(at(177, -260, 177, 260), "highway=footway", "footway=sidewalk", "width=4.4")
	w.way(at(163.5, -260, 163.5, 260), "highway=footway", "footway=sidewalk", "width=3.4")
	w.way(at(-220, -260, -220, 260), "highway=residential", "name=West Lane")
}

func (w *writer) gardens() {
	w.way(box(-113, -43, -31, 43), "landuse=grass", "name=West Lawn")
	w.way(box(-29, -43, 56, 43), "landuse=grass", "name=East Lawn")
	w.way(box(-113, 47, -72, 138), "landuse=grass")
	w.way(box(10, 47, 56, 138), "landuse=grass")
	w.way(box(15, -175, 150, -118), "leisure=pitch")
	w.way(box(-210, -190, -85, -120), "natural=wood")
	w.way(ring(-92, 8, -80, 2, -66, 5, -58, 15, -62, 27, -75, 33, -88, 29, -95, 19), "natural=water", "water=pond", "name=Mill Pond")
	w.way(at(10, -116, 152, -116), "barrier=hedge")
	for east := -105.0; east < 55; east += 14 {
		w.node(orb.Point{east, 40}, "natural=tree")
		w.node(orb.Point{east, -40}, "natural=tree")
	}
	for north := -175.0; north < 180; north += 22 {
		w.node(orb.Point{158, north}, "natural=tree")
	}
	luck := rng.New(1)
	for range 60 {
		w.node(orb.Point{float64(luck.IntN(117) - 206), float64(luck.IntN(62) - 186)}, "natural=tree")
	}
}
