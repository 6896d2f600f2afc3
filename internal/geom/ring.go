package geom

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"
)

// FromPlan converts east and north in the level's own coordinates, given the level's centre.
func FromPlan(p [2]float64, origin r3.Vec) Vec2 {
	return Local(r3.Vec{X: p[0], Z: -p[1]}, origin).Flat()
}

// Plan is the inverse of [FromPlan].
func (a Vec2) Plan(origin r3.Vec) [2]float64 {
	p := a.At(0).World(origin)
	return [2]float64{p.X, -p.Z}
}

// Circle returns so many corners, evenly round a centre.
func Circle(centre Vec2, radius float32, corners int) []Vec2 {
	ring := make([]Vec2, corners)
	for i := range ring {
		ring[i] = centre.Add(Facing(2 * math.Pi * float32(i) / float32(corners)).Scale(radius))
	}
	return ring
}

// WithFlat returns the box grown to hold some points at a height of zero.
func (b Box) WithFlat(points []Vec2) Box {
	for _, p := range points {
		b = b.With(p.At(0))
	}
	return b
}

// Encloses reports whether a convex polygon, wound either way, holds p.
func Encloses(convex []Vec2, p Vec2) bool {
	var left, right bool
	for i, a := range convex {
		side := convex[(i+1)%len(convex)].Sub(a).Cross(p.Sub(a))
		left, right = left || side < 0, right || side > 0
	}
	return !left || !right
}

// Chord returns where a line of constant Z enters and leaves a convex polygon. If it misses, west is above east.
func Chord(convex []Vec2, z float32) (west, east float32) {
	west, east = math.MaxFloat32, -math.MaxFloat32
	for i, a := range convex {
		if b := convex[(i+1)%len(convex)]; (a.Z <= z) != (b.Z <= z) {
			x := a.X + (b.X-a.X)*(z-a.Z)/(b.Z-a.Z)
			west, east = min(west, x), max(east, x)
		}
	}
	return west, east
}
