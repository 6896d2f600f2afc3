package town

import "math"

const (
	hallDoorSpring = 2.4
	hallDoorCrown  = 3.7
	banister       = 0.12 // thickness of the wall round the stairwell
)

// doorway draws the wall round an arched opening, reaching so far each way from the pen's origin.
func (p pen) doorway(reach, height float32) {
	const half, proud = HallDoor / 2, 0.25
	p = p.with(stone, copingColor)
	p.arch(Rect{-half, -HallWall, half, proud}, hallDoorSpring, hallDoorCrown, height)
	p.walls(Rect{-reach, -HallWall, -half, proud}, 0, height)
	p.walls(Rect{half, -HallWall, reach, proud}, 0, height)
	p.with(fittings, trimColor).box(Rect{-reach - 0.2, 0, reach + 0.2, 0.6}, height, height+0.3)
	p.floor(Rect{-half, -HallWall, half, 0}, 0)
	for _, x := range []float32{-2.1, 2.1} {
		p.moved(x, 0, proud).wallLamp(warmLamp)
	}
}

// raiseHall draws the inside of the hall, and its tower.
func (t *town) raiseHall() {
	const slab, top = 0.3, 2*TerraceHeight - 0.3
	const plaster, timber = 0xf8dcb0, 0xb8804c
	room, flight := Hall.inset(HallWall), HallStairs
	p := t.over(Hall)
	for _, s := range room.sides() {
		inward := p.against(s, 0).moved(s.length, 0, 0).turned(north).with(facade, plaster)
		bays := int(s.length/TerraceHeight + 0.45)
		inward.strip(archedBay, 0, TerraceHeight, s.length, top, bays)
		if s.out != south {
			inward.strip(archedBay, 0, 0, s.length, TerraceHeight, bays)
			continue
		}
		flank := Hall.width()*2/5 - HallWall
		inward.strip(archedBay, 0, 0, flank, TerraceHeight, 2)
		inward.strip(archedBay, s.length-flank, 0, s.length, TerraceHeight, 2)
	}
	floor, soffit := p.with(boards, timber), p.with(fittings, trimColor)
	front, landing := Rect{room.X0, flight.Z1, room.X1, room.Z1}, Rect{flight.X1, room.Z0, room.X1, flight.Z1}
	for _, r := range []Rect{front, landing} {
		floor.floor(r, 0)
		floor.floor(r, TerraceHeight)
		soffit.ceiling(r, TerraceHeight-slab)
	}
	floor.floor(Rect{room.X0, room.Z0, flight.X0, flight.Z1}, 0)
	soffit.ceiling(room, top)
	p.with(stone, stoneColor).stairs(flight, timber)
	p.with(stone, stoneColor).standing(xyz(flight.X1, 0, flight.Z1), east).panel(0, 0, flight.depth(), TerraceHeight, 0)
	p.with(fittings, woodColor).block(Rect{room.X0, flight.Z1, flight.X1, flight.Z1 + banister}, TerraceHeight-slab, TerraceHeight+parapetHeight)
	t.furnishHall(top)
	t.pen(xyz(0, 2*TerraceHeight, Hall.Z1-3.1), south).tower()
}

func (t *town) furnishHall(ceiling float32) {
	mid := Hall.centre()
	for _, x := range []float32{-7, 7} {
		t.pen(xyz(x, TerraceHeight-0.3, mid.Z+1), south).pendant(warmLamp, 0.8)
		t.pen(xyz(x, ceiling, mid.Z-1), south).pendant(warmLamp, 0.8)
		t.pen(xyz(x, 0, Hall.Z1-1.1), north).bench("hall-bench")
		t.pen(xyz(x*1.6, TerraceHeight, mid.Z), east).planter()
	}
	for _, x := range []float32{-10.4, -5.2, 5.2, 10.4} {
		const beam = TerraceHeight - 0.65
		frame := t.pen(xyz(x, 0, 0), south).with(fittings, barkColor)
		frame.box(Rect{-0.18, HallStairs.Z1, 0.18, Hall.Z1 - HallWall}, beam, beam+0.4)
		frame.box(Rect{-0.18, Hall.Z0 + HallWall, 0.18, Hall.Z1 - HallWall}, ceiling-0.35, ceiling+0.05)
		frame.moved(0, 0, mid.Z+3).with(stone, copingColor).lathe(6, 0.34, 0, 0.24, 0.4, 0.22, beam-0.4, 0.4, beam, 0, beam)
	}
	t.pen(xyz(0, 0, mid.Z+1), north).mark("hall", extras{"radius": 3.0})
	for _, x := range []float32{-5, 0, 5} {
		t.pen(xyz(x, TerraceHeight, Hall.Z1-1.3), south).markSlot("gallery")
	}
}

// tower draws a clock tower that rises from the eaves.
func (p pen) tower() {
	const half, belfry, spire = 3, 11, 15
	p.with(stone, 0xe8d0a8).walls(around(half, half), 0, belfry)
	p.with(fittings, trimColor).box(around(half+0.35, half+0.35), belfry, belfry+0.4)
	for _, way := range []flat{north, east, south, west} {
		face := p.turned(way)
		face.moved(0, belfry-2.9, half).clock(1.7)
		face.moved(0, belfry+0.4, half-0.7).with(facade, 0xf8e0b8).strip(archedBay, 0.7-half, 0, half-0.7, spire-belfry-0.4, 2)
	}
	p.with(fittings, copperColor).lathe(4, (half-0.7)*math.Sqrt2, spire, 4.2, spire, 2, spire+2, 0, spire+9)
}
