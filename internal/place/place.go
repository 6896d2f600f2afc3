package place

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
)

// storey is the difference in height, in metres, beyond which two floors are not the same one.
const storey = 1.5

// Place is a named part of the level, laid onto the navmesh.
type Place struct {
	Name string
	Kind string
	Tags []string

	Middle geom.Vec3       // what to look at or run from; it need not be on the navmesh
	Goals  []navmesh.Point // where to walk to, spread evenly over it; never empty
	Slots  []Spot
	Line   []Spot          // where those who wait for a slot stand, the first first
	Route  []navmesh.Point // in order

	Interest
	Capacity *int // of a refuge; nil for any number
	Unknown  bool // it is a refuge that people must see, or be told of

	region
}

// Spot is where one person stands or sits.
type Spot struct {
	At   navmesh.Point // where they walk to
	Body geom.Vec2     // where they are then drawn, which for a seat is off the navmesh
	Face geom.Vec2     // the way they look; zero for any
}

// region is the ground that a place covers: an area between two heights, or else circles round points.
type region struct {
	area      config.Area
	origin    r3.Vec
	low, high float32

	centres []geom.Vec3
	radius  float32
}

// Contains reports whether someone whose feet are at p is in the place.
func (r *region) Contains(p geom.Vec3) bool {
	if !r.area.Empty() {
		world := p.World(r.origin)
		return p.Y >= r.low && p.Y <= r.high && r.area.Contains(world.X, -world.Z)
	}
	for _, centre := range r.centres {
		if geom.Abs(p.Y-centre.Y) <= storey && p.Flat().Sub(centre.Flat()).Len2() <= r.radius*r.radius {
			return true
		}
	}
	return false
}

// HeightSlack widens a range of heights, in metres: the navmesh follows a floor only so closely.
const HeightSlack = 0.1

func areaRegion(area config.Area, heights *[2]float64, origin r3.Vec) region {
	r := region{area: area, origin: origin, low: -math.MaxFloat32, high: math.MaxFloat32}
	if heights != nil {
		r.low, r.high = float32(heights[0]-origin.Y)-HeightSlack, float32(heights[1]-origin.Y)+HeightSlack
	}
	return r
}

// Bounds returns the box round the region.
func (r *region) Bounds() geom.Box {
	box := geom.EmptyBox()
	if !r.area.Empty() {
		b := r.area.Bound()
		return box.With(geom.FromPlan(b.LeftTop(), r.origin).At(r.low)).With(geom.FromPlan(b.RightBottom(), r.origin).At(r.high))
	}
	reach := geom.Vec3{X: r.radius, Y: storey, Z: r.radius}
	for _, centre := range r.centres {
		box = box.With(centre.Sub(reach)).With(centre.Add(reach))
	}
	return box
}

// Nearest returns the goal that is nearest to p in a straight line, and how far it is.
func (pl *Place) Nearest(p geom.Vec3) (goal navmesh.Point, distance float32) {
	least := float32(math.MaxFloat32)
	for _, g := range pl.Goals {
		if d := g.Pos.Sub(p).Len2(); d < least {
			goal, least = g, d
		}
	}
	return goal, geom.Sqrt(least)
}

// Distance returns how far p is from the place in a straight line; zero inside it.
func (pl *Place) Distance(p geom.Vec3) float32 {
	if pl.Contains(p) {
		return 0
	}
	_, distance := pl.Nearest(p)
	return distance
}
