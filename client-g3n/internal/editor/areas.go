package editor

import (
	"image/color"
	"slices"

	"github.com/throng-crowd/throng/client-g3n/internal/addon"
	"github.com/throng-crowd/throng/client-g3n/internal/canvas"
	"github.com/throng-crowd/throng/client-g3n/internal/hud"
	"github.com/throng-crowd/throng/client-g3n/internal/view"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/protocol"
)

// areaUses are the kinds of area, in the legend's order.
var areaUses = []string{"spawn", "despawn", "sight"}

var areaColors = map[string]color.NRGBA{"spawn": hud.Teal, "despawn": {255, 128, 128, 255}, "sight": hud.Paper}

// drawAreas outlines the areas over everything else. A camera that flies takes its player's place
// in them, so they lie round the point below it, level with the start.
func (e *Editor) drawAreas(ctx *addon.Context) {
	var labels []canvas.Rect
	for _, area := range e.level.World.Areas {
		style, c := inked(hud.Body, areaColors[area.Use]), ctx.Canvas
		text, labelled := area.Population+": "+area.Use, false
		corners := cornersOf(area, ctx.Camera.Pose, e.level.Baked.Start.Pos.Y)
		for i := range corners {
			if from, to, ok := onScreen(ctx.Camera, corners[i], corners[(i+1)%len(corners)]); ok {
				c.Line(from, to, 2.5, style.Color)
			}
		}
		for _, corner := range corners {
			x, y, ahead := ctx.Camera.Project(corner)
			at := canvas.Point{X: x, Y: y}
			room := tagRect(c, at, text, style)
			free := canvas.Rect{X: legendWidth + room.W, Y: room.H, W: c.Width - legendWidth - settingsWidth - 2*room.W, H: c.Height - 4*room.H}
			if !labelled && ahead && free.Holds(x, y) && !slices.ContainsFunc(labels, room.Overlaps) {
				tag(c, at, text, style)
				labels, labelled = append(labels, room), true
			}
		}
	}
}

// withAreas widens a box to hold the areas round a camera over its middle, if they are shown.
func (e *Editor) withAreas(box geom.Box) geom.Box {
	if !e.layers.on[areaLayer] {
		return box
	}
	middle := box.Centre()
	for _, area := range e.level.World.Areas {
		for _, p := range area.Outline {
			reach := geom.Vec3{X: geom.Abs(float32(p[0])), Z: geom.Abs(float32(p[1]))}
			box = box.With(middle.Add(reach)).With(middle.Sub(reach))
		}
	}
	return box
}

func cornersOf(area protocol.Area, viewer view.Pose, height float32) []geom.Vec3 {
	ahead := geom.Facing(viewer.Heading)
	corners := make([]geom.Vec3, len(area.Outline))
	for i, p := range area.Outline {
		corners[i] = viewer.Eye.Flat().Add(ahead.Perp().Scale(float32(p[0]))).Add(ahead.Scale(float32(p[1]))).At(height)
	}
	return corners
}

// onScreen projects the part of a line that is ahead of the camera.
func onScreen(camera view.Camera, a, b geom.Vec3) (from, to canvas.Point, ok bool) {
	const nearest = 2 * view.Near
	forward := camera.Forward()
	depthA, depthB := a.Sub(camera.Eye).Dot(forward), b.Sub(camera.Eye).Dot(forward)
	if depthA < depthB {
		a, b, depthA, depthB = b, a, depthB, depthA
	}
	if depthA <= nearest {
		return from, to, false
	}
	if depthB < nearest {
		b = a.Lerp(b, (depthA-nearest)/(depthA-depthB))
	}
	from.X, from.Y, _ = camera.Project(a)
	to.X, to.Y, ok = camera.Project(b)
	return from, to, ok
}
