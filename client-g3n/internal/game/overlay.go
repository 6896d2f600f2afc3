package game

import (
	"github.com/throng-crowd/throng/client-g3n/internal/addon"
	"github.com/throng-crowd/throng/client-g3n/internal/hud"
	"github.com/throng-crowd/throng/client-g3n/internal/view"
	"github.com/throng-crowd/throng/protocol/client"
)

// overlay draws all that is not the level or the people.
func (g *Game) overlay(dt float32) {
	f, c := &g.frame, &g.controls
	f.Stage.Halos(f.Camera, &f.Sketch.Marks)
	hud.Bubbles(f.Canvas, g.speech.bubbles(&g.crowd, f.Camera, g.state.Level.Cast))
	context := g.context(dt)
	for _, o := range g.options.Observers {
		o.Frame(context)
	}
	switch {
	case c.mode != nil:
		c.mode.Frame(context)
	case c.hud:
		g.drawHUD(dt)
	}
	if c.help {
		hud.Help(f.Canvas, g.helpRows())
	}
}

func (g *Game) context(dt float32) *addon.Context {
	return &addon.Context{
		Seconds: dt, Level: g.state.Level, Camera: g.frame.Camera, Rig: &g.rig, Crowd: &g.crowd, Player: g.crowd.Find(g.body.id),
		Footfalls: g.crowd.Footfalls, Sketch: &g.frame.Sketch, Canvas: g.frame.Canvas, Say: g.Say,
	}
}

func (g *Game) drawHUD(dt float32) {
	f, c := &g.frame, &g.controls
	if c.inspect {
		g.inspect(dt)
	} else {
		g.inspector = inspector{}
	}
	hud.Crosshair(f.Canvas, g.inspector.hovered != 0)
	g.figures().Draw(f.Canvas)
	if c.minimap {
		hud.Map{Plan: g.state.Level.Plan, Camera: f.Camera, People: g.crowd.People(), Chosen: g.inspector.id}.Draw(f.Canvas)
	}
	hint := "H  help"
	if g.rig.Mode == view.Free {
		hint = "Free camera   ·   " + hint
	}
	if !g.Captured() {
		hint = "Click to look round   ·   " + hint
	}
	hud.Hint(f.Canvas, hint)
}

func (g *Game) figures() hud.Figures {
	f := hud.Figures{
		World: g.news.world.Name, Status: g.news.status, Pace: g.news.pace,
		FPS: g.meter.fps, Ping: g.state.Conn.Stats().Ping, BytesIn: g.meter.bytes, Drawn: g.frame.People.People,
	}
	for _, p := range g.crowd.People() {
		if !p.Player {
			f.Near++
		}
	}
	return f
}

// banners returns the troubles that stand. They show even when the HUD does not.
func (g *Game) banners(dt float32) (banners []hud.Banner) {
	if err := g.state.Lost; err != nil {
		banners = append(banners, hud.Banner{Title: "Connection lost. Reconnecting…", Text: err.Error(), Color: hud.Alarm})
	}
	if err := g.state.Stale; err != nil {
		banners = append(banners, hud.Banner{Title: "The world has changed, and cannot be shown as it is now", Text: err.Error(), Color: hud.Alarm})
	}
	for _, n := range g.news.notices {
		b := hud.Banner{Title: "The server warns", Text: n.Text, Color: hud.Notice}
		switch {
		case n.Level == "info":
			b = hud.Banner{Title: "The server is busy: " + n.Text, Color: hud.Glass}
		case n.Level == "error" && n.Topic == "reload":
			b.Title, b.Color = "That edit has a mistake. The last good world is still running.", hud.Alarm
		case n.Level == "error":
			b.Title, b.Color = "The server reports an error", hud.Alarm
		}
		banners = append(banners, b)
	}
	if g.toast.left -= dt; g.toast.left > 0 {
		banners = append(banners, hud.Banner{Title: g.toast.text, Color: hud.Glass})
	}
	return banners
}

// toast is a line that goes away by itself.
type toast struct {
	text string
	left float32 // seconds
}

// Say shows a line for a few seconds.
func (g *Game) Say(text string) { g.toast = toast{text, 2 + 0.04*float32(len(text))} }

// meter averages over each half second, so that the figures can be read.
type meter struct {
	fps, bytes float64 // a second

	seconds  float64
	frames   int
	received int64
}

func (m *meter) note(dt float32, stats client.Stats) {
	if m.seconds, m.frames = m.seconds+float64(dt), m.frames+1; m.seconds >= 0.5 {
		*m = meter{fps: float64(m.frames) / m.seconds, bytes: float64(max(stats.Received-m.received, 0)) / m.seconds, received: stats.Received}
	}
}
