package lightprobe

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"
)

// Geometry answers questions about space. Its methods are called from many goroutines at once.
// Directions are of unit length, and both sides of a surface stop a ray.
type Geometry interface {
	// Cast returns the first surface that a ray meets, if there is one.
	Cast(from, dir r3.Vec) (Hit, bool)
	// Blocked reports whether any surface lies between two points.
	Blocked(from, to r3.Vec) bool
	// Inside reports whether a point is within a solid.
	Inside(p r3.Vec) bool
	// Surface returns the look of a point. Only the Face, U and V of the hit are sure to be set.
	Surface(at Hit) Surface
}

// Hit is where a ray met a surface.
type Hit struct {
	Distance float64
	Normal   r3.Vec // of the front of the surface, whichever side was hit; unit

	// Face names the surface. If the scene has Triangles it is an index into them,
	// and the point is (1−U−V)·Corners[0] + U·Corners[1] + V·Corners[2].
	Face int
	U, V float64
}

// Surface is how a point reflects and gives light. All surfaces are matt.
type Surface struct {
	Albedo   RGB  // the share of light that it reflects, from 0 to 1
	Emission RGB  // radiance
	TwoSided bool // otherwise its back is black
}

// Triangle is one face of a level. It winds counter-clockwise seen from the front.
type Triangle struct {
	Corners [3]r3.Vec
	Normals [3]r3.Vec // for smooth shading; if they are zero, or round off a right angle, only gentle creases are smoothed
}

func (t *Triangle) at(u, v float64) r3.Vec { return blend(&t.Corners, u, v) }

// cross returns the normal, at a length of twice the area.
func (t *Triangle) cross() r3.Vec {
	return r3.Cross(r3.Sub(t.Corners[1], t.Corners[0]), r3.Sub(t.Corners[2], t.Corners[0]))
}

// Scene is a level and what lights it. Lengths are in metres, and Y is up.
type Scene struct {
	Geometry Geometry
	// Triangles lists the faces of the geometry. A lightmap needs them. Probes do not, but
	// with them small glowing surfaces are aimed at rather than found by chance.
	Triangles []Triangle

	// Viewpoints are places that people look from, a few to a room; they may be left out. Where a wall
	// stands between two texels of a lightmap, they decide which side must look right.
	Viewpoints []r3.Vec

	Sky   Sky
	Suns  []Sun
	Lamps []Lamp
}

// Sky is the radiance of everything that lies beyond the geometry.
type Sky struct{ Zenith, Horizon, Ground RGB }

// Radiance returns the light that comes from a unit direction. Above the horizon it blends
// towards the zenith by √y; below, it reaches the ground's colour at y = −1/8.
func (s Sky) Radiance(from r3.Vec) RGB {
	pole, t := s.Ground, min(1, -8*from.Y)
	if from.Y > 0 {
		pole, t = s.Zenith, math.Sqrt(from.Y)
	}
	return s.Horizon.scaled(1 - t).plus(pole.scaled(t))
}

// Sun is parallel light.
type Sun struct {
	Direction  r3.Vec // in which it shines
	Irradiance RGB    // on a surface that faces it
}

// Lamp is a point or spot light. It fades with distance and angle as glTF's KHR_lights_punctual suggests.
type Lamp struct {
	At        r3.Vec
	Intensity RGB     // the irradiance one metre away
	Range     float64 // at which it has faded to nothing; zero is unlimited
	Housing   float64 // nothing within this distance of the lamp casts a shadow

	Direction    r3.Vec  // in which a spot shines; zero for a point light
	Inner, Outer float64 // angles from a spot's axis at which it starts to fade and has faded, in radians
}
