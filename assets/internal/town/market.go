package town

import (
	"github.com/throng-crowd/throng/assets/internal/paint"
	"github.com/throng-crowd/throng/internal/rng"
)

func (t *town) furnishMarket() {
	for i := range 8 {
		// The two rows are staggered, so that each queue has the street's width to itself.
		at, front := xyz(-5, 0, 12+3.8*float32(i)), east
		if i%2 == 1 {
			at.X, front = 5, west
		}
		t.pen(at, front).stall(i)
	}
	for i, z := range []float32{10, 18, 26, 34, 41} {
		t.pen(xyz(0, 6, z), south).garland(MarketStreet.width()/2, i%2 == 1)
	}
	for i, z := range []float32{12, 23.4, 27.2, 38.6, 42.5, 66, 80} {
		side := float32(1 - 2*(i%2))
		t.pen(xyz(4.3*side, 0, z), flat{X: -side}).lampPost(warmLamp)
	}
	for _, x := range []float32{-5.6, 5.6} {
		inward := flat{X: -x}.Unit()
		for _, z := range []float32{54, 73, 85} {
			t.pen(xyz(x, 0, z), inward).streetTree()
		}
		t.pen(xyz(x, 0, 70), inward).bench("street-bench")
		t.pen(xyz(x, 0, 8), inward).planter()
		t.pen(xyz(x, 0, 44), inward).planter()
	}
}

// stall draws the i-th market stall, and marks where its customer stands.
func (p pen) stall(i int) {
	const half, deep, counter, heap, eaves, ridge = 1.4, 0.55, 0.75, 1.25, 2.35, 2.95
	p.with(boards, woodColor).walls(around(half, deep), 0, counter)
	for _, side := range []pen{p, p.turned(north)} {
		low, high := float32(i%displays)/displays, float32(i%displays+1)/displays
		side.with(produce, paint.White).mapped(
			[][2]float32{produceBay.uv(0, low), produceBay.uv(1, low), produceBay.uv(1, high), produceBay.uv(0, high)},
			xyz(-half, counter, deep), xyz(half, counter, deep), xyz(half, heap, 0), xyz(-half, heap, 0))
		side.with(boards, woodColor).face(xyz(half, counter, deep), xyz(half, counter, -deep), xyz(half, heap, 0))
		side.awning(-1.6, 1.6, vec{Y: ridge}, xyz(0, eaves, 1.1), i%len(stripes))
		for _, x := range []float32{-1.35, 1.35} {
			side.with(leaves, woodColor).rod(xyz(x, counter, 0.5), xyz(x, 2.66, 0.5), 0.045)
		}
	}
	p.moved(half+0.35, 0, -0.1).with(boards, 0xc89860).block(around(0.28, 0.35), 0, 0.5)
	p.moved(0, 2.25, 0.3).with(warmLamp, paint.White).bulb()
	p.moved(0, 2.05, 0.3).light(warmLamp.material.glow, lampCandela/6)
	p.moved(0, 0, deep+0.6).turned(north).markNumbered("stall", extras{"kind": "stall", "tags": []any{"market-stall"}})
}

// displays is how many rows of crates the produce tile holds.
const displays = 4

func paintProduce(t paint.Tile) {
	const crates, width, height, radius = 5, baySize / 5, baySize / displays, 0.062
	fruits := []paint.Color{0xe04030, 0xf89828, 0x88c040, 0xf8d840, 0x904898, 0xf87860, 0x4c9848}
	r := rng.New(rng.Key("produce"))
	t.Rect(0, 0, baySize, baySize, 0xc89860)
	for crate := range crates * displays {
		x, y, fruit := width*float32(crate%crates), height*float32(crate/crates), fruits[crate*3%len(fruits)]
		t.Rect(x+0.04, y+0.08, x+width-0.04, y+height-0.04, fruit.Shade(45))
		for i := range 30 {
			fx, fy := x+0.105+0.107*float32(i%5)+r.Between(-0.015, 0.015), y+height-0.11-0.11*float32(i/5)+r.Between(-0.015, 0.015)
			t.Oval(fx, fy, radius, radius, fruit.Shade(70))
			t.Oval(fx-0.005, fy+0.01, 0.8*radius, 0.8*radius, fruit.Shade(92+r.IntN(14)))
		}
		t.Rect(x+0.22, y+0.03, x+0.42, y+0.15, trimColor) // the price
	}
}

func (p pen) bulb() { p.lathe(3, 0, -0.1, 0.09, 0, 0, 0.08) }

// garland strings flags, or else bulbs, across a street, reaching so far each way.
func (p pen) garland(reach float32, bulbs bool) {
	const links, sag = 6, 1.1
	at := func(link int) vec {
		u := 2*float32(link)/links - 1
		return xyz(reach*u, sag*(u*u-1), 0)
	}
	white := clothUV(len(stripes), 0)
	for link := range links {
		a, b := at(link), at(link+1)
		p.with(leaves, ironColor).rod(a, b, 0.015)
		for i := range 4 {
			left, right := a.Lerp(b, (float32(i)+0.15)/4), a.Lerp(b, (float32(i)+0.85)/4)
			if !bulbs {
				flag := p.with(cloth, append(stripes, trimColor)[(4*link+i)%(len(stripes)+1)])
				flag.mapped([][2]float32{white, white, white}, left, left.Lerp(right, 0.5).Sub(vec{Y: 0.5}), right)
			} else if i%2 == 0 {
				p.moved(right.X, right.Y-0.09, 0).with(warmLamp, paint.White).bulb()
			}
		}
	}
}
