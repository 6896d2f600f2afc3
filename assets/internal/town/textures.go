package town

import (
	"github.com/throng-crowd/throng/assets/internal/paint"
	"github.com/throng-crowd/throng/internal/rng"
)

const texturePixels = 256

// bond is a pattern of stones in rows, each row half a stone along from the last. It is nearly white, to be tinted.
type bond struct {
	across, rows int
	joint, cut   float32 // the gap between stones and their bevel, as fractions of the tile
	mortar       paint.Color
	spread       int // per cent between the lightest stone and the darkest
}

func (b bond) paint(t paint.Tile, size float32) {
	r := rng.New(uint64(b.across), uint64(b.rows))
	w, h, gap := size/float32(b.across), size/float32(b.rows), size*b.joint/2
	t.Rect(0, 0, size, size, b.mortar)
	for i := range b.across * b.rows {
		row := i / b.across
		x, y := w*(float32(i%b.across)+float32(row%2)/2), h*float32(row)
		color := pick[paint.Color](&r, 0xf4f4f4, 0xf6f2ec, 0xf0f1f4).Shade(100 - r.IntN(b.spread))
		for _, x := range []float32{x, x - size} {
			t.Pebble(x+gap, y+gap, x+w-gap, y+h-gap, size*b.cut, color)
		}
	}
}

func (b bond) sheet() *paint.Sheet {
	sheet := paint.NewSheet(texturePixels, 1)
	b.paint(sheet.Tile(0, 1, b.mortar), 1)
	return sheet
}

func slabsTexture() *paint.Sheet  { return bond{4, 6, 0.006, 0.006, 0xbcb8b4, 8}.sheet() }
func settsTexture() *paint.Sheet  { return bond{7, 10, 0.012, 0.02, 0xb4b0b0, 14}.sheet() }
func stoneTexture() *paint.Sheet  { return bond{4, 8, 0.007, 0.008, 0xb8b4b0, 14}.sheet() }
func boardsTexture() *paint.Sheet { return bond{2, 12, 0.005, 0, 0xa8a098, 12}.sheet() }

func tilesTexture() *paint.Sheet {
	const across, rows = 8, 6
	sheet := paint.NewSheet(texturePixels, 1)
	t := sheet.Tile(0, 1, paint.White)
	bond{across, rows, 0.006, 0.01, 0xb0b0b0, 14}.paint(t, 1)
	for row := range rows {
		top := float32(row+1) / rows
		t.Wash(28).Rect(0, top-0.035, 1, top, 0)
	}
	return sheet
}

func grassTexture() *paint.Sheet {
	sheet := paint.NewSheet(texturePixels, 1)
	t := sheet.Tile(0, 1, 0xe4e4e4)
	r := rng.New(rng.Key("grass"))
	for i := range 500 {
		x, y, radius := r.Float32(), r.Float32(), r.Between(0.004, 0.012)
		wash := t.Wash(60)
		if i < 40 {
			radius, wash = radius*12, t.Wash(16)
		}
		color := pick[paint.Color](&r, 0xc4ccc4, 0xffffe0, 0xd0d8d8)
		for copy := range 9 {
			wash.Oval(x+float32(copy%3-1), y+float32(copy/3-1), radius, radius*0.8, color)
		}
	}
	return sheet
}

// stripes are the colours of awnings: one row each of the cloth texture, before a row of plain white.
var stripes = []paint.Color{0xd8483c, 0x2c8c78, 0xf0a830, 0x3870b8}

func clothTexture() *paint.Sheet {
	sheet := paint.NewSheet(32, len(stripes)+1)
	for i, color := range stripes {
		sheet.Tile(i, 1, 0xf4ead4).Rect(0.25, 0, 0.75, 1, color)
	}
	sheet.Tile(len(stripes), 1, paint.White)
	return sheet
}

// clothUV is the point of the cloth texture that lies so many metres along a row.
func clothUV(row int, along float32) [2]float32 {
	const stripePitch = 0.7
	return [2]float32{along / stripePitch, (float32(row) + 0.5) / float32(len(stripes)+1)}
}
