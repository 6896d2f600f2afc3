package view

import "github.com/throng-crowd/throng/internal/geom"

// Frustum is the volume that a camera sees: four sides and the far plane.
type Frustum [5]plane

// plane has the frustum on the side where normal·p + offset is positive.
type plane struct {
	normal geom.Vec3
	offset float32
}

// Frustum returns the volume that the camera sees.
func (c Camera) Frustum() Frustum {
	right, up, forward := c.Axes()
	across, high := c.Slopes()
	side := func(slope float32, inward geom.Vec3) plane {
		normal := forward.Scale(slope).Add(inward).Unit()
		return plane{normal, -normal.Dot(c.Eye)}
	}
	return Frustum{
		side(across, right), side(across, right.Scale(-1)), side(high, up), side(high, up.Scale(-1)),
		{forward.Scale(-1), forward.Dot(c.Eye) + c.Far},
	}
}

// Sphere reports whether any of the sphere may be in view.
func (f *Frustum) Sphere(centre geom.Vec3, radius float32) bool {
	for i := range f {
		if f[i].normal.Dot(centre)+f[i].offset < -radius {
			return false
		}
	}
	return true
}

// Box reports whether any of the box may be in view.
func (f *Frustum) Box(b geom.Box) bool {
	centre, half := b.Centre(), b.Size().Scale(0.5)
	for _, p := range f {
		reach := geom.Abs(p.normal.X)*half.X + geom.Abs(p.normal.Y)*half.Y + geom.Abs(p.normal.Z)*half.Z
		if p.normal.Dot(centre)+p.offset < -reach {
			return false
		}
	}
	return true
}
