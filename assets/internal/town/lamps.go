package town

import (
	"fmt"

	"github.com/throng-crowd/throng/assets/internal/paint"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/scene"
)

const (
	lampCandela = 14.0
	lampRange   = 16 // metres; a weaker lamp reaches less far
)

// lampPost draws a street lamp whose arm reaches to the front.
func (p pen) lampPost(glow *surface) {
	p.with(fittings, ironColor).lathe(4, 0.17, 0, 0.075, 0.9, 0.05, 4.3)
	p.moved(0, 4.25, 0).bracket(glow)
}

// wallLamp draws a lamp on the wall behind the pen, which stands on the ground.
func (p pen) wallLamp(glow *surface) { p.moved(0, 3.7, 0).bracket(glow) }

func (p pen) bracket(glow *surface) {
	const reach = 0.85
	iron := p.with(leaves, ironColor)
	iron.rod(vec{}, xyz(0, 0.15, reach), 0.04)
	iron.rod(xyz(0, -0.55, 0), xyz(0, 0.08, reach*0.55), 0.03)
	p.moved(0, 0.15, reach).lantern(glow)
}

// pendant draws a lamp on a chain from a ceiling.
func (p pen) pendant(glow *surface, chain float32) {
	p.with(leaves, ironColor).rod(vec{}, vec{Y: -chain}, 0.02)
	p.moved(0, -chain, 0).lantern(glow)
}

// lantern draws a lamp's head, hanging from the pen's origin. The light is just under the glass, which would shut it in.
func (p pen) lantern(glow *surface) {
	p.with(leaves, ironColor).lathe(4, 0.27, -0.2, 0, 0.02)
	p.with(glow, paint.White).lathe(4, 0, -0.56, 0.16, -0.56, 0.27, -0.2)
	p.moved(0, -0.62, 0).light(glow.material.glow, lampCandela)
}

func (p pen) light(color paint.Color, candela float32) {
	lights := &p.town.scene.Lights
	*lights = append(*lights, scene.Light{
		Name: fmt.Sprintf("lamp-%d", len(*lights)+1), Kind: scene.PointLight, At: p.origin, Direction: vec{Y: -1},
		Color: color.Linear(), Intensity: candela, Range: lampRange * geom.Sqrt(candela/lampCandela),
	})
}
