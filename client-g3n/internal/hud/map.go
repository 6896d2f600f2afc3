package hud

import (
	"image/color"

	"github.com/throng-crowd/throng/client-g3n/internal/canvas"
	"github.com/throng-crowd/throng/client-g3n/internal/minimap"
	"github.com/throng-crowd/throng/client-g3n/internal/people"
	"github.com/throng-crowd/throng/client-g3n/internal/view"
	"github.com/throng-crowd/throng/internal/geom"
)

const (
	mapSide   = 180 // points
	mapFrame  = 5   // points
	mapMetres = 110 // across, at most
	mostDots  = 600 // NPCs; more would hide the plan
)

// Map is the minimap: north up, with the camera in the middle.
type Map struct {
	Plan   *minimap.Plan
	Camera view.Camera
	People []*people.Person
	Chosen uint32 // someone to pick out

	Under func(Chart)                              // paints between the plan and the people
	Color func(*people.Person) (color.NRGBA, bool) // of an NPC who is not to be gold
}

// Draw paints the map in the top right corner.
func (m Map) Draw(c *canvas.Canvas) {
	side := min(mapSide, c.Width/3)
	area := canvas.Rect{X: c.Width - Margin - mapFrame - side, Y: Margin + mapFrame, W: side, H: side}
	c.Panel(canvas.Rect{X: area.X - mapFrame, Y: area.Y - mapFrame, W: side + 2*mapFrame, H: side + 2*mapFrame}, Corner, Glass)
	metres := min(mapMetres, 1.3*m.Plan.Across)
	centre, span := m.Plan.Pixel(m.Camera.Eye.Flat()), metres*m.Plan.Scale
	c.Picture(m.Plan.Picture, area, canvas.Rect{X: centre.X - span/2, Y: centre.Z - span/2, W: span, H: span})

	chart := Chart{c, area, m.Camera.Eye.Flat(), side / metres}
	m.Under(chart)
	place := func(offset geom.Vec2) canvas.Point { return chart.place(chart.Middle.Add(offset)) }
	ahead := geom.Facing(m.Camera.Heading)
	across, _ := m.Camera.Slopes()
	edge := func(to float32) canvas.Point {
		return place(ahead.Add(ahead.Perp().Scale(to)).Unit().Scale(0.3 * metres))
	}
	c.Triangle(place(geom.Vec2{}), edge(-across), edge(0), faded(Paper, 0.14))
	c.Triangle(place(geom.Vec2{}), edge(0), edge(across), faded(Paper, 0.14))

	every := uint32(len(m.People)/mostDots + 1)
	for _, p := range m.People {
		switch at := place(p.Feet.Sub(m.Camera.Eye).Flat()); {
		case !area.Holds(at.X, at.Y):
		case p.ID == m.Chosen:
			c.Dot(at, 3.5, Paper)
		case p.Player:
			c.Dot(at, 3, Teal)
		case p.ID%every == 0:
			tint, own := m.Color(p)
			if !own {
				tint = Gold
			}
			c.Dot(at, 1.6, tint)
		}
	}
	tip := ahead.Scale(0.045 * metres)
	tail, wing := tip.Scale(-0.5), tip.Perp().Scale(0.6)
	c.Triangle(place(tip), place(tail.Add(wing)), place(tail.Sub(wing)), Teal)
	c.Text(area.X+side/2-4, area.Y, "N", canvas.Style{Face: canvas.Bold, Size: 11, Color: Paper})
}
