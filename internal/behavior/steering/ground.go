package steering

import (
	"math"

	"github.com/throng-crowd/throng/internal/geom"
)

// Pull returns the term of one point, whose route starts in the unit direction way and is so many metres long.
// It is Plummer's softening of the inverse square: d / (d² + core²)^(3/2).
func (p *Points) Pull(attraction float32, way geom.Vec2, metres float32) geom.Vec2 {
	if metres > float32(p.Within) {
		return geom.Vec2{}
	}
	soft := metres*metres + float32(p.Core*p.Core)
	return way.Scale(float32(p.Weight) * attraction * metres / (soft * geom.Sqrt(soft)))
}

// Pull returns the term for an exit whose route starts in the unit direction way.
func (e *Exit) Pull(urge float32, way geom.Vec2) geom.Vec2 {
	return way.Scale(float32(e.Weight) * urge)
}

// Push returns the term for somebody at p, inside the rings: away from the nearest of their edges.
func (b *Boundary) Push(p geom.Vec2, rings [][]geom.Vec2) geom.Vec2 {
	var inward geom.Vec2
	least := float32(math.MaxFloat32)
	for _, ring := range rings {
		from := ring[len(ring)-1]
		for _, to := range ring {
			if off := p.Sub(p.OnSegment(from, to)); off.Len2() < least {
				inward, least = off, off.Len2()
			}
			from = to
		}
	}
	return inward.Unit().Scale(float32(b.Weight) * geom.Exp(-inward.Len()/float32(b.Range)))
}

// Return returns the term for somebody outside, whose route back starts in the unit direction way.
func (b *Boundary) Return(way geom.Vec2) geom.Vec2 { return way.Scale(float32(b.Weight)) }
