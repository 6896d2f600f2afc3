package game

import (
	"context"
	"fmt"
	"time"

	"github.com/throng-crowd/throng/client-g3n/internal/canvas"
	"github.com/throng-crowd/throng/client-g3n/internal/hud"
	"github.com/throng-crowd/throng/client-g3n/internal/people"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/protocol"
	"github.com/throng-crowd/throng/protocol/client"
)

const (
	inspectRange = 40   // metres
	dwell        = 0.15 // seconds on someone before they are chosen, so that passers-by are not
	linger       = 2.0  // seconds for which they stay chosen
	askEvery     = 0.25 // seconds
	askPatience  = 2 * time.Second
)

// inspector follows the NPC that the player looks at, and asks the server about them.
type inspector struct {
	id, hovered uint32
	pinned      bool
	hoveredFor  float32 // seconds
	awayFor     float32 // seconds since the chosen one was looked at
	askIn       float32 // seconds

	answer  *protocol.Answer      // about id; may be nil
	pending chan *protocol.Answer // nil unless a question is out
}

func (i *inspector) togglePin() {
	if i.hovered != 0 && i.hovered != i.id {
		i.choose(i.hovered)
		i.pinned = false
	}
	i.pinned = !i.pinned && i.id != 0
}

func (i *inspector) choose(id uint32) { i.id, i.answer, i.askIn, i.awayFor = id, nil, 0, 0 }

func (i *inspector) look(at uint32, dt float32) {
	if at != i.hovered {
		i.hovered, i.hoveredFor = at, 0
	}
	i.hoveredFor, i.awayFor = i.hoveredFor+dt, i.awayFor+dt
	switch {
	case i.pinned || at == i.id:
		i.awayFor = 0
	case at != 0 && i.hoveredFor >= dwell:
		i.choose(at)
	case i.awayFor > linger:
		i.choose(0)
	}
}

// ask collects the last answer, and sends the next question when it is due.
func (i *inspector) ask(conn *client.Conn, dt float32) {
	select {
	case answer := <-i.pending:
		if i.pending = nil; answer != nil && answer.ID == i.id && answer.Found {
			i.answer = answer
		}
	default:
	}
	if i.askIn -= dt; i.askIn > 0 || i.pending != nil {
		return
	}
	id, pending := i.id, make(chan *protocol.Answer, 1)
	i.askIn, i.pending = askEvery, pending
	go func() {
		ctx, cancel := context.WithTimeout(context.Background(), askPatience)
		defer cancel()
		answer, _ := conn.Inspect(ctx, id) // with no answer the card keeps the last, and a lost connection has its banner
		pending <- answer
	}()
}

func (g *Game) inspect(dt float32) {
	i, camera := &g.inspector, g.frame.Camera
	var at uint32
	if p := g.crowd.Pick(camera.Eye, camera.Forward(), g.state.Level.Cast(camera.Eye, camera.Forward(), inspectRange)); p != nil && !p.Player {
		at = p.ID
	}
	i.look(at, dt)
	chosen := g.crowd.Find(i.id)
	if chosen == nil {
		i.choose(0)
		i.pinned = false
		return
	}
	i.ask(g.state.Conn, dt)
	g.frame.Sketch.Ring(chosen.Feet.Add(geom.Vec3{Y: 0.04}), 0.42, 0.05, hud.Gold)
	rows := []hud.Row{{Label: "State", Value: chosen.State}}
	rows = append(rows, g.feelingRows(chosen)...)
	if a := i.answer; a != nil {
		rows = append(rows, hud.Row{Label: "Action", Value: a.Action + describeResult(a.Result)})
		if a.Going {
			rows = append(rows,
				hud.Row{Label: "Goal", Value: fmt.Sprintf("%.1f, %.1f, %.1f", a.Goal.X, a.Goal.Y, a.Goal.Z)},
				hud.Row{Label: "Path", Value: fmt.Sprintf("%.0f m to go", g.drawPath(chosen, a))})
		}
	}
	hud.Table(g.frame.Canvas, fmt.Sprintf("%s  #%d", chosen.Config.Name, chosen.ID), rows, 190, func(width, height float32) canvas.Point {
		return canvas.Point{X: camera.Width - hud.Margin - width, Y: camera.Height - hud.Margin - height}
	})
}

func describeResult(result string) string {
	if result == "" {
		return ""
	}
	return ": " + result
}

// drawPath lays someone's way on the ground, and returns its length in metres.
func (g *Game) drawPath(p *people.Person, a *protocol.Answer) (length float32) {
	const piece, mostPieces = 0.6, 400 // metres: it follows stairs and slopes
	mesh, marks, lift := g.state.Level.Baked.Mesh, &g.frame.Sketch.Marks, geom.Vec3{Y: 0.06}
	from, pieces := p.Feet, 0
	for _, corner := range a.Path {
		to := geom.Local(corner, g.state.Level.World.Origin)
		leg := to.Flat().Dist(from.Flat())
		at, onMesh := mesh.Nearest(from, navmesh.Reach{Across: 1, Vertical: 1})
		for n, steps := 1, int(leg/piece)+1; onMesh && n <= steps && pieces < mostPieces; n, pieces = n+1, pieces+1 {
			next := mesh.MoveAlong(at, from.Lerp(to, float32(n)/float32(steps)).Flat())
			start, end := at.Pos.Add(lift), at.Pos.Lerp(next.Pos, 0.65).Add(lift)
			marks.Ribbon(start, end, 0.09, hud.Gold)
			marks.Line(start, end, hud.Gold) // from afar a ribbon is seen edge-on
			at = next
		}
		from, length = to, length+leg
	}
	marks.Ring(geom.Local(a.Goal, g.state.Level.World.Origin).Add(lift), 0.3, 0.12, hud.Gold)
	return length
}
