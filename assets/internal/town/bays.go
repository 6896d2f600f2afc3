package town

import (
	"github.com/throng-crowd/throng/assets/internal/paint"
	"github.com/throng-crowd/throng/internal/rng"
)

// baySize is the width and height of one window's share of a wall, in metres.
const baySize = 3.2

// bay is a row of the façade texture. It repeats sideways, so that a whole storey is one quad.
type bay int

const (
	shutteredBay bay = iota
	floweredBay
	timberedBay
	brickBay
	groundBay
	greenDoorBay
	redDoorBay
	archedBay
	archedDoorBay
	blankBay
	gableBay
	vaultBay
	produceBay
	shopBays // a window and a door for each trade
)

// The glass of an ordinary window, which lit panes cover.
const (
	glassLeft, glassRight = 1.1, 2.1
	glassLow, glassHigh   = 0.9, 2.4
	transom               = 1.95
	middle                = baySize / 2
)

const (
	wallShade  paint.Color = 0xe2e2e2 // a little dark, so that white trim stands out under any tint
	glassColor paint.Color = 0x3c5074
	plinthGrey paint.Color = 0x9c9ca4
)

func bayCount() int { return int(shopBays) + 2*len(trades) }

// uv is the point of the texture that lies so many bays along and a fraction of the way up.
func (b bay) uv(along, up float32) [2]float32 {
	const margin = 1.5 / texturePixels // keeps the filter out of the next row
	return [2]float32{along, (float32(b) + margin + (1-up)*(1-2*margin)) / float32(bayCount())}
}

func facadeTexture() *paint.Sheet {
	sheet := paint.NewSheet(texturePixels, bayCount())
	tile := func(b bay) paint.Tile { return sheet.Tile(int(b), baySize, wallShade) }
	paintShuttered(tile(shutteredBay))
	paintFlowered(tile(floweredBay))
	paintTimbered(tile(timberedBay))
	paintBrick(tile(brickBay))
	paintWindow(paintPlinth(tile(groundBay)))
	paintDoor(paintPlinth(tile(greenDoorBay)), 0x2c7068)
	paintDoor(paintPlinth(tile(redDoorBay)), 0x983c34)
	paintArched(tile(archedBay), archSill, glassColor)
	paintArched(tile(archedDoorBay), 0, 0x6c4830)
	tile(blankBay)
	paintGable(tile(gableBay))
	paintVault(tile(vaultBay))
	paintProduce(tile(produceBay))
	for i, trade := range trades {
		trade.paintWindow(tile(shopBays + bay(2*i)))
		trade.paintDoor(tile(shopBays + bay(2*i+1)))
	}
	return sheet
}

func paintWindow(t paint.Tile) {
	t.Wash(20).Rect(glassLeft-0.16, glassLow-0.26, glassRight+0.16, glassLow, 0)
	t.Rect(glassLeft-0.11, glassLow-0.1, glassRight+0.11, glassHigh+0.11, paint.White)
	t.Rect(glassLeft-0.2, glassLow-0.18, glassRight+0.2, glassLow-0.07, paint.White)
	t.Rect(glassLeft, glassLow, glassRight, glassHigh, glassColor)
	t.Wash(22).Polygon(0xc0d8ff, glassLeft, glassLow+0.3, glassRight, glassLow+1, glassRight, glassLow+1.35, glassLeft, glassLow+0.65)
	t.Wash(35).Rect(glassLeft, glassHigh-0.12, glassRight, glassHigh, 0)
	t.Line(middle, glassLow, middle, transom, 0.07, paint.White)
	t.Line(glassLeft, transom, glassRight, transom, 0.07, paint.White)
}

func paintShuttered(t paint.Tile) {
	const shutter paint.Color = 0x50888c
	for _, x := range []float32{glassLeft - 0.6, glassRight + 0.13} {
		t.Wash(18).Rect(x, glassLow-0.12, x+0.51, glassHigh, 0)
		t.Rect(x, glassLow-0.05, x+0.47, glassHigh+0.07, shutter)
		for slat := range 10 {
			y := glassLow + 0.07 + 0.15*float32(slat)
			t.Line(x+0.07, y, x+0.4, y, 0.04, shutter.Shade(72))
		}
	}
	paintWindow(t)
}

func paintFlowered(t paint.Tile) {
	paintCourse(t, 0.16)
	t.Polygon(paint.White, glassLeft-0.25, glassHigh+0.16, glassRight+0.25, glassHigh+0.16, middle, glassHigh+0.48)
	paintWindow(t)
	r := rng.New(rng.Key("flowers"))
	t.Rect(glassLeft-0.15, 0.45, glassRight+0.15, 0.74, 0x8c5c44)
	for range 26 {
		t.Oval(r.Between(glassLeft-0.12, glassRight+0.12), r.Between(0.66, 0.82), 0.09, 0.08, pick[paint.Color](&r, 0x488848, 0x60a050))
	}
	for range 16 {
		t.Oval(r.Between(glassLeft-0.12, glassRight+0.12), r.Between(0.66, 0.86), 0.045, 0.045, pick(&r, blossom[:3]...))
	}
}

