package town

import "github.com/throng-crowd/throng/internal/scene"

// BuildCourtyard returns the sample level of the manual's walk-throughs. It bakes in a moment, and has a little of
// all that they speak of: markers, a lamp indoors, a solid, and a roof that cannot be reached.
func BuildCourtyard() *scene.Scene {
	yard := Rect{-18, -14, 18, 14}
	t := newTown()
	p := t.pen(vec{}, south)
	p.with(paving, pavementColor).floor(yard, 0)
	for _, s := range yard.sides() {
		p.against(s, 0).with(fittings, stoneColor).block(Rect{-0.4, 0, s.length + 0.4, 0.4}, 0, 3)
	}
	p.moved(-10, 0, -8).lodge()
	p.moved(11, 0, -9).with(boards, woodColor).block(around(3, 2), 0, 2.5)
	p.moved(0, 0, -11).stall(0)
	p.moved(0, 0, -1).streetTree()
	for _, x := range []float32{-1, 1} {
		p.moved(16.5*x, 0, 4).turned(flat{X: -x}).bench("bench")
		p.moved(16.5*x, 0, 7).planter()
	}
	t.markPatrol("round", xyz(-13, 0, 10), xyz(-13, 0, -1), xyz(13, 0, -1), xyz(13, 0, 10))
	p.moved(0, 0, 9).turned(north).addMarker(scene.StartMarker, "", 0, nil)
	return t.scene
}

// lodge draws one room under a flat roof, with a door at the front and a red lamp inside.
func (p pen) lodge() {
	const x, z, thick, door, lintel, height = 4, 3, 0.3, 0.9, 2.3, 3.2
	wall := p.with(stone, stoneColor)
	for _, r := range []Rect{
		{-x, -z, x, thick - z}, {-x, thick - z, thick - x, z - thick}, {x - thick, thick - z, x, z - thick},
		{-x, z - thick, -door, z}, {door, z - thick, x, z},
	} {
		wall.block(r, 0, height)
	}
	wall.box(Rect{-door, z - thick, door, z}, lintel, height)
	p.with(bare, copingColor).box(around(x+0.2, z+0.2), height, height+thick)
	p.moved(0, height, 0).pendant(redLamp, 0.2)
	p.mark("lodge", extras{"radius": 2.0})
}
