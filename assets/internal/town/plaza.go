package town

import (
	"github.com/throng-crowd/throng/assets/internal/paint"
	"github.com/throng-crowd/throng/internal/scene"
)

// Plaza is the market square of [BuildPlaza]. It has a gate in the middle of its west, south and east sides.
var Plaza = Rect{-24, -18, 24, 18}

// The plaza's measures, in metres.
const (
	rowDepth  = 9 // of the houses round it
	halfGate  = 3
	laneWidth = 5
	laneEnd   = 12 // from the middle of the gate
)

var plazaGates = []struct {
	name string
	at   vec
	out  flat
}{
	{"west-gate", xyz(Plaza.X0, 0, 0), west}, {"south-gate", xyz(0, 0, Plaza.Z1), south}, {"east-gate", xyz(Plaza.X1, 0, 0), east},
}

// BuildPlaza returns a market square, made of the town's parts.
func BuildPlaza() *scene.Scene {
	t := newTown()
	t.shopping = []Rect{Plaza}
	t.planPlaza()
	t.layGround()
	t.raiseHouses()
	t.scene.Markers = nil // nobody comes or goes by the houses
	for _, gate := range plazaGates {
		t.pen(gate.at, gate.out).gate(gate.name)
	}
	t.setOutStalls()
	t.furnishPlaza()
	t.pen(xyz(21, 0, 9), flat{X: -1, Z: -0.15}.Unit()).addMarker(scene.StartMarker, "", 0, nil)
	return t.scene
}

func (t *town) planPlaza() {
	const halfHall = 12
	in, out := Plaza, Plaza.inset(-rowDepth)
	t.clear(Bounds)
	t.pave(paving, pavementColor, 0, Plaza)
	t.pave(cobbles, cobbleColor, 0, Plaza.inset(2.5))
	for _, block := range []Rect{
		{in.X0, out.Z0, -halfHall, in.Z0}, {halfHall, out.Z0, in.X1, in.Z0},
		{in.X0, in.Z1, -halfGate, out.Z1}, {halfGate, in.Z1, in.X1, out.Z1},
		{out.X0, out.Z0, in.X0, -halfGate}, {out.X0, halfGate, in.X0, out.Z1},
		{in.X1, out.Z0, out.X1, -halfGate}, {in.X1, halfGate, out.X1, out.Z1},
	} {
		t.planBlock(block, 0)
	}
	public := house{storeys: 2, storey: TerraceHeight, upper: archedBay, plaster: 0xf8e0b8, tiles: 0x5c6880, noGround: true}
	hall := public
	hall.Rect, hall.entrance, hall.ridgeEastWest = Rect{-halfHall, out.Z0, halfHall, in.Z0}, south, true
	t.plan(hall)
	for _, gate := range plazaGates {
		t.pen(gate.at, gate.out).planLane(public)
	}
}

// planLane leads a street out through the houses and round a corner to a gatehouse, so that nobody is seen to come or go from the square.
func (p pen) planLane(gatehouse house) {
	const back, wide = rowDepth + laneWidth, 7
	t := p.town
	t.pave(cobbles, cobbleColor, 0, p.rect(Rect{-halfGate, 0, halfGate, rowDepth}), p.rect(Rect{-halfGate, rowDepth, laneEnd, back}))
	t.planBlock(p.rect(Rect{-halfGate - wide, back, laneEnd + wide, back + wide}), 0)
	t.planBlock(p.rect(Rect{-halfGate - wide, rowDepth, -halfGate, back}), 0)
	gatehouse.Rect, gatehouse.entrance, gatehouse.storeys = p.rect(Rect{laneEnd, rowDepth, laneEnd + wide, back}), p.way(west), 1
	t.plan(gatehouse)
}

// rect turns a rectangle in the pen's frame into one of the town's.
func (p pen) rect(r Rect) Rect {
	a, b := p.world(xyz(r.X0, 0, r.Z0)), p.world(xyz(r.X1, 0, r.Z1))
	return Rect{min(a.X, b.X), min(a.Z, b.Z), max(a.X, b.X), max(a.Z, b.Z)}
}

