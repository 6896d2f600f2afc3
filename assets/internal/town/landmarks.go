package town

import (
	"math"

	"github.com/throng-crowd/throng/assets/internal/paint"
	"github.com/throng-crowd/throng/internal/geom"
)

const arcadeHeight = 3.9

var stationHall = Rect{100, -7, 110, 7}

func (t *town) planLandmarks() {
	shops, wing := Rect{Arcade.X1, Arcade.Z0, WestTerrace.X0, Arcade.Z1}, Rect{100, 7, 110, 34}
	t.clear(Hall, shops, stationHall, wing)
	public := house{storeys: 2, storey: TerraceHeight, upper: archedBay, plaster: 0xf8e0b8, tiles: 0x5c6880, noGround: true}

	hall := public
	hall.Rect, hall.entrance, hall.hollow, hall.ridgeEastWest = Hall, south, true, true
	t.plan(hall)

	public.plaster = 0xe8a080
	station := public
	station.Rect, station.entrance, station.ridgeEastWest = stationHall, west, true
	t.plan(station)
	public.Rect, public.storeys = wing, 1
	t.plan(public)

	for i := range 3 {
		z0, z1 := shops.Z0+shops.depth()*float32(i)/3, shops.Z0+shops.depth()*float32(i+1)/3
		t.plan(house{Rect: Rect{shops.X0, z0, shops.X1, z1}, storeys: 1, storey: arcadeHeight, plaster: stoneColor, roof: noRoof})
		t.houses = append(t.houses, house{
			Rect: Rect{Arcade.X0, z0, shops.X1, z1}, base: arcadeHeight, storeys: 2 + i%2, storey: baySize, noGround: true,
			upper: bay(i), plaster: plasters[i], tiles: roofs[i], ridgeEastWest: true, chimney: true,
		})
	}
}

// raiseArcade draws the piers and arches that carry the houses on the square's east side.
func (t *town) raiseArcade() {
	const arches, pier, spring = 8, 0.6, 2.2
	p := t.over(Arcade)
	p.with(fittings, trimColor).ceiling(Arcade, arcadeHeight)
	p = p.against(Arcade.sides()[3], 0).with(stone, stoneColor)
	pitch := (Arcade.depth() - pier) / arches
	for i := range arches + 1 {
		x := pitch * float32(i)
		p.walls(Rect{x, -pier, x + pier, 0}, 0, arcadeHeight)
		if i < arches {
			p.arch(Rect{x + pier, -pier, x + pitch, 0}, spring, arcadeHeight-0.4, arcadeHeight)
		}
		if i%2 == 1 {
			p.moved(x, arcadeHeight, -2.2).pendant(warmLamp, 0.5)
		}
	}
}

func (t *town) furnishStation() {
	front := t.pen(xyz(stationHall.X0, 0, 0), west)
	front.moved(0, 2*TerraceHeight+1.5, 0).clock(1.15)
	front.awning(-3, 3, xyz(0, 4.7, 0), xyz(0, 4.1, 2.6), 1)
	front.moved(0, 0, 1).turned(north).mark("station", extras{"kind": "exit"})
	for _, x := range []float32{-4.6, 4.6} {
		front.moved(x, 0, 0).wallLamp(blueLamp)
	}
	for _, z := range []float32{12, 20, 28} {
		t.pen(xyz(98.5, 0, z), west).bench("station-bench")
		t.pen(xyz(72.5, 0, z), west).streetTree()
	}
	t.pen(xyz(96.5, 0, 16), west).lampPost(warmLamp)
	t.pen(xyz(80, 0, -6), south).lampPost(warmLamp)

	kiosk := t.pen(Kiosk.centre().At(0), north)
	half := Kiosk.width() / 2
	kiosk.with(fittings, 0x38745c).block(around(half, half), 0, 2.8)
	kiosk.with(fittings, copperColor).lathe(4, half*math.Sqrt2, 2.6, 2.9, 2.7, 0.8, 3.5, 0, 4.6)
	kiosk.with(litPanes, paint.White).panel(-1.1, 1.1, 1.1, 2.1, half+0.02)
	kiosk.awning(-half, half, xyz(0, 2.6, half), xyz(0, 2.3, half+1), 2)
	kiosk.moved(0, 0, half+0.7).turned(north).mark("kiosk", extras{"kind": "stall"})
	kiosk.moved(3.5, 0, 2).lampPost(redLamp)
}

// clock draws a lit dial on a wall, at ten past seven.
func (p pen) clock(radius float32) {
	polar := func(turn, r, z float32) vec {
		way := geom.Facing(2 * math.Pi * turn).Scale(r)
		return xyz(way.X, way.Z, z)
	}
	disc := func(p pen, r, z float32) {
		corners := make([]vec, 12)
		for i := range corners {
			corners[i] = polar(-float32(i)/12, r, z)
		}
		p.face(corners...)
	}
	iron := p.with(leaves, ironColor)
	disc(iron, radius*1.14, 0.04)
	disc(p.with(warmLamp, paint.White), radius, 0.08)
	for _, hand := range [][2]float32{{7.17 / 12, 0.6}, {10.0 / 60, 0.88}} {
		turn := hand[0]
		iron.face(polar(turn, radius*hand[1], 0.12), polar(turn-0.36, radius*0.15, 0.12), polar(turn+0.36, radius*0.15, 0.12))
	}
}
