package study

import (
	"maps"
	"math"
	"slices"

	"github.com/paulmach/orb"

	"github.com/throng-crowd/throng/internal/bake"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/measure"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/place"
	"github.com/throng-crowd/throng/internal/population"
	"github.com/throng-crowd/throng/internal/study/record"
	"github.com/throng-crowd/throng/internal/world"
)

// drawing makes the plan of a run.
type drawing struct {
	record.Plan
	*bake.Level
}

// drawPlan draws the ground that leads to the start, to a place, or to any of the points.
func drawPlan(level *bake.Level, places *place.Map, w *world.World, points []navmesh.Point) *record.Plan {
	d := drawing{record.Plan{Version: record.Version, Inset: record.Round(float64(level.Mesh.Inset()))}, level}
	d.Credit = level.Scene.Credit
	polys := polysOf(level, places, points)
	d.Cell = cellFor(level.Mesh, polys)
	for _, from := range floorsOf(level.Mesh, polys) {
		d.Floors = append(d.Floors, record.Floor{From: d.height(from)})
	}
	d.drawFloors(polys)
	inTimetable := population.Buildings(w.Populations)
	for i := range places.Places {
		d.drawPlace(&places.Places[i])
		d.drawSite(&places.Places[i], inTimetable)
	}
	d.drawMap(level.Scene.Map)
	d.drawMeasures(&w.Measures)
	return &d.Plan
}

func polysOf(level *bake.Level, places *place.Map, points []navmesh.Point) (polys []int32) {
	mesh := level.Mesh
	used := make([]bool, len(mesh.Components()))
	used[mesh.Component(level.Start)] = true
	for _, p := range points {
		used[mesh.Component(p)] = true
	}
	for i := range places.Places {
		used[mesh.Component(places.Places[i].Goals[0])] = true
	}
	for i := range int32(mesh.Polys()) {
		if used[mesh.Poly(i).Component] {
			polys = append(polys, i)
		}
	}
	return polys
}

// cellFor keeps the maps of a large level to a size that can be drawn.
func cellFor(mesh *navmesh.Mesh, polys []int32) float64 {
	const finest, most = 0.5, 250_000
	area := 0.0
	for _, i := range polys {
		area += float64(mesh.Poly(i).Area)
	}
	return finest * max(1, math.Ceil(math.Sqrt(area/most)/finest))
}

func (d *drawing) height(y float32) float64 { return d.World(geom.Vec3{Y: y})[1] }

func (d *drawing) xy(p geom.Vec2) record.XY {
	v := d.World(p.At(0))
	return record.XY{v[0], 0 - v[2]}
}

func (d *drawing) ring(corners []geom.Vec2) (ring []record.XY) {
	for _, corner := range corners {
		ring = append(ring, d.xy(corner))
	}
	return ring
}

func (d *drawing) drawFloors(polys []int32) {
	largest := make([]float32, len(d.Floors))
	for _, i := range polys {
		poly, height := d.Mesh.Poly(i), d.height(d.Mesh.Centre(i).Pos.Y)
		n := d.FloorAt(height)
		floor, ring := &d.Floors[n], d.ring(poly.Corners)
		if floor.Polygons = append(floor.Polygons, ring); poly.Area > largest[n] {
			largest[n], floor.Height = poly.Area, height
		}
		for e, next := range poly.Neighbours {
			if next < 0 {
				floor.Rim = append(floor.Rim, [2]record.XY{ring[e], ring[(e+1)%len(ring)]})
			}
		}
	}
}

func (d *drawing) drawPlace(pl *place.Place) {
	if !pl.IsArea() && pl.Kind != place.Exit && pl.Kind != record.Refuge && pl.Kind != place.POI {
		return
	}
	shape := record.Shape{Name: pl.Name, Kind: pl.Kind}
	for _, goal := range pl.Goals {
		shape.Floors = append(shape.Floors, d.FloorAt(d.height(goal.Pos.Y)))
	}
	slices.Sort(shape.Floors)
	shape.Floors = slices.Compact(shape.Floors)
	for _, ring := range pl.Rings() {
		shape.Rings = append(shape.Rings, d.ring(ring))
	}
	d.Places = append(d.Places, shape)
}

func (d *drawing) drawMeasures(s *measure.Settings) {
	for _, name := range slices.Sorted(maps.Keys(s.Lines)) {
		line := s.Lines[name]
		d.Lines = append(d.Lines, d.measured(name, line.Heights, orb.Ring(line.Line)))
	}
	for _, name := range slices.Sorted(maps.Keys(s.Areas)) {
		var rings []orb.Ring
		for _, ring := range slices.Concat(s.Areas[name].Area.Polygons()...) {
			rings = append(rings, ring[:len(ring)-1])
		}
		d.Areas = append(d.Areas, d.measured(name, s.Areas[name].Heights, rings...))
	}
}

// measured puts a shape on the floors between its heights, or else on those that have ground within its bounds.
func (d *drawing) measured(name string, heights *[2]float64, rings ...orb.Ring) record.Shape {
	shape, bound := record.Shape{Name: name}, rings[0].Bound()
	for _, ring := range rings {
		shape.Rings, bound = append(shape.Rings, convert[record.XY](ring)), bound.Union(ring.Bound())
	}
	near := func(polygon []record.XY) bool { return orb.Ring(convert[orb.Point](polygon)).Bound().Intersects(bound) }
	for n, floor := range d.Floors {
		between := heights == nil || floor.Height >= heights[0] && floor.Height <= heights[1] || n == d.FloorAt((heights[0]+heights[1])/2)
		if between && slices.ContainsFunc(floor.Polygons, near) {
			shape.Floors = append(shape.Floors, n)
		}
	}
	return shape
}

func convert[To, From ~[2]float64](points []From) (converted []To) {
	for _, p := range points {
		converted = append(converted, To(p))
	}
	return converted
}
