package town

import (
	"github.com/throng-crowd/throng/assets/internal/paint"
	"github.com/throng-crowd/throng/internal/rng"
)

// trade is a kind of shop.
type trade struct {
	sign  string
	color paint.Color
	ware  func(t paint.Tile, r *rng.Stream, x, y float32) // paints one thing on a shelf
}

var trades = []trade{
	{"BAKERY", 0x9c4038, func(t paint.Tile, r *rng.Stream, x, y float32) {
		crust := pick[paint.Color](r, 0xb86c2c, 0x945024, 0xd08c40)
		t.Oval(x, y+0.1, 0.16, 0.11, crust)
		t.Line(x-0.07, y+0.11, x+0.07, y+0.17, 0.025, 0xf8e0b0)
	}},
	{"BOOKS", 0x30547c, func(t paint.Tile, r *rng.Stream, x, y float32) {
		for i := range 4 {
			left := x - 0.17 + 0.085*float32(i)
			t.Rect(left, y, left+0.075, y+r.Between(0.22, 0.38), pick(r, stripes...).Shade(85))
		}
	}},
	{"FLOWERS", 0x38745c, func(t paint.Tile, r *rng.Stream, x, y float32) {
		t.Oval(x, y+0.25, 0.15, 0.13, 0x4c8c44)
		t.Polygon(0xb86040, x-0.06, y, x+0.06, y, x+0.1, y+0.16, x-0.1, y+0.16)
		color := pick(r, blossom...)
		for range 5 {
			t.Oval(x+r.Between(-0.11, 0.11), y+r.Between(0.24, 0.38), 0.045, 0.045, color)
		}
	}},
	{"TEA ROOM", 0x6c4474, func(t paint.Tile, r *rng.Stream, x, y float32) {
		color := pick(r, stripes...)
		t.Pebble(x-0.1, y, x+0.1, y+r.Between(0.2, 0.3), 0.04, color)
		t.Rect(x-0.1, y+0.08, x+0.1, y+0.14, trimColor)
	}},
}

const shopInside paint.Color = 0xffd488

func (s trade) paintFront(t paint.Tile) {
	t.Rect(0, 0, baySize, baySize, s.color)
	t.Rect(0, 2.62, baySize, baySize, s.color.Shade(72))
	t.Line(0, 2.62, baySize, 2.62, 0.04, 0xe8c070)
	t.Rect(0, 3.1, baySize, baySize, trimColor)
}

func (s trade) paintWindow(t paint.Tile) {
	s.paintFront(t)
	t.Rect(0.3, 0.14, 2.9, 0.48, s.color.Shade(78))
	t.Rect(0.24, 0.58, 2.96, 2.46, trimColor)
	t.Rect(0.3, 0.64, 2.9, 2.4, shopInside)
	r := rng.New(rng.Key(s.sign))
	for _, y := range []float32{0.7, 1.22, 1.74} {
		t.Rect(0.3, y-0.06, 2.9, y, woodColor)
		for i := range 7 {
			s.ware(t, &r, 0.52+0.36*float32(i), y)
		}
	}
	for _, x := range []float32{1.06, 2.14} {
		t.Line(x, 0.6, x, 2.45, 0.04, trimColor)
	}
}

func (s trade) paintDoor(t paint.Tile) {
	s.paintFront(t)
	t.Sign(s.sign, middle, 2.73, 0.27, 0xffe8a8)
	t.Rect(0.92, 0, 2.28, 2.46, trimColor)
	t.Rect(1, 0, 2.2, 2.38, s.color.Shade(65))
	t.Rect(1.15, 0.2, 2.05, 0.75, s.color)
	t.Oval(2.12, 1, 0.04, 0.04, 0xf8d060)
	for _, x := range []float32{0.25, 2.5} {
		t.Rect(x, 0.14, x+0.45, 2.4, s.color.Shade(78))
	}
}

// shopfront draws a shop's ground floor between x0 and x1, with its door in the given bay.
func (p pen) shopfront(x0, x1, height float32, bays, door int, r *rng.Stream) {
	window := shopBays + bay(2*(p.town.next("trade")%len(trades))) // in turn, so that neighbours differ
	p.tinted(paint.White).groundFloor(window, window+1, x0, x1, height, bays, door)
	width, rise, cloth := (x1-x0)/float32(bays), height/baySize, r.IntN(len(stripes))
	left, right := x0+width*float32(door), x0+width*float32(door+1)
	for i := range 4 {
		x, y := 1.15+0.47*float32(i%2), 0.95+0.65*float32(i/2)
		p.moved(left, 0, 0).pane(width, height, x, y, x+0.43, y+0.6)
	}
	if Arcade.Holds(p.world(xyz(left+width/2, 0, 1)).Flat()) {
		return
	}
	p.moved(left+0.1, height+0.45, 0).hangingSign(window)
	for _, run := range [][2]float32{{x0, left}, {right, x1}} {
		if run[1]-run[0] > 1 {
			p.awning(run[0]+0.15, run[1]-0.15, xyz(0, 2.95*rise, 0), xyz(0, 2.45*rise, 1.25), cloth)
			p.moved((run[0]+run[1])/2, 2.2*rise, 1).light(warmLamp.material.glow, lampCandela/5)
		}
	}
}

// hangingSign draws a board that stands out from the wall. It shows one of the wares in a shop's window.
func (p pen) hangingSign(window bay) {
	const x0, y0, x1, y1, half = 0.34 / baySize, 1.22 / baySize, 0.7 / baySize, 1.66 / baySize, 0.27
	p.with(leaves, ironColor).rod(vec{}, vec{Z: 1.05}, 0.025)
	p.moved(0, 0, 0.65).with(leaves, ironColor).box(around(0.015, half+0.04), -0.74, 0)
	for _, way := range []flat{east, west} {
		board := p.moved(0, 0, 0.65).turned(way).moved(0, 0, 0.015)
		board.with(facade, paint.White).mapped([][2]float32{window.uv(x0, y0), window.uv(x1, y0), window.uv(x1, y1), window.uv(x0, y1)},
			xyz(-half, -0.7, 0.015), xyz(half, -0.7, 0.015), xyz(half, -0.04, 0.015), xyz(-half, -0.04, 0.015))
	}
}

// awning draws striped cloth from x0 to x1 that slopes from a high edge to a low one, where a valance hangs.
func (p pen) awning(x0, x1 float32, high, low vec, row int) {
	p = p.with(cloth, paint.White)
	uvs := [][2]float32{clothUV(row, 0), clothUV(row, x1-x0), clothUV(row, x1-x0), clothUV(row, 0)}
	strip := func(from, to vec) {
		p.mapped(uvs, to.Add(vec{X: x0}), to.Add(vec{X: x1}), from.Add(vec{X: x1}), from.Add(vec{X: x0}))
	}
	strip(high, low)
	strip(low, low.Sub(vec{Y: 0.2}))
}
