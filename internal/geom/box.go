package geom

import "math"

// Box is an axis-aligned box. Start from [EmptyBox] to bound a set of points.
type Box struct{ Min, Max Vec3 }

// EmptyBox returns the box that holds nothing.
func EmptyBox() Box {
	const far = math.MaxFloat32
	return Box{Vec3{far, far, far}, Vec3{-far, -far, -far}}
}

// Empty reports whether the box holds no point.
func (b Box) Empty() bool { return b.Min.X > b.Max.X }

// With returns the box grown to hold p.
func (b Box) With(p Vec3) Box { return b.Union(Box{p, p}) }

// Union returns the least box that holds both.
func (b Box) Union(c Box) Box {
	return Box{
		Vec3{min(b.Min.X, c.Min.X), min(b.Min.Y, c.Min.Y), min(b.Min.Z, c.Min.Z)},
		Vec3{max(b.Max.X, c.Max.X), max(b.Max.Y, c.Max.Y), max(b.Max.Z, c.Max.Z)},
	}
}

// Size returns the extent along each axis.
func (b Box) Size() Vec3 { return b.Max.Sub(b.Min) }

// Centre returns the middle.
func (b Box) Centre() Vec3 { return b.Min.Lerp(b.Max, 0.5) }
