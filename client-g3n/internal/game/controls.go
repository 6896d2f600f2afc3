package game

import (
	"github.com/throng-crowd/throng/client-g3n/internal/addon"
	"github.com/throng-crowd/throng/client-g3n/internal/input"
	"github.com/throng-crowd/throng/client-g3n/internal/view"
)

// controls are what the user has switched on.
type controls struct {
	keys                        input.Keys
	captured, dragging          bool // the mouse looks round: by a click, or while its secondary button is down
	hud, help, minimap, inspect bool
	feelings                    bool // moods and links are shown
	mode                        addon.Mode
	grounded                    view.Mode // what the free camera goes back to
	wasFree                     bool      // before the mode
}

// Captured reports whether the mouse should be hidden and kept in the window.
func (g *Game) Captured() bool { return g.placed && (g.controls.captured || g.controls.dragging) }

func (g *Game) handle(e input.Event) {
	c := &g.controls
	used := c.mode != nil && c.mode.Handle(g.context(), e)
	if used && e.Kind != input.KeyUp && e.Kind != input.ButtonUp {
		return
	}
	c.keys.Note(e)
	switch {
	case g.handleWorks(e):
	case e.Kind == input.KeyDown:
		g.press(e.Key)
	case e.Kind == input.Moved && g.Captured():
		g.rig.Look(e.DX*g.options.Mouse, -e.DY*g.options.Mouse)
	case e.Button == input.Secondary:
		c.dragging = e.Kind == input.ButtonDown
	case e.Kind == input.ButtonDown && c.captured:
		g.inspector.togglePin()
	case e.Kind == input.ButtonDown:
		c.captured = c.mode == nil
	}
}

func (g *Game) press(key input.Key) {
	c := &g.controls
	switch key {
	case input.Escape:
		c.captured, c.help, g.works.aiming = false, false, false
	case 'H', input.F1:
		c.help = !c.help
	case input.Tab:
		c.hud = !c.hud
	case 'M':
		c.minimap = !c.minimap
	case 'I':
		c.inspect = !c.inspect
	case 'L':
		c.feelings = !c.feelings
	case 'O':
		g.toggleWorks()
	case '1', '2', '3', '4', '5', '6', '7', '8', '9':
		g.signal(int(key - '1'))
	case 'V':
		g.switchView()
	case 'F':
		g.fly(g.rig.Mode != view.Free)
	case 'P', '-', '=', '0':
		g.changePace(key)
	}
	for _, mode := range g.options.Modes {
		if its, _, _ := mode.Key(); key == its {
			g.switchMode(mode)
		}
	}
}

func (g *Game) switchView() {
	switch {
	case g.rig.Mode == view.FirstPerson:
		g.rig.Mode = view.ThirdPerson
	case g.rig.Mode == view.ThirdPerson:
		g.rig.Mode = view.FirstPerson
	default:
		g.fly(false)
	}
}

func (g *Game) fly(on bool) {
	switch free := g.rig.Mode == view.Free; {
	case on && !free:
		g.controls.grounded, g.rig.Mode = g.rig.Mode, view.Free
	case !on && free && !g.options.Spectate && g.controls.mode == nil:
		g.rig.Mode, g.rig.Heading, g.rig.Pitch = g.controls.grounded, g.body.heading, 0
	}
}

func (g *Game) switchMode(mode addon.Mode) {
	c := &g.controls
	if c.mode == mode {
		c.mode = nil
		g.fly(c.wasFree)
		return
	}
	if c.mode == nil {
		c.wasFree = g.rig.Mode == view.Free
	}
	c.mode, c.captured, g.works.aiming = mode, false, false
	g.fly(true)
}

func (g *Game) changePace(key input.Key) {
	pacer := g.options.Pacer
	if pacer == nil {
		g.Say("Only the client that started the server can pause it or change its speed.")
		return
	}
	pace := pacer.Pace()
	if key == 'P' {
		pacer.SetPaused(!pace.Paused)
		return
	}
	speed := map[input.Key]float64{'-': pace.Speed / 2, '=': pace.Speed * 2, '0': 1}[key]
	if pacer.SetSpeed(speed) != nil {
		g.Say("The speed is at its limit.")
	}
}
