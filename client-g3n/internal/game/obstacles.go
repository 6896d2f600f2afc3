package game

import (
	"fmt"
	"slices"

	"github.com/paulmach/orb"

	"github.com/throng-crowd/throng/client-g3n/internal/canvas"
	"github.com/throng-crowd/throng/client-g3n/internal/hud"
	"github.com/throng-crowd/throng/client-g3n/internal/input"
	"github.com/throng-crowd/throng/protocol"
	"github.com/throng-crowd/throng/server"
)

const (
	worksRange = 1000 // metres
	headroom   = 1.2  // metres above and below its floor that an obstacle covers, which spares the next storey
)

// obstacleSides are in metres.
var obstacleSides = [...]float32{1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64}

const firstSide = 4

// works places and lifts obstacles, as a host of the client's own server.
type works struct {
	aiming  bool
	side    int           // an index into obstacleSides
	pointer *canvas.Point // where the mouse was last seen free
	host    *server.Host  // nil until it is first wanted; it ends with the server
	named   int
	placed  []obstacle // that stand, or are about to
	pending []job
}

// obstacle is a square of one floor, in the level's own coordinates.
type obstacle struct {
	name    string
	area    orb.Polygon
	heights [2]float64
}

// job is a command that awaits its result.
type job struct {
	n       uint32
	lifting bool
	obstacle
}

func (g *Game) toggleWorks() {
	w := &g.works
	switch {
	case g.controls.mode != nil:
		return
	case g.options.Host == nil:
		g.Say("Only the client that started the server can place obstacles.")
		return
	case w.host == nil:
		var err error
		if w.host, err = g.options.Host(server.HostOptions{}); err != nil {
			g.refused("Obstacles cannot be placed", err.Error())
			return
		}
		w.side = firstSide
	}
	w.aiming = !w.aiming
}

// handleWorks reports whether it has used an event up.
func (g *Game) handleWorks(e input.Event) bool {
	w, clicked := &g.works, e.Kind == input.ButtonDown && e.Button == input.Primary
	if (e.Kind == input.Moved || clicked) && !g.Captured() {
		w.pointer = &canvas.Point{X: e.X, Y: e.Y}
	}
	switch {
	case !w.aiming:
		return false
	case e.Pressed(']') || e.Kind == input.Scrolled && e.DY > 0:
		w.side = min(w.side+1, len(obstacleSides)-1)
	case e.Pressed('[') || e.Kind == input.Scrolled && e.DY < 0:
		w.side = max(w.side-1, 0)
	case clicked || e.Pressed(input.Enter):
		g.placeOrLift(g.controls.keys.Held(input.LeftShift, input.RightShift))
	default:
		return false
	}
	return true
}

func (g *Game) placeOrLift(known bool) {
	w := &g.works
	floor, ok := g.aimedAt()
	if !ok {
		g.Say("Aim at ground that people can walk on.")
		return
	}
	if i := g.obstacleAt(floor.Pos); i >= 0 {
		o := w.placed[i]
		w.placed = slices.Delete(w.placed, i, i+1)
		w.pending = append(w.pending, job{w.host.Send(protocol.Command{Do: protocol.DoOpen, Name: o.name}), true, o})
		return
	}
	o := g.obstacleOn(floor)
	for o.name == "" || slices.ContainsFunc(g.news.world.Places, func(p protocol.Place) bool { return p.Name == o.name }) {
		w.named++
		o.name = fmt.Sprint("obstacle ", w.named)
	}
	command := protocol.Command{Do: protocol.DoClose, Name: o.name, Area: o.area, Heights: &o.heights, Hidden: !known}
	w.placed, w.pending = append(w.placed, o), append(w.pending, job{w.host.Send(command), false, o})
}

// work takes the server's results, and outlines what is on its way and what a click would do.
func (g *Game) work() {
	w := &g.works
	if len(w.pending) > 0 {
		for _, result := range w.host.Results() {
			g.finish(result)
		}
	}
	for _, j := range w.pending {
		g.outline(j.obstacle, hud.Faint)
	}
	if !w.aiming {
		return
	}
	if floor, ok := g.aimedAt(); ok {
		if i := g.obstacleAt(floor.Pos); i >= 0 {
			g.outline(w.placed[i], hud.Teal)
		} else {
			g.outline(g.obstacleOn(floor), hud.Gold)
		}
	}
}

func (g *Game) finish(result *protocol.Result) {
	w := &g.works
	i := slices.IndexFunc(w.pending, func(j job) bool { return j.n == result.N })
	if i < 0 {
		return
	}
	j := w.pending[i]
	w.pending = slices.Delete(w.pending, i, i+1)
	switch refused := result.Refused != ""; {
	case refused && j.lifting:
		if result.Refused != protocol.RefusedNotFound {
			w.placed = append(w.placed, j.obstacle)
		}
		g.refused("The obstacle was not lifted", result.Text)
	case refused:
		w.placed = slices.DeleteFunc(w.placed, func(o obstacle) bool { return o.name == j.name })
		g.refused("The obstacle was not placed", result.Text)
	case j.lifting:
		g.Say("Lifted " + j.name + ".")
	default:
		g.Say("Placed " + j.name + ".")
	}
}

func (g *Game) worksRows() []hud.Row {
	if !g.works.aiming {
		return nil
	}
	return []hud.Row{
		{Label: "Click, Enter", Value: "Place one, or lift one"},
		{Label: "With Shift", Value: "Everybody knows at once"},
		{Label: "Wheel, [ ]", Value: fmt.Sprintf("%g m across", obstacleSides[g.works.side])},
		{Label: "O", Value: "Done"},
	}
}
