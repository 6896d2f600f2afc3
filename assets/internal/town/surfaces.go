package town

import (
	"github.com/throng-crowd/throng/assets/internal/paint"
	"github.com/throng-crowd/throng/internal/scene"
)

// material is how faces look. Each face adds its own tint as a vertex colour, which keeps the materials few.
type material struct {
	name        string
	texture     func() *paint.Sheet
	size        float32 // metres after which the texture repeats; zero if faces place it themselves
	glow        paint.Color
	radiance    float32 // of the glow
	doubleSided bool
}

func (m *material) build() scene.Material {
	out := scene.Material{Name: m.name, Color: [4]float32{1, 1, 1, 1}, DoubleSided: m.doubleSided}
	if m.texture != nil {
		out.Texture = &scene.Image{MIME: "image/png", Data: m.texture().PNG()}
	}
	if m.glow != 0 {
		out.Color = [4]float32{0.05, 0.05, 0.05, 1}
		for i, c := range m.glow.Linear() {
			out.Emissive[i] = c * m.radiance
		}
	}
	return out
}

// surface is a material with the markup that says what it means to a walker.
type surface struct {
	name                   string
	material               *material
	decoration, unwalkable bool
	cost                   float32
}

// The costs of a metre, where a metre of pavement costs one.
const (
	roadCost  = 2.5
	grassCost = 1.6
)

var (
	plain   = &material{name: "plain"}
	painted = &material{name: "facade", texture: facadeTexture}
	setts   = &material{name: "setts", texture: settsTexture, size: 1.9}

	paving   = &surface{name: "paving", material: &material{name: "slabs", texture: slabsTexture, size: 4}}
	cobbles  = &surface{name: "cobbles", material: setts}
	road     = &surface{name: "road", material: setts, cost: roadCost}
	grass    = &surface{name: "grass", material: &material{name: "grass", texture: grassTexture, size: 5}, cost: grassCost}
	boards   = &surface{name: "boards", material: &material{name: "boards", texture: boardsTexture, size: 2.4}}
	stone    = &surface{name: "stone", material: &material{name: "stone", texture: stoneTexture, size: 3.2}}
	bare     = &surface{name: "bare", material: plain}
	fittings = &surface{name: "fittings", material: plain, unwalkable: true}
	leaves   = &surface{name: "leaves", material: plain, decoration: true}
	facade   = &surface{name: "facades", material: painted}
	produce  = &surface{name: "produce", material: painted, unwalkable: true}
	tiles    = &surface{name: "roofs", material: &material{name: "tiles", texture: tilesTexture, size: 2.4}, unwalkable: true}
	cloth    = &surface{name: "awnings", material: &material{name: "cloth", texture: clothTexture, doubleSided: true}, decoration: true}

	litPanes   = glowing("windows", 0xffb458, 0.9)
	spray      = glowing("spray", 0xa8dcf0, 0.55)
	warmLamp   = glowing("lamps", 0xffcc88, 2)
	greenLamp  = glowing("green-lamps", 0x30ff60, 1.5)
	redLamp    = glowing("red-lamps", 0xff5040, 1.5)
	blueLamp   = glowing("blue-lamps", 0x58a0ff, 1.5)
	violetLamp = glowing("violet-lamps", 0xd070ff, 1.5)
)

func glowing(name string, glow paint.Color, radiance float32) *surface {
	return &surface{name: name, material: &material{name: name, glow: glow, radiance: radiance}, decoration: true}
}

// The palette.
const (
	pavementColor paint.Color = 0xb9ab9c
	cobbleColor   paint.Color = 0xb0a494
	roadColor     paint.Color = 0x7d7c88
	gravelColor   paint.Color = 0xc9ae84
	grassColor    paint.Color = 0x74a04e
	stoneColor    paint.Color = 0xcdb99c
	copingColor   paint.Color = 0xd2c6b0
	ironColor     paint.Color = 0x2c3a40
	woodColor     paint.Color = 0x9a6238
	barkColor     paint.Color = 0x60452f
	copperColor   paint.Color = 0x58a08e
	trimColor     paint.Color = 0xe8dcc8
)

var (
	plasters = []paint.Color{0xf6d08a, 0xf0a888, 0xfae8c8, 0xa8ccd8, 0xb8d4a8, 0xe89478, 0xe8b8c0, 0xf8dca8, 0xb8b8e0}
	roofs    = []paint.Color{0xc05c3c, 0xa84c38, 0xcc7448, 0x5c6880, 0x88503c}
	foliage  = []paint.Color{0x5c9440, 0x74a444, 0x488448, 0x8cac44, 0xd89838}
	blossom  = []paint.Color{0xe85068, 0xf8c848, 0xf8f0e0, 0xc878d8, 0xf08848}
)
