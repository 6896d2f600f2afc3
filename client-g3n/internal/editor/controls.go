package editor

import (
	"math"

	"github.com/throng-crowd/throng/client-g3n/internal/addon"
	"github.com/throng-crowd/throng/client-g3n/internal/hud"
	"github.com/throng-crowd/throng/client-g3n/internal/input"
	"github.com/throng-crowd/throng/client-g3n/internal/view"
	"github.com/throng-crowd/throng/internal/geom"
)

func (e *Editor) key(ctx *addon.Context, event input.Event) (used bool) {
	switch mode, _, _ := e.Key(); {
	case event.Pressed(mode):
		e.entry, e.placing = nil, false
		return false
	case event.Pressed('S') && event.Control:
		if e.entry == nil || e.entry.field == nil || e.commit() {
			e.save()
		}
		return true
	case e.entry != nil:
		e.write(event)
		return true
	case event.Kind != input.KeyDown || event.Control:
		return false
	}
	return e.press(ctx, event.Key)
}

func (e *Editor) press(ctx *addon.Context, key input.Key) (used bool) {
	switch key {
	case '1', '2', '3', '4', '5', '6':
		e.layers.toggle(layer(key - '1'))
	case 'O':
		ctx.Rig.Pose = overview(ctx.Camera, e.withAreas(e.survey.bounds))
	case 'G':
		e.togglePlacing()
	case 'R':
		e.rebake()
	case input.Tab:
		e.bare = !e.bare
	case input.Escape:
		e.escape()
		return false // it closes the help too
	default:
		return false
	}
	return true
}

// escape backs out of one thing.
func (e *Editor) escape() {
	switch {
	case e.placing:
		e.placing = false
	case e.chosen != nil:
		e.chosen = nil
	case e.bench != nil:
		e.bench.cancel()
	}
}

func (e *Editor) click(ctx *addon.Context) (used bool) {
	target := e.panels.under()
	if e.entry != nil && e.entry.field != nil && !e.commit() {
		return true
	}
	folder := e.entry // only Save takes it up
	switch at := e.panels.mouse; {
	case target != nil:
		target()
	case e.placing:
		e.placeStart(ctx.Camera, at)
	default:
		e.chosen = e.pick(ctx.Camera, at)
	}
	if e.entry == folder {
		e.entry = nil
	}
	return true
}

// wheel scrolls the settings, or moves the camera a share of the way to what the mouse is on.
func (e *Editor) wheel(ctx *addon.Context, notches float32) {
	if e.panels.under() != nil {
		e.scroll -= int(math.Round(float64(2 * notches)))
		return
	}
	const share, least = 0.15, 0.5
	ray := ctx.Camera.Ray(e.panels.mouse.X, e.panels.mouse.Y)
	distance := e.level.Cast(ctx.Rig.Eye, ray, ctx.Rig.Eye.Dist(e.survey.bounds.Centre())+e.survey.bounds.Size().Len()/2)
	ctx.Rig.Eye = ctx.Rig.Eye.Add(ray.Scale(min(max(notches, -3), 3) * max(share*distance, least)))
}

// overview looks down on a box from where it just fits between the panels, with north up.
func overview(camera view.Camera, box geom.Box) view.Pose {
	across, up := camera.Slopes()
	across *= max(1-2*(settingsWidth+hud.Margin)/camera.Width, 0.4)
	size := box.Size()
	height := 1.05 * max(size.X/2/across, size.Z/2/up, 5)
	eye := box.Centre().Flat().At(box.Max.Y + height)
	return view.Towards(eye, eye.Add(geom.Vec3{Y: -1, Z: -0.02}))
}
