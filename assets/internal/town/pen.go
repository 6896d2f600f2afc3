package town

import (
	"math"
	"slices"

	"github.com/throng-crowd/throng/assets/internal/paint"
	"github.com/throng-crowd/throng/internal/geom"
)

// pen draws faces of one surface and colour in a frame of its own:
// +Z is the front and, seen from the front, +X is to the right. Its methods return changed copies.
type pen struct {
	town     *town
	district string
	surface  *surface
	color    paint.Color
	origin   vec
	front    flat
}

func xyz(x, y, z float32) vec { return vec{X: x, Y: y, Z: z} }

// pen returns a pen that stands at a point and faces a way. All that it draws belongs to that point's district.
func (t *town) pen(at vec, front flat) pen {
	return pen{t, districtOf(at.Flat()), fittings, paint.White, at, front}
}

// over returns a pen in the town's own frame, for the district of r.
func (t *town) over(r Rect) pen { return t.pen(r.centre().At(0), south).standing(vec{}, south) }

func (p pen) standing(at vec, front flat) pen {
	p.origin, p.front = at, front
	return p
}

func (p pen) with(s *surface, c paint.Color) pen {
	p.surface, p.color = s, c
	return p
}

func (p pen) tinted(c paint.Color) pen { return p.with(p.surface, c) }

func (p pen) moved(x, y, z float32) pen { return p.standing(p.world(xyz(x, y, z)), p.front) }

// turned faces the pen a way that is given in its own frame.
func (p pen) turned(front flat) pen { return p.standing(p.origin, p.way(front)) }

func (p pen) way(v flat) flat { return p.front.Scale(v.Z).Sub(p.front.Perp().Scale(v.X)) }

func (p pen) world(v vec) vec { return p.origin.Add(p.way(v.Flat()).At(v.Y)) }

// face draws a polygon, counter-clockwise from the front, all of which its first corner can see.
func (p pen) face(corners ...vec) { p.mapped(nil, corners...) }

// mapped is face with texture coordinates. Without them, a texture is laid on at its true size.
func (p pen) mapped(uvs [][2]float32, corners ...vec) {
	corners = slices.Clone(corners)
	for i := range corners {
		corners[i] = p.world(corners[i])
	}
	if size := p.surface.material.size; uvs == nil && size > 0 {
		uvs = project(corners, size)
	}
	p.town.addFace(p.district, p.surface, p.color, corners, uvs)
}

// project lays a texture on a face: from above if it is fairly level, else with its rows level.
func project(corners []vec, size float32) [][2]float32 {
	var normal vec
	for i := 2; i < len(corners); i++ {
		normal = normal.Add(corners[i-1].Sub(corners[0]).Cross(corners[i].Sub(corners[0])))
	}
	normal = normal.Unit()
	right, down := vec{X: 1}, vec{Z: 1}
	if geom.Abs(normal.Y) < 0.85 {
		right = vec{Y: 1}.Cross(normal).Unit()
		down = right.Cross(normal)
	}
	uvs := make([][2]float32, len(corners))
	for i, c := range corners {
		uvs[i] = [2]float32{c.Dot(right) / size, c.Dot(down) / size}
	}
	return uvs
}

// panel draws an upright rectangle that faces the front.
func (p pen) panel(x0, y0, x1, y1, z float32) {
	p.face(xyz(x0, y0, z), xyz(x1, y0, z), xyz(x1, y1, z), xyz(x0, y1, z))
}

// floor draws a level rectangle that faces up.
func (p pen) floor(r Rect, y float32) {
	p.face(xyz(r.X0, y, r.Z0), xyz(r.X0, y, r.Z1), xyz(r.X1, y, r.Z1), xyz(r.X1, y, r.Z0))
}

// ceiling draws a level rectangle that faces down.
func (p pen) ceiling(r Rect, y float32) { p.floor(Rect{r.X1, r.Z0, r.X0, r.Z1}, y) }

// walls draws the four sides of a box.
func (p pen) walls(r Rect, y0, y1 float32) {
	for _, s := range r.sides() {
		p.moved(s.left.X, 0, s.left.Z).turned(s.out).panel(0, y0, s.length, y1, 0)
	}
}

// block draws a box that stands on something, so has no bottom.
func (p pen) block(r Rect, y0, y1 float32) {
	p.walls(r, y0, y1)
	p.floor(r, y1)
}

// box draws a closed box.
func (p pen) box(r Rect, y0, y1 float32) {
	p.block(r, y0, y1)
	p.ceiling(r, y0)
}

// around returns the rectangle that reaches so far each way from a pen's origin.
func around(x, z float32) Rect { return Rect{-x, -z, x, z} }

// lathe turns a profile of radius, height, radius, height and so on about the pen's upright axis.
// A profile that climbs faces outwards. One side faces the front.
func (p pen) lathe(sides int, profile ...float32) {
	at := func(side, i int) vec {
		return geom.Facing(2 * math.Pi * (float32(side) + 0.5) / float32(sides)).Scale(profile[i]).At(profile[i+1])
	}
	for i := 0; i+2 < len(profile); i += 2 {
		for side := range sides {
			p.face(at(side, i), at(side+1, i), at(side+1, i+2), at(side, i+2))
		}
	}
}

// rod draws a three-sided bar with open ends.
func (p pen) rod(from, to vec, radius float32) {
	axis, other := to.Sub(from).Unit(), vec{Y: 1}
	if geom.Abs(axis.Y) > 0.9 {
		other = vec{X: 1}
	}
	u := other.Cross(axis).Unit().Scale(radius)
	v := axis.Cross(u)
	rim := [3]vec{v, u.Scale(-0.866).Sub(v.Scale(0.5)), u.Scale(0.866).Sub(v.Scale(0.5))}
	for i, a := range rim {
		b := rim[(i+1)%3]
		p.face(from.Add(a), from.Add(b), to.Add(b), to.Add(a))
	}
}
