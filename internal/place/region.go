package place

import (
	"iter"
	"math"

	"github.com/paulmach/orb"
	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/geom"
)

// region is the ground that a place covers: an area between two heights, or else circles round points.
type region struct {
	area      config.Area
	origin    r3.Vec
	low, high float32

	centres []geom.Vec3
	radius  float32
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

// IsArea reports whether the place is an area, rather than circles round points.
func (r *region) IsArea() bool { return !r.area.Empty() }

// Rings returns the place's outlines and those of its holes, each without its first corner repeated.
func (r *region) Rings() (rings [][]geom.Vec2) {
	const corners = 16 // of a circle
	for _, polygon := range r.area.Polygons() {
		for _, ring := range polygon {
			rings = append(rings, r.local(ring))
		}
	}
	for _, centre := range r.centres {
		rings = append(rings, geom.Circle(centre.Flat(), r.radius, corners))
	}
	return rings
}

func (r *region) local(ring orb.Ring) (corners []geom.Vec2) {
	for _, p := range ring[:len(ring)-1] {
		corners = append(corners, geom.FromPlan(p, r.origin))
	}
	return corners
}

// outline yields points along the region's rings, no more than pitch metres apart on all but the longest
// sides, each with the unit vector across its side.
func (r *region) outline(pitch float32) iter.Seq2[geom.Vec2, geom.Vec2] {
	const most = 256 // along one side
	return func(yield func(at, across geom.Vec2) bool) {
		for _, ring := range r.Rings() {
			for i, a := range ring {
				b := ring[(i+1)%len(ring)]
				n := min(most, 1+geom.Floor(a.Dist(b)/pitch))
				for k := range n {
					if !yield(a.Lerp(b, (float32(k)+0.5)/float32(n)), b.Sub(a).Unit().Perp()) {
						return
					}
				}
			}
		}
	}
}
