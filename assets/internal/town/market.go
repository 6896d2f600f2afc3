package town

import "github.com/throng-crowd/throng/assets/internal/paint"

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
	const half, deep, counter, eaves, ridge = 1.4, 0.55, 0.85, 2.35, 2.95
	r := dice(p.origin.Flat(), "stall")
	p.with(boards, woodColor).walls(around(half, deep), 0, counter)
	p.with(fittings, woodColor.Shade(70)).floor(around(half, deep), counter)
	for _, half := range []pen{p, p.turned(north)} {
		half.awning(-1.6, 1.6, vec{Y: ridge}, xyz(0, eaves, 1.1), i%len(stripes))
		for _, x := range []float32{-1.35, 1.35} {
			half.with(leaves, woodColor).rod(xyz(x, counter, 0.5), xyz(x, 2.66, 0.5), 0.045)
		}
	}
	for heap := range 4 {
		color := pick[paint.Color](r, 0xe04030, 0xf89828, 0x88c040, 0xf8d840, 0x904898)
		p.moved(-1.02+0.68*float32(heap), counter, 0.12).with(leaves, color).lathe(5, 0.36, 0, 0.27, 0.2, 0, 0.3)
	}
	p.moved(half+0.35, 0, -0.1).with(boards, 0xc89860).block(around(0.28, 0.35), 0, 0.5)
	p.moved(0, 2.25, 0.3).with(warmLamp, paint.White).bulb()
	p.moved(0, 2.05, 0.3).light(warmLamp.material.glow, lampCandela/6)
	p.moved(0, 0, deep+0.6).turned(north).markNumbered("stall", extras{"kind": "stall", "tags": []any{"market-stall"}})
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
