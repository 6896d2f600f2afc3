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
	if right > across {
		trim.face(at(right, front, thick), at(right, back, thick), at(right, back, 0), at(right, front, 0))
		trim.face(at(across, along, thick), at(across, -along, thick), at(right, -along, thick), at(right, along, thick))
	}
	if front > along {
		for _, edge := range [][2]float32{{left, 0}, {0, right}} {
			a, b := edge[0], edge[1]
			trim.face(at(a, front, thick), at(b, front, thick), at(b, front, 0), at(a, front, 0))
			trim.face(at(a, along, thick), at(b, along, thick), at(b, front, thick), at(a, front, thick))
		}
	}
}

// rim draws a low wall round the inside of a rectangle.
func (p pen) rim(r Rect, thick, y0, y1 float32) {
	for _, s := range r.sides() {
		p := p.moved(s.left.X, 0, s.left.Z).turned(s.out)
		p.panel(0, y0, s.length, y1, 0)
		p.panel(s.length-thick, y0, thick, y1, -thick)
		p.face(xyz(0, y1, 0), xyz(s.length, y1, 0), xyz(s.length-thick, y1, -thick), xyz(thick, y1, -thick))
	}
}