func paintTimbered(t paint.Tile) {
	const timber paint.Color = 0x74584c
	for _, y := range []float32{0.04, 0.68, baySize - 0.04} {
		t.Line(0, y, baySize, y, 0.16, timber)
	}
	for _, ends := range [][2]float32{{0, 0.9}, {baySize, baySize - 0.9}} {
		outer, inner := ends[0], ends[1]
		t.Line(outer, 0, outer, baySize, 0.2, timber)
		t.Line(inner, 0, inner, baySize, 0.15, timber)
		t.Line(outer, 0.7, inner, baySize, 0.13, timber)
		t.Line(inner, 0.05, middle, 0.68, 0.11, timber)
	}
	paintWindow(t)
}

func paintBrick(t paint.Tile) {
	bond{8, 20, 0.006, 0, paint.White, 16}.paint(t, baySize)
	t.Wash(30).Rect(0, 0, baySize, baySize, 0xb08878)
	t.Polygon(paint.White, glassLeft-0.12, glassHigh, glassRight+0.12, glassHigh, glassRight+0.26, glassHigh+0.34, glassLeft-0.26, glassHigh+0.34)
	paintWindow(t)
}

// paintCourse draws a light band along the wall, with its shadow.
func paintCourse(t paint.Tile, top float32) {
	t.Wash(18).Rect(0, top-0.22, baySize, top, 0)
	t.Rect(0, top-0.15, baySize, top, paint.White)
}

func paintPlinth(t paint.Tile) paint.Tile {
	for joint := range 6 {
		y := 0.55 + 0.42*float32(joint)
		t.Wash(10).Line(0, y, baySize, y, 0.035, 0)
	}
	t.Rect(0, 0, baySize, 0.55, plinthGrey)
	paintCourse(t, baySize)
	return t
}

func paintDoor(t paint.Tile, color paint.Color) {
	t.Arch(0.88, 0, 2.32, 2.85, paint.White)
	t.Arch(1.05, 0, 2.15, 2.68, glassColor)
	t.Rect(1.05, 0, 2.15, 2.1, color)
	t.Line(1, 2.13, 2.2, 2.13, 0.08, paint.White)
	for _, x := range []float32{1.2, middle, 2} {
		t.Line(middle, 2.13, x, 2.7, 0.04, paint.White)
	}
	for _, x := range []float32{1.18, 1.66} {
		t.Rect(x, 0.25, x+0.36, 0.85, color.Shade(75))
		t.Rect(x, 1.1, x+0.36, 1.92, color.Shade(75))
	}
	t.Oval(2.04, 0.98, 0.05, 0.05, 0xf8d060)
	t.Rect(0.85, 0, 2.35, 0.1, plinthGrey.Shade(120))
}

// The tall window of the hall and the station.
const archSill, archSpring = 0.7, 2.15

func paintArched(t paint.Tile, sill float32, filling paint.Color) {
	bond{4, 10, 0.005, 0, 0xb8b8b8, 8}.paint(t, baySize)
	t.Wash(8).Rect(0, 0, baySize, baySize, 0)
	t.Line(0, 0, 0, baySize, 0.5, paint.White)
	t.Line(baySize, 0, baySize, baySize, 0.5, paint.White)
	paintCourse(t, baySize)
	t.Arch(glassLeft-0.14, sill-0.12, glassRight+0.14, 2.8, paint.White)
	t.Arch(glassLeft, sill, glassRight, 2.66, glassColor)
	t.Rect(glassLeft, sill, glassRight, archSpring, filling)
	t.Line(middle, sill, middle, 2.7, 0.05, paint.White)
	t.Line(glassLeft, archSpring, glassRight, archSpring, 0.06, paint.White)
}

// paintVault draws a blind arch of a retaining wall, with ivy hanging over it.
func paintVault(t paint.Tile) {
	bond{6, 12, 0.005, 0.004, 0xb8b4b0, 14}.paint(t, baySize)
	t.Wash(70).Arch(0.4, 0, baySize-0.4, 2.75, paint.White)
	t.Wash(48).Arch(0.6, 0, baySize-0.6, 2.55, 0x282030)
	t.Wash(22).Rect(0, 0, baySize, 0.35, 0)
	paintCourse(t, baySize)
	r := rng.New(rng.Key("ivy"))
	for range 170 {
		drop := r.Float32() * r.Float32()
		x, y := r.Between(-0.75, 0.75)*(1.1-drop), 3.05-2*drop
		color := pick[paint.Color](&r, 0x488850, 0x60a058, 0x3c7048)
		t.Oval(x, y, 0.06, 0.055, color)
		t.Oval(x+baySize, y, 0.06, 0.055, color)
	}
}

// paintGable draws an attic's round window, narrow because a gable stretches the tile sideways.
func paintGable(t paint.Tile) {
	t.Oval(middle, 1.2, 0.19, 0.44, paint.White)
	t.Oval(middle, 1.2, 0.145, 0.335, glassColor)
	t.Line(middle, 0.8, middle, 1.6, 0.02, paint.White)
	t.Line(middle-0.17, 1.2, middle+0.17, 1.2, 0.045, paint.White)
}
