package figure

const (
	headSides = 10
	scalp     = 0.94 // its height; hair makes up the rest
)

// skull is the head from chin to crown, in units of half its height.
var skull = rigid(head,
	ring{y: -1.02, z: 0.3, dim: 0.3},
	ring{y: -0.94, z: 0.3, rx: 0.3, rz: 0.36, dim: 0.08},
	ring{y: -0.62, z: 0.12, rx: 0.62, rz: 0.66},
	ring{y: -0.26, z: 0.02, rx: 0.74, rz: 0.8},
	ring{y: 0.36, rx: 0.76, rz: 0.82},
	ring{y: 0.78, z: -0.03, rx: 0.52, rz: 0.58},
	ring{y: scalp, z: -0.05},
)

func (m *model) skull() {
	flesh := m.inHead("skin")
	flesh.tube(headSides, skull...)
	flesh.tube(4, rigid(head, // the nose
		ring{y: -0.4, z: 0.79, dim: 0.4}, ring{y: -0.32, z: 0.84, rx: 0.085, rz: 0.09, dim: 0.08}, ring{y: 0.02, z: 0.8, rx: 0.04, rz: 0.02})...)
	for _, s := range sides {
		flesh.on(s).tube(4, rigid(head, // an ear
			ring{x: 0.76, y: -0.36, dim: 0.2}, ring{x: 0.8, y: -0.04, z: -0.04, rx: 0.08, rz: 0.1, dim: 0.1}, ring{x: 0.8, y: 0.1, z: -0.05})...)
	}
}

func (m *model) face() {
	paint := func(material string, s side, lift float32, rows ...[3]float32) {
		m.inHead(material).on(s).decal(skull, headSides, lift, rows...)
	}
	for _, s := range sides {
		paint("eyes", s, 0.012, [3]float32{-0.14, 0.28, 0.38}, [3]float32{-0.08, 0.25, 0.41}, [3]float32{0.05, 0.25, 0.41}, [3]float32{0.11, 0.28, 0.38})
		paint("white", s, 0.022, [3]float32{0.01, 0.32, 0.37}, [3]float32{0.06, 0.32, 0.37})
		paint(m.hair, s, 0.014, [3]float32{0.2, 0.25, 0.5}, [3]float32{0.27, 0.25, 0.43})
		paint("lips", s, 0.012, [3]float32{-0.61, 0, 0.1}, [3]float32{-0.545, 0, 0.19})
		paint("lips", s, 0.012, [3]float32{-0.545, 0.12, 0.19}, [3]float32{-0.49, 0.23, 0.23})
	}
}

// hairline gives a height for each of the skull's corners on one side, from the brow round to the nape.
type hairline [headSides / 2]float32

func (h hairline) at(corner int) float32 {
	corner %= headSides
	return h[min(corner, headSides-1-corner)]
}

// shell covers the skull's corners first to last between two lines, standing off it by a thickness.
func (b brush) shell(first, last int, low, high hairline, thick float32) {
	row := func(share, off, dim float32) (row []vertex) {
		for i := first; i <= last; i++ {
			y := mix(low.at(i), high.at(i), share)
			r := slice(skull, y).grown(off * min(1, 8*(scalp-y)))
			r.y, r.dim = y+off*max(0, y), dim
			row = append(row, r.corner(i, headSides))
		}
		return row
	}
	if high == crown {
		b.sheet(row(0, -0.01, 0.4), row(0.03, thick, 0.2), row(0.48, thick*1.3, 0.05), row(0.8, thick*1.5, 0), row(1, thick, 0))
	} else {
		b.sheet(row(0, -0.01, 0.4), row(0.2, thick, 0.15), row(0.8, thick, 0), row(1, -0.01, 0))
	}
}

var (
	crown      = hairline{scalp, scalp, scalp, scalp, scalp}
	shortLine  = hairline{0.52, 0.42, 0.02, -0.35, -0.55}
	fringeLine = hairline{0.34, 0.3, -0.02, -0.4, -0.55}
)

// hairCap covers the whole scalp.
func (b brush) hairCap(line hairline) { b.shell(0, headSides, line, crown, 0.09) }

