// Package geo turns longitude and latitude into metres, and back.
package geo

import (
	"math"

	"github.com/paulmach/orb"
	"gonum.org/v1/gonum/spatial/r3"
)

// The WGS 84 ellipsoid.
const (
	equator       = 6378137.0 // its radius, in metres
	eccentricity2 = 6.69437999014e-3
	radians       = math.Pi / 180
)

// Globe holds every longitude and latitude.
var Globe = orb.Bound{Min: orb.Point{-180, -90}, Max: orb.Point{180, 90}}

// Projection drops the globe onto the plane that touches it at one point. Within 10 km of that
// point, lengths are right to about one part in a million, at any latitude.
type Projection struct {
	origin                  orb.Point
	centre, east, north, up r3.Vec
}

// Around returns the projection whose zero is at a longitude and latitude.
func Around(origin orb.Point) Projection {
	sinLon, cosLon := math.Sincos(origin[0] * radians)
	sinLat, cosLat := math.Sincos(origin[1] * radians)
	return Projection{
		origin: origin,
		centre: inSpace(origin),
		east:   r3.Vec{X: -sinLon, Y: cosLon},
		north:  r3.Vec{X: -sinLat * cosLon, Y: -sinLat * sinLon, Z: cosLat},
		up:     r3.Vec{X: cosLat * cosLon, Y: cosLat * sinLon, Z: sinLat},
	}
}

// Origin returns the longitude and latitude of zero.
func (p Projection) Origin() orb.Point { return p.origin }

// Metres returns the plan coordinates, east and north, of a longitude and latitude.
func (p Projection) Metres(degrees orb.Point) orb.Point {
	d := r3.Sub(inSpace(degrees), p.centre)
	flat := orb.Point{r3.Dot(d, p.east), r3.Dot(d, p.north)}
	if r3.Dot(d, p.up) < -equator/2 { // the far side of the globe must not show through
		angle := math.Atan2(flat[1], flat[0])
		return orb.Point{equator * math.Cos(angle), equator * math.Sin(angle)}
	}
	return flat
}

// Degrees returns the longitude and latitude of plan coordinates.
func (p Projection) Degrees(metres orb.Point) orb.Point {
	drop := (metres[0]*metres[0] + metres[1]*metres[1]) / (2 * equator)
	v := r3.Add(r3.Sub(p.centre, r3.Scale(drop, p.up)), r3.Add(r3.Scale(metres[0], p.east), r3.Scale(metres[1], p.north)))
	return orb.Point{math.Atan2(v.Y, v.X) / radians, math.Atan2(v.Z, (1-eccentricity2)*math.Hypot(v.X, v.Y)) / radians}
}

// inSpace returns a point of the ellipsoid, from the globe's centre.
func inSpace(degrees orb.Point) r3.Vec {
	sinLon, cosLon := math.Sincos(degrees[0] * radians)
	sinLat, cosLat := math.Sincos(degrees[1] * radians)
	n := equator / math.Sqrt(1-eccentricity2*sinLat*sinLat)
	return r3.Vec{X: n * cosLat * cosLon, Y: n * cosLat * sinLon, Z: n * (1 - eccentricity2) * sinLat}
}

// InDegrees reports whether what lies in the box must be in longitude and latitude: in metres it would be too small to stand in.
func InDegrees(box orb.Bound) bool {
	long := max(box.Right()-box.Left(), box.Top()-box.Bottom())
	return long > 0 && long < 0.3 && Globe.Contains(box.Center())
}
