package game

import (
	"fmt"
	"image/color"

	"github.com/throng-crowd/throng/client-g3n/internal/hud"
	"github.com/throng-crowd/throng/client-g3n/internal/people"
)

// drawGround shows hazards, refuges and closed places. They are part of the world, so they stay when the HUD is put away.
func (g *Game) drawGround() {
	// After a reload the news is ahead of the level, and what was last shown stands until that has been fetched.
	if level := g.state.Level; g.news.world == level.World {
		g.ground.Update(level.World, level.Baked.Mesh, g.news.closed, g.news.hazards)
	}
	g.ground.Draw(g.frame.Camera, g.tick*g.state.Conn.Welcome().TickSeconds, &g.frame.Sketch)
}

func (g *Game) drawFeelings() {
	g.feelings.Update(g.news.world, &g.crowd)
	if g.controls.feelings {
		g.feelings.Draw(&g.crowd, g.frame.Camera, g.sight(), &g.frame.Sketch.Marks)
	}
}

func (g *Game) legend() (entries []hud.Entry) {
	if g.controls.feelings {
		entries = g.feelings.Legend(entries)
	}
	return g.ground.Legend(entries)
}

// feelingRows gives someone's mood and links. The wire names a link at only one of its ends.
func (g *Game) feelingRows(p *people.Person) (rows []hud.Row) {
	const most = 5
	if p.Mood != "" {
		rows = append(rows, hud.Row{Label: "Mood", Value: p.Mood})
	}
	add := func(relation string, id uint32) {
		rows = append(rows, hud.Row{Label: "Link", Value: fmt.Sprintf("%s, #%d", relation, id)})
	}
	if p.Link != 0 {
		add(p.Relation, p.Link)
	}
	for _, other := range g.crowd.People() {
		if other.Link == p.ID && len(rows) < most {
			add(other.Relation, other.ID)
		}
	}
	return rows
}

func (g *Game) chart(c hud.Chart) {
	g.ground.Chart(c)
	if g.controls.feelings {
		g.feelings.Chart(c)
	}
}

func (g *Game) moodColor(p *people.Person) (color.NRGBA, bool) {
	tint, ok := g.feelings.Color(p)
	return tint, ok && g.controls.feelings
}
