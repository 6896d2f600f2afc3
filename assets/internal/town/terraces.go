package town

import "math"

const parapetHeight = 0.95

var terraces = []Rect{WestTerrace, EastTerrace, eastLanding}

func (t *town) planTerraces() {
	t.pave(paving, stoneColor, TerraceHeight, terraces...)
	t.clear(WestStairs, EastStairs)
	for _, r := range terraces {
		t.masses = append(t.masses, mass{r, TerraceHeight, true})
	}
	t.masses = append(t.masses, mass{WestStairs, TerraceHeight, true})
}

func (t *town) raiseTerraces() {
	for _, r := range terraces {
		for _, s := range r.sides() {
			for _, run := range s.spans(t.masses, TerraceHeight-0.1) {
				if run.beside == nil {
					bays := max(1, int((run.to-run.from)/TerraceHeight+0.5))
					t.over(r).against(s, 0).with(facade, stoneColor).strip(vaultBay, run.from, 0, run.to, TerraceHeight, bays)
				}
			}
		}
	}
	w, e, b := WestTerrace, EastTerrace, Bridge
	for _, r := range []Rect{
		{w.X0, w.Z1 - Parapet, w.X1, w.Z1},
		{w.X1 - Parapet, terraceBlocks[0].Z1, w.X1, b.Z0 + Parapet}, {w.X1 - Parapet, b.Z1 - Parapet, w.X1, w.Z1 - Parapet},
		{b.X0, b.Z0, b.X1, b.Z0 + Parapet}, {b.X0, b.Z1 - Parapet, b.X1, b.Z1},
		{e.X0, terraceBlocks[1].Z1, e.X0 + Parapet, b.Z0 + Parapet}, {e.X0, b.Z1 - Parapet, e.X0 + Parapet, e.Z1 - Parapet},
		{e.X0, e.Z1 - Parapet, eastLanding.X0, e.Z1}, {eastLanding.X0, eastLanding.Z1 - Parapet, eastLanding.X1, eastLanding.Z1},
	} {
		t.over(r).with(stone, stoneColor).walls(r, TerraceHeight, TerraceHeight+parapetHeight)
		t.over(r).with(fittings, copingColor).floor(r, TerraceHeight+parapetHeight)
	}
	span := t.over(b).with(stone, stoneColor)
	span.arch(b, 2.7, TerraceHeight-0.45, TerraceHeight)
	span.with(paving, stoneColor).floor(b, TerraceHeight)
	t.over(WestStairs).with(stone, stoneColor).stairs(WestStairs, copingColor)
	t.over(EastStairs).with(stone, stoneColor).stairs(EastStairs, copingColor)
	t.furnishTerraces()
}

// arch draws the two faces and the underside of a wall up to the height top, which spans r along X.
func (p pen) arch(r Rect, spring, crown, top float32) {
	const segments = 8
	at := func(i int, z float32) vec {
		sin, cos := math.Sincos(math.Pi * float64(i) / segments)
		return xyz(r.centre().X-r.width()/2*float32(cos), spring+(crown-spring)*float32(sin), z)
	}
	for i := range segments {
		p.face(at(i, r.Z0), at(i+1, r.Z0), at(i+1, r.Z1), at(i, r.Z1))
		corner := r.X0
		if i >= segments/2 {
			corner = r.X1
		}
		p.face(xyz(corner, top, r.Z1), at(i, r.Z1), at(i+1, r.Z1))
		p.face(xyz(corner, top, r.Z0), at(i+1, r.Z0), at(i, r.Z0))
	}
	p.face(xyz(r.X0, top, r.Z1), at(segments/2, r.Z1), xyz(r.X1, top, r.Z1))
	p.face(xyz(r.X1, top, r.Z0), at(segments/2, r.Z0), xyz(r.X0, top, r.Z0))
}

func (t *town) furnishTerraces() {
	const y = TerraceHeight
	for i := range 4 {
		t.pen(xyz(41+1.6*float32(i), y, WestTerrace.Z1-1), flat{X: -0.6, Z: 0.8}).markSlot("viewpoint")
	}
	for _, at := range []flat{{X: 43, Z: -18}, {X: 43, Z: -31}, {X: 80, Z: -36}, {X: 92, Z: -36}, {X: 92, Z: -22}} {
		t.pen(at.At(y), south).streetTree()
		t.pen(at.At(y), south).moved(0, 0, 1.9).bench("terrace-bench")
	}
	t.pen(xyz(56.9, y, -27), west).lampPost(violetLamp)
	t.pen(xyz(71.1, y, -21), east).lampPost(blueLamp)
	t.pen(xyz(50, y, -8.1), north).lampPost(warmLamp)
	t.pen(xyz(39, y, -43.5), east).lampPost(warmLamp)
	t.pen(xyz(86, y, -12.1), north).lampPost(warmLamp)
	t.pen(xyz(86, y, -42), south).lampPost(warmLamp)
	t.pen(xyz(31, 2.6, WestStairs.Z0), south).wallLamp(warmLamp)
	for i, at := range []flat{{X: 53, Z: -44}, {X: 49, Z: -44}, {X: 54.5, Z: -10.5}, {X: 78, Z: -43}} {
		t.pen(at.At(y), south).cafeTable(stripes[i], "terrace-cafe")
	}
	for _, at := range []flat{{X: 56.9, Z: -31}, {X: 56.9, Z: -38}, {X: 74, Z: -12.1}, {X: 80, Z: -12.1}} {
		t.pen(at.At(y), south).planter()
	}
	for _, x := range []float32{43, 48, 53} {
		t.pen(xyz(x, 0, WestTerrace.Z1+0.6), south).planter()
	}
}
