package game

import (
	"github.com/throng-crowd/throng/client-g3n/internal/addon"
	"github.com/throng-crowd/throng/client-g3n/internal/hud"
	"github.com/throng-crowd/throng/client-g3n/internal/view"
)

// overlay draws all that is not the level or the people.
func (g *Game) overlay(dt float32) {
	f, c := &g.frame, &g.controls
	f.Stage.Halos(f.Camera, g.state.Level.Cast, &f.Sketch.Marks)
	hud.Bubbles(f.Canvas, g.speech.bubbles(&g.crowd, f.Camera, g.state.Level.Cast))
	context := g.context()
	for _, o := range g.options.Observers {
		o.Frame(context)
	}
	switch {
	case c.mode != nil:
		c.mode.Frame(context)
	case c.hud:
		g.drawHUD(dt)
	}
	hud.Credit(f.Canvas, g.state.Level.Scene.Credit)
	if c.help {
		hud.Help(f.Canvas, g.helpRows())
	}
}

func (g *Game) context() *addon.Context {
	return &addon.Context{
		Level: g.state.Level, Camera: g.frame.Camera, Rig: &g.rig, Crowd: &g.crowd,
		Footfalls: g.crowd.Footfalls, Sketch: &g.frame.Sketch, Canvas: g.frame.Canvas,
	}
}

func (g *Game) drawHUD(dt float32) {
	f, c := &g.frame, &g.controls
	g.drawFeelings()
	g.ground.Name(f.Camera, f.Canvas)
	if c.inspect {
		g.inspect(dt)
	} else {
		g.inspector = inspector{}
	}
	hud.Crosshair(f.Canvas, g.inspector.hovered != 0)
	above := g.figures().Draw(f.Canvas)
	above = hud.Keys(f.Canvas, above, "Signals", g.signalRows())
	above = hud.Keys(f.Canvas, above, "Obstacle", g.worksRows())
	hud.Legend(f.Canvas, above, g.legend())
	if c.minimap {
		hud.Map{Plan: g.state.Level.Plan, Camera: f.Camera, People: g.crowd.People(), Chosen: g.inspector.id, Under: g.chart, Color: g.moodColor}.Draw(f.Canvas)
	}
	hint := "H  help"
	if g.feelings.Any() {
		hint = "L  moods and links   ·   " + hint
	}
	if g.rig.Mode == view.Free {
		hint = "Free camera   ·   " + hint
	}
	if !g.Captured() && !g.works.aiming {
		hint = "Click to look round   ·   " + hint
	}
	hud.Hint(f.Canvas, hint)
}
