package signs

import (
	"cmp"
	"fmt"
	"image/color"
	"slices"

	"github.com/throng-crowd/throng/client-g3n/internal/canvas"
	"github.com/throng-crowd/throng/client-g3n/internal/hud"
	"github.com/throng-crowd/throng/client-g3n/internal/sketch"
	"github.com/throng-crowd/throng/client-g3n/internal/view"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/protocol"
)

const (
	signHeight  = 3   // metres, over the heads of those inside
	pointRadius = 1.5 // metres, of the ring round a refuge that has no area
	mostSigns   = 4
)

var refugeColor = color.NRGBA{30, 190, 100, 255}

type refuge struct {
	name    string
	middle  geom.Vec3
	rings   [][]geom.Vec2
	outline [][]geom.Vec3 // the same, on the floor
}

func refugesOf(world *protocol.World, mesh *navmesh.Mesh) (refuges []refuge) {
	for _, p := range world.Places {
		if p.Kind != "refuge" {
			continue
		}
		r := refuge{name: p.Name, middle: geom.Local(p.At, world.Origin), rings: Rings(p.Area, world.Origin)}
		if r.rings == nil {
			const corners = 12
			r.rings = append(r.rings, geom.Circle(r.middle.Flat(), pointRadius, corners))
		}
		for _, ring := range r.rings {
			r.outline = append(r.outline, Drape(ring, r.middle.Y, mesh))
		}
		refuges = append(refuges, r)
	}
	return refuges
}

func (r *refuge) paint(m *sketch.Marks) {
	for _, line := range r.outline {
		Fence(line, refugeColor, m)
	}
}

func (r *refuge) chart(c hud.Chart) {
	for _, ring := range r.rings {
		for i, from := range ring {
			c.Line(from, ring[(i+1)%len(ring)], 2, refugeColor)
		}
	}
}

// Name puts a sign over each of the nearest refuges. It shows through walls, since its use is to say which way to go.
func (g *Ground) Name(camera view.Camera, c *canvas.Canvas) {
	distance := func(r refuge) float32 { return r.middle.Dist(camera.Eye) }
	slices.SortStableFunc(g.refuges, func(a, b refuge) int { return cmp.Compare(distance(a), distance(b)) })
	var signs []hud.Sign
	for _, r := range g.refuges[:min(len(g.refuges), mostSigns)] {
		if x, y, ahead := camera.Project(r.middle.Add(geom.Vec3{Y: signHeight})); ahead {
			signs = append(signs, hud.Sign{Text: fmt.Sprintf("%s  %.0f m", r.name, distance(r)), At: canvas.Point{X: x, Y: y}})
		}
	}
	hud.Signs(c, signs, color.NRGBA{16, 120, 62, 225})
}
