package town

type roofKind int

const (
	pitchedRoof roofKind = iota
	flatRoof
	noRoof // another house stands on it
)

// roof covers a house. It overhangs the sides that are free.
func (p pen) roof(h house, free map[flat]bool) {
	switch h.roof {
	case flatRoof:
		p.with(paving, roadColor).floor(h.Rect, h.top())
		p.with(fittings, trimColor).rim(h.inset(-0.15), 0.4, h.top()-0.1, h.top()+0.5)
	case pitchedRoof:
		front, across, along := south, h.width()/2, h.depth()/2
		if h.ridgeEastWest {
			front, across, along = east, along, across
		}
		p = p.standing(h.centre().At(h.top()), front)
		rise := min(across*1.05, 4.4)
		for _, half := range []pen{p, p.turned(north)} {
			half.halfRoof(h, across, along, rise, free)
		}
		if h.chimney {
			p.moved(across*0.35, 0, along*0.5).with(fittings, h.tiles.Shade(85)).block(around(0.4, 0.55), rise*0.5, rise+0.7)
		}
	}
}

// halfRoof draws the slope on the pen's right and the gable at its front. The ridge runs along the pen's Z.
func (p pen) halfRoof(h house, across, along, rise float32, free map[flat]bool) {
	const overhang, thick = 0.35, 0.22
	reach := func(way flat) float32 {
		if free[p.way(way)] {
			return overhang
		}
		return 0
	}
	at := func(x, z, under float32) vec { return xyz(x, rise*(1-max(x, -x)/across)-under, z) }
	right, left, front, back := across+reach(east), -across-reach(west), along+reach(south), -along-reach(north)

	p.with(tiles, h.tiles).face(at(0, back, 0), at(0, front, 0), at(right, front, 0), at(right, back, 0))
	gable := blankBay
	if front > along {
		gable = gableBay
	}
	p.mapped([][2]float32{gable.uv(0, 0), gable.uv(1, 0), gable.uv(0.5, 1)}, at(-across, along, 0), at(across, along, 0), at(0, along, 0))

	trim := p.with(fittings, trimColor)
	edge := func(x0, z0, x1, z1 float32) {
		if x0 != x1 || z0 != z1 {
			trim.face(at(x0, z0, thick), at(x1, z1, thick), at(x1, z1, 0), at(x0, z0, 0))
		}
	}
	soffit := func(x0, z0, x1, z1 float32) {
		trim.face(at(x0, z0, thick), at(x1, z0, thick), at(x1, z1, thick), at(x0, z1, thick))
	}
	if right > across {
		edge(right, front, right, back)
		soffit(across, back, right, front)
	} else {
		edge(right, front, right, along)
		edge(right, -along, right, back)
	}
	if front > along {
		edge(left, front, 0, front)
		edge(0, front, right, front)
		soffit(-across, along, 0, front)
		soffit(0, along, across, front)
	} else {
		edge(left, front, -across, front)
		edge(across, front, right, front)
	}
}

// rim draws a low wall round the inside of a rectangle.
func (p pen) rim(r Rect, thick, y0, y1 float32) {
	for _, s := range r.sides() {
		p := p.moved(s.left.X, 0, s.left.Z).turned(s.out)
		p.panel(0, y0, s.length, y1, 0)
		p.panel(s.length-thick, y0, thick, y1, -thick)
		p.face(xyz(0, y1, 0), xyz(s.length, y1, 0), xyz(s.length-thick, y1, -thick), xyz(thick, y1, -thick))
		p.face(xyz(thick, y0, -thick), xyz(s.length-thick, y0, -thick), xyz(s.length, y0, 0), xyz(0, y0, 0))
	}
}
