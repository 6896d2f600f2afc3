package town

import (
	"math"

	"github.com/throng-crowd/throng/internal/geom"
)

var (
	parkLoop = Rect{-94, 13, -50, 94} // the outer edge of the path
	lawns    = []Rect{{-90, 17, -54, 48}, {-90, 52, -54, 90}}
)

// Rocks is the middle of a heap of boulders that overlap each other and the ground.
var Rocks = flat{X: -66, Z: 36}

func (t *town) planPark() {
	t.pave(grass, grassColor, 0, Park, Rect{Bounds.X0, -7, Park.X0, Bounds.Z1}, Rect{Park.X0, Park.Z1, Park.X1, Bounds.Z1})
	t.pave(cobbles, gravelColor, 0, parkLoop, Rect{-50, 48, Park.X1, 52}, Rect{-54, Park.Z0, -50, 13}, Rect{-50, 90, Park.X1, 94})
	t.clear(lawns...)
}

// ParkHeight returns the height of the smooth hills that the lawns' triangles follow, and zero off them.
func ParkHeight(p flat) float32 {
	for _, lawn := range lawns {
		if lawn.Holds(p) {
			u, v := float64((p.X-lawn.X0)/lawn.width()), float64((p.Z-lawn.Z0)/lawn.depth())
			dome := math.Pow(math.Sin(math.Pi*u)*math.Sin(math.Pi*v), 1.3)
			bumps := math.Sin(0.42*float64(p.X)+1) * math.Cos(0.35*float64(p.Z))
			return float32(dome * (2.3 + 0.8*bumps))
		}
	}
	return 0
}

func (t *town) onLawn(x, z float32) pen {
	at := flat{X: x, Z: z}
	return t.pen(at.At(ParkHeight(at)), south)
}

func (t *town) furnishPark() {
	for _, lawn := range lawns {
		t.over(lawn).with(grass, grassColor).hill(lawn)
	}
	for _, wall := range []Rect{{Park.X0 - 0.5, -7, Park.X0, Park.Z1}, {Park.X0 - 0.5, Park.Z1, Park.X1, Park.Z1 + 0.5}} {
		t.over(wall).with(stone, stoneColor).block(wall, 0, 2.2)
	}
	for _, hedge := range []Rect{{-46, 8, -45, 46}, {-46, 54, -45, 88}, {-98, 8, -56, 9}} {
		t.over(hedge).with(fittings, 0x48783c).block(hedge, 0, 0.9)
	}
	r := dice(Rocks, "rocks")
	for _, rock := range [][3]float32{{0, 0, 2.6}, {2.6, 1, 1.9}, {-1.6, 2, 1.7}, {1, -2.3, 1.5}, {4.2, -0.6, 1}, {-9, 32, 1.4}, {-7.6, 32.8, 1}} {
		size := rock[2]
		t.onLawn(Rocks.X+rock[0], Rocks.Z+rock[1]).with(bare, 0x94909c).lump(vec{Y: 0.3 * size}, xyz(size, 0.85*size, size), r)
	}
	t.raisePumpHouse()
	t.plantPark()
	for _, at := range [][2]float32{{-56, 19}, {-55.6, 30}, {-56, 46}, {-72, 46.4}, {-88, 46}, {-56, 54}, {-68, 53.6}, {-88, 54}, {-55.6, 68}, {-70, 18.6}} {
		t.onLawn(at[0], at[1]).moved(0, -1.05, 0).shrub(1.7)
	}
	for _, x := range []float32{-82, -62} {
		t.pen(xyz(x, 0, 48.6), south).bench("park-bench")
		t.pen(xyz(x+4, 0, 51.7), north).lampPost(warmLamp)
	}
	for _, z := range []float32{24, 38, 64, 80} {
		t.pen(xyz(-49.4, 0, z), west).bench("park-bench")
	}
	for _, z := range []float32{20, 72} {
		t.pen(xyz(-49.6, 0, z), west).lampPost(warmLamp)
		t.pen(xyz(-94.4, 0, z+10), east).lampPost(violetLamp)
	}
}

func (p pen) hill(lawn Rect) {
	const cells = 11
	at := func(i, j int) vec {
		spot := flat{X: lawn.X0 + lawn.width()*float32(i)/cells, Z: lawn.Z0 + lawn.depth()*float32(j)/cells}
		return spot.At(ParkHeight(spot))
	}
	for cell := range cells * cells {
		i, j := cell%cells, cell/cells
		p.face(at(i, j), at(i, j+1), at(i+1, j+1), at(i+1, j))
	}
}

func (t *town) raisePumpHouse() {
	const eaves = 4.4
	p := t.pen(PumpHouse.centre().At(0), east)
	half := PumpHouse.width() / 2
	p.with(stone, 0xc89078).box(around(half, half), -1, eaves)
	p.with(tiles, roofs[3]).lathe(4, half*math.Sqrt2, eaves, 3.4, eaves-0.1, 0, eaves+2.2)
}

func (t *town) plantPark() {
	for _, at := range [][2]float32{
		{-84, 23}, {-74, 26}, {-60, 22}, {-85, 41}, {-58, 43}, {-84, 58}, {-70, 60}, {-59, 57}, {-62, 73}, {-72, 84}, {-58, 85},
		{-47.6, 14}, {-47.6, 31}, {-47.6, 58}, {-47.6, 86}, {-104, 0}, {-105, 46}, {-105, 84}, {-84, 105}, {-56, 105},
	} {
		t.onLawn(at[0], at[1]).tree(1.15 + 0.25*geom.Facing(at[0]*at[1]).X)
	}
	for _, at := range [][2]float32{
		{-79, 34}, {-87, 69}, {-86, 85}, {-97, 20}, {-97, 60}, {-97, 96}, {-105, 12}, {-104, 28}, {-106, 35}, {-105, 66},
		{-104, 102}, {-95, 105}, {-72, 104}, {-66, 106}, {-48, 104}, {-70, 97},
	} {
		t.onLawn(at[0], at[1]).fir(1.1 + 0.25*geom.Facing(at[0]*at[1]).X)
	}
}