// longHair frames the face and falls to a height.
func (b brush) longHair(to float32) {
	row := func(y, rx, rz, z, dim float32) (row []vertex) {
		r := ring{y: y, z: z, rx: rx, rz: rz, dim: dim, skin: skin{head, chest, max(0, -y-0.8) * 0.7}}
		for i := 1; i < headSides-1; i++ {
			row = append(row, r.corner(i, headSides))
		}
		return row
	}
	back := min(0, to+0.8) * 0.55 // behind the shoulders
	b.sheet(row(0.3, 0.6, 0.6, 0, 0.7), row(to+0.08, 0.5, 0.5+back/2, back-0.15, 0.7), row(to, 0.86+back/3, 0.8+back*0.7, back-0.12, 0.25),
		row(-0.4, 0.95, 0.95, -0.1, 0.1), row(0.4, 0.9, 0.94, -0.03, 0), row(0.8, 0.6, 0.66, -0.04, 0))
}

func (b brush) ponytail() {
	b.tube(5, rigid(head,
		ring{y: -1.1, z: -1.15, dim: 0.25}, ring{y: -0.3, z: -1.25, rx: 0.2, rz: 0.18, dim: 0.1},
		ring{y: 0.3, z: -1.12, rx: 0.2, rz: 0.22}, ring{y: 0.58, z: -0.8})...)
}

func (b brush) pigtails() {
	for _, s := range sides {
		b.on(s).tube(4, rigid(head,
			ring{x: 1.1, y: -0.85, z: -0.3, dim: 0.25}, ring{x: 1.12, y: -0.25, z: -0.3, rx: 0.16, rz: 0.16, dim: 0.1},
			ring{x: 0.98, y: 0.25, z: -0.3, rx: 0.15, rz: 0.14}, ring{x: 0.72, y: 0.45, z: -0.28})...)
	}
}

func (b brush) bun() { b.ball(xyz(0, 0.85, -0.72), 0.36) }

func (b brush) ball(at vec, r float32) {
	b.tube(5, rigid(head,
		ring{y: at.Y - r, z: at.Z, dim: 0.3}, ring{y: at.Y - r/2, z: at.Z, rx: 0.75 * r, rz: 0.75 * r, dim: 0.2},
		ring{y: at.Y + r/2, z: at.Z, rx: 0.75 * r, rz: 0.75 * r}, ring{y: at.Y + r, z: at.Z})...)
}

// beard runs along the jaw, under the mouth.
func (b brush) beard() {
	b.shell(headSides-3, headSides+2, hairline{-1, -0.98, -0.7}, hairline{-0.66, -0.38, 0.05}, 0.09)
}

func (b brush) moustache() {
	b.decal(skull, headSides, 0.05, [3]float32{-0.53, -0.26, 0.26}, [3]float32{-0.39, -0.15, 0.15})
}

// spectacles draws a rim round each eye, with a bridge and arms.
func (b brush) spectacles() {
	const z = 0.88
	rim := func(rx, ry float32) (row []vertex) {
		for _, v := range (ring{rx: rx, rz: ry, skin: only(head)}).outline(6) {
			v.at = xyz(0.34+v.at.X, -0.01-v.at.Z, z-0.18*v.at.X)
			row = append(row, v)
		}
		return row
	}
	point := func(x, y, z float32) vertex { return vertex{at: xyz(x, y, z), shade: 1, skin: only(head)} }
	for _, s := range sides {
		b.on(s).sheet(rim(0.23, 0.21), rim(0.19, 0.17))
		b.on(s).sheet(
			[]vertex{point(0.58, -0.02, z-0.05), point(0.72, 0, 0.55), point(0.83, 0.03, 0)},
			[]vertex{point(0.58, 0.02, z-0.05), point(0.72, 0.04, 0.55), point(0.83, 0.07, 0)})
	}
	b.sheet([]vertex{point(-0.1, 0, z+0.04), point(0.1, 0, z+0.04)}, []vertex{point(-0.1, 0.04, z+0.04), point(0.1, 0.04, z+0.04)})
}
