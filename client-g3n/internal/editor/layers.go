package editor

import (
	"github.com/throng-crowd/throng/client-g3n/internal/addon"
)

// layer is something that can be shown or hidden. Its key is its number, from 1.
type layer int

const (
	navmeshLayer layer = iota
	pointLayer
	rejectionLayer
	probeLayer
	areaLayer
	throughWalls
	layerCount
)

// layers is what is shown.
type layers struct {
	on     [layerCount]bool
	hidden [kinds]bool // of the rejections

	partial bool // the last frame left out what was farthest
}

var usualLayers = layers{on: [layerCount]bool{navmeshLayer: true, pointLayer: true, rejectionLayer: true}}

func (l *layers) toggle(which layer) { l.on[which] = !l.on[which] }

func (l *layers) shows(k kind) bool {
	switch k {
	case kept:
		return l.on[pointLayer]
	case probe:
		return l.on[probeLayer]
	}
	return l.on[rejectionLayer] && !l.hidden[k]
}

// drawLevel draws all that stands in the level.
func (e *Editor) drawLevel(ctx *addon.Context) {
	l, s, whole := &e.layers, e.survey, true
	if l.on[navmeshLayer] {
		whole = s.floor.draw(ctx.Camera, ctx.Sketch)
	}
	if l.on[probeLayer] {
		whole = s.drawProbes(ctx.Camera, &ctx.Sketch.Marks) && whole
	}
	l.partial = !s.drawPoints(ctx.Camera, l, &ctx.Sketch.Marks) || !whole
	if l.on[areaLayer] {
		e.drawAreas(ctx)
	}
	e.drawStart(ctx)
	e.ringChosen(ctx)
}