// gate draws an arch over a street that leaves the square, and marks the far end of its lane.
func (p pen) gate(name string) {
	const pier, spring, height = 0.45, 3.2, 5.8
	arch := p.moved(0, 0, 1.2).with(stone, stoneColor)
	for _, x := range []float32{-halfGate, halfGate - pier} {
		arch.walls(Rect{x, -0.8, x + pier, 0}, 0, height)
	}
	arch.arch(Rect{pier - halfGate, -0.8, halfGate - pier, 0}, spring, height-0.7, height)
	arch.with(fittings, copingColor).box(Rect{-halfGate, -0.95, halfGate, 0.15}, height, height+0.25)
	p.moved(0, 0, rowDepth+laneWidth).turned(north).wallLamp(warmLamp)
	p.moved(laneEnd-2.2, 0, rowDepth+laneWidth/2.0).turned(west).mark(name, extras{"kind": "exit", "radius": 2.2, "tags": []any{"gate"}})
}

// setOutStalls makes two aisles that run east and west, one on each side of the fountain.
func (t *town) setOutStalls() {
	n := 0
	for _, row := range []struct {
		z     float32
		front flat
		xs    []float32
	}{
		{-13.5, south, []float32{-17, -10, -3.5, 3.5, 10, 17}}, {-4, north, []float32{-13.5, 13.5}},
		{4, south, []float32{-13.5, 13.5}}, {13.5, north, []float32{-17, -8.5, 8.5, 17}},
	} {
		for _, x := range row.xs {
			t.pen(xyz(x, 0, row.z), row.front).stall(n)
			n++
		}
	}
}

func (t *town) furnishPlaza() {
	t.pen(vec{}, south).fountain()
	t.pen(xyz(-6.5, 0, 7), south).bins()
	t.pen(xyz(7, 0, -6.5), north).generator()
	for _, x := range []float32{-1, 1} {
		inward := flat{X: -x}
		for _, z := range []float32{-1, 1} {
			t.pen(xyz(21.8*x, 0, 15.5*z), inward).streetTree()
			t.pen(xyz(22.9*x, 0, 9*z), inward).bench("plaza-bench")
			t.pen(xyz(22.9*x, 0, 4.2*z), inward).planter()
			t.pen(xyz(20.5*x, 0, 5.5*z), inward).lampPost(warmLamp)
		}
		t.pen(xyz(4.2*x, 0, Plaza.Z1-0.9), north).planter()
		t.pen(xyz(0, 6, 9*x), south).garland(Plaza.width()/2, false)
		t.pen(xyz(9*x, 6, 0), east).garland(Plaza.depth()/2, false)
	}
}

// bins draws the market's refuse, and marks it.
func (p pen) bins() {
	for i, color := range []paint.Color{0x2f6b45, 0x4a5058} {
		bin := p.moved(1.3*float32(i)-0.65, 0, 0)
		bin.with(fittings, color).block(around(0.58, 0.42), 0, 1.1)
		bin.with(fittings, color.Shade(60)).box(around(0.62, 0.46), 1.1, 1.2)
	}
	r := dice(p.origin.Flat(), "sacks")
	for _, at := range []vec{xyz(-1.55, 0.25, 0.1), xyz(1.55, 0.25, -0.1), xyz(0.6, 1.4, 0), xyz(-0.5, 1.38, 0.05)} {
		p.with(leaves, 0x24262c).lump(at, xyz(0.34, 0.3, 0.32), r)
	}
	p.mark("bins", extras{"kind": "poi"})
}

// generator draws the engine that powers the stalls, among cones, and marks it.
func (p pen) generator() {
	p.with(fittings, ironColor).block(around(0.85, 0.45), 0, 0.2)
	p.with(fittings, 0xe8b020).box(around(0.95, 0.52), 0.2, 1.25)
	p.with(leaves, ironColor).rod(xyz(0.6, 1.25, 0), xyz(0.6, 2, 0), 0.07)
	for _, side := range []pen{p, p.turned(north)} {
		for i := range 5 {
			y := 0.45 + 0.14*float32(i)
			side.with(leaves, ironColor).panel(-0.8, y, 0.1, y+0.07, 0.53)
		}
		for _, x := range []float32{-1.15, 1.15} {
			side.moved(x, 0, 0.55).with(leaves, 0xf06020).lathe(6, 0.17, 0, 0.03, 0.55, 0, 0.55)
		}
	}
	p.mark("generator", extras{"kind": "poi"})
}
