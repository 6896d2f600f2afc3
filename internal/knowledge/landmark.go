package knowledge

import (
	"math"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
)

// Landmark is something on the floor that people may catch sight of.
type Landmark struct {
	Points []navmesh.Point // spread over it; fewer may be left than the box holds
	box    geom.Box
}

// considered bounds the points that one question looks at.
const considered = 96

// NewLandmark returns the landmark of some points.
func NewLandmark(points []navmesh.Point) Landmark {
	l := Landmark{points, geom.EmptyBox()}
	for _, p := range points {
		l.box = l.box.With(p.Pos)
	}
	return l
}

// Around returns the landmark of some polygons, which is near to whoever is near any part of them.
func Around(m *navmesh.Mesh, polys []int32, more ...navmesh.Point) Landmark {
	const spacing = 2 // metres
	points := append(m.Lattice(polys, spacing), more...)
	for _, poly := range polys {
		points = append(points, m.Centre(poly))
	}
	l := NewLandmark(points)
	for _, poly := range polys {
		l.box = l.box.WithFlat(m.Poly(poly).Corners)
	}
	return l
}

// Near reports whether the landmark may be within range. It is quick.
func (l *Landmark) Near(p geom.Vec3, metres float32) bool {
	return p.X >= l.box.Min.X-metres && p.X <= l.box.Max.X+metres && p.Z >= l.box.Min.Z-metres && p.Z <= l.box.Max.Z+metres
}

// Seen reports whether a glance finds the landmark within range, with no wall in between. One glance takes in
// its nearest part and a few others, which change with the number of the glance.
func (l *Landmark) Seen(m *navmesh.Mesh, from navmesh.Point, metres float32, glance uint32) bool {
	const others = 6
	if !l.Near(from.Pos, metres) {
		return false
	}
	stride := 1 + len(l.Points)/considered
	var inRange [considered]int32
	n, nearest, least := 0, 0, metres*metres
	for i := int(glance) % stride; i < len(l.Points); i += stride {
		if d := l.Points[i].Pos.Sub(from.Pos).Len2(); d <= metres*metres {
			if inRange[n], n = int32(i), n+1; d <= least {
				nearest, least = i, d
			}
		}
	}
	if n > 0 && m.Sees(from, l.Points[nearest]) {
		return true
	}
	for k := range min(n, others) {
		if m.Sees(from, l.Points[inRange[(int(glance)/stride+k*n/min(n, others))%n]]) {
			return true
		}
	}
	return false
}

// Distance returns about how far the landmark is in a straight line; with no points, infinitely far.
func (l *Landmark) Distance(p geom.Vec3) float32 {
	least := float32(math.Inf(1))
	for i := 0; i < len(l.Points); i += 1 + len(l.Points)/considered {
		least = min(least, l.Points[i].Pos.Sub(p).Len2())
	}
	return geom.Sqrt(least)
}
