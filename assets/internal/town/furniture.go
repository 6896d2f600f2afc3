package town

import (
	"github.com/throng-crowd/throng/assets/internal/figure"
	"github.com/throng-crowd/throng/assets/internal/paint"
)

// bench draws a bench for two that faces the front, and marks its seats.
func (p pen) bench(name string) {
	wood := p.with(fittings, woodColor)
	wood.block(Rect{-0.9, -0.27, 0.9, 0.2}, figure.SeatHeight-0.07, figure.SeatHeight)
	wood.block(Rect{-0.9, -0.3, 0.9, -0.24}, 0.58, 0.9)
	for _, x := range []float32{-0.72, 0.72} {
		iron := p.with(fittings, ironColor)
		iron.rod(xyz(x, 0, 0.16), xyz(x, figure.SeatHeight-0.02, 0.08), 0.045)
		iron.rod(xyz(x, 0, -0.33), xyz(x, 0.85, -0.31), 0.045)
		p.moved(x*0.6, 0, 0).markSeat(name)
	}
}

// cafeTable draws a table under a parasol, between two stools that face the front, and marks those.
func (p pen) cafeTable(canvas paint.Color, name string) {
	p.with(fittings, trimColor).lathe(6, 0.05, 0, 0.04, 0.68, 0.42, 0.7, 0.42, 0.74, 0, 0.74)
	p.with(leaves, woodColor).rod(vec{Y: 0.74}, vec{Y: 2.8}, 0.03)
	white := clothUV(len(stripes), 0)
	ribs := compass(8)
	for i, rib := range ribs {
		panel := p.with(cloth, []paint.Color{canvas, trimColor}[i%2])
		panel.mapped([][2]float32{white, white, white}, vec{Y: 2.85}, rib.Scale(1.5).At(2.25), ribs[(i+1)%len(ribs)].Scale(1.5).At(2.25))
	}
	for _, x := range []float32{-0.75, 0.75} {
		stool := p.moved(x, 0, 0.2)
		stool.with(fittings, woodColor).lathe(5, 0.14, 0, 0.21, figure.SeatHeight, 0, figure.SeatHeight)
		stool.markSeat(name)
	}
}

// planter draws a tub of flowering shrubs.
func (p pen) planter() {
	p.with(fittings, 0xb86844).lathe(6, 0.36, 0, 0.52, 0.55, 0, 0.56)
	p.shrub(1)
}

// shrub draws a bush in flower, lifted for a tub to go under it.
func (p pen) shrub(scale float32) {
	r := dice(p.origin.Flat(), "shrub")
	p.with(leaves, pick(r, foliage[:3]...)).lump(xyz(0, 0.85*scale, 0), xyz(0.58, 0.5, 0.58).Scale(scale), r)
	flowers := p.with(leaves, pick(r, blossom...))
	for _, at := range []vec{xyz(0.3, 1.05, 0.3), xyz(-0.33, 0.98, 0.3), xyz(0, 1.25, 0.05), xyz(-0.2, 1.05, -0.36), xyz(0.45, 0.95, -0.15)} {
		flowers.moved(at.X*scale, at.Y*scale, at.Z*scale).lathe(3, 0, -0.1, 0.14, 0.03, 0, 0.1)
	}
}

func (t *town) furnishSquare() {
	centre := t.pen(xyz(0, 0, -24), south)
	centre.fountain()
	for _, way := range compass(8) {
		centre.turned(way).moved(0, 0, 4.9).turned(north).markSlot("fountain")
	}
	for _, x := range []float32{-13, 14} {
		inward := flat{X: -x}.Unit()
		for _, z := range []float32{-35, -24, -13} {
			t.pen(xyz(x, 0, z), inward).streetTree()
			t.pen(xyz(x, 0, z), inward).moved(0, 0, 1.8).bench("square-bench")
		}
		t.pen(xyz(x*0.62, 0, -32), inward).lampPost(warmLamp)
		t.pen(xyz(x*0.62, 0, -16), inward).lampPost(warmLamp)
	}
	for i, z := range []float32{-31.5, -27.5, -20.5, -16.5} {
		t.pen(xyz(18.5, 0, z), west).cafeTable(stripes[i%2], "cafe")
	}
	for _, x := range []float32{-9, -4, 4, 9} {
		t.pen(xyz(x, 0, Hall.Z1+0.8), south).planter()
	}
}

func (p pen) fountain() {
	const water = 0x4c9cb8
	p.with(fittings, copingColor).lathe(12, 4.1, 0, 4.2, 0.62, 3.75, 0.62, 3.75, 0.42)
	p.with(fittings, water).lathe(12, 3.75, 0.42, 0, 0.42)
	p.with(fittings, copingColor).lathe(8, 0.95, 0.42, 0.4, 1.2, 0.45, 1.6, 1.9, 2.1, 1.9, 2.25, 0.3, 2.2, 0.22, 3.1, 0.95, 3.45, 0.95, 3.55, 0, 3.5)
	jets := p.with(spray, paint.White)
	jets.lathe(4, 0.06, 3.5, 0.2, 4.4, 0, 4.7)
	for _, way := range compass(8) {
		jet := jets.turned(way)
		jet.rod(xyz(0, 2.22, 1.75), xyz(0, 1.9, 2.2), 0.04)
		jet.rod(xyz(0, 1.9, 2.2), xyz(0, 0.42, 2.65), 0.045)
		jet.rod(xyz(0, 3.52, 0.9), xyz(0, 2.2, 1.25), 0.03)
	}
	for _, way := range compass(3) {
		p.turned(way).moved(0, 0.9, 2).light(blueLamp.material.glow, lampCandela/6)
	}
}
