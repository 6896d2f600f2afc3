package signs

import (
	"image/color"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/client-g3n/internal/hud"
	"github.com/throng-crowd/throng/client-g3n/internal/sketch"
	"github.com/throng-crowd/throng/client-g3n/internal/view"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/protocol"
)

// lift keeps a mark clear of the floor, from which the navmesh strays a little.
var lift = geom.Vec3{Y: 0.05}

var closedColor = color.NRGBA{225, 50, 60, 255}

// Ground is the hazards, refuges and closed places of a level. The zero value has none.
type Ground struct {
	world   *protocol.World
	mesh    *navmesh.Mesh
	refuges []refuge
	closed  []protocol.Closure
	told    []protocol.Hazard
	hazards []*hazard

	// Hazards spread from tick to tick, so they are kept apart from what seldom changes.
	placeMarks, hazardMarks *sketch.Marks
}

// Update takes the latest news, which must be of that world, whose navmesh the mesh is. It works only on what has changed.
func (g *Ground) Update(world *protocol.World, mesh *navmesh.Mesh, closed []protocol.Closure, hazards []protocol.Hazard) {
	if world != g.world || mesh != g.mesh {
		*g = Ground{world: world, mesh: mesh, refuges: refugesOf(world, mesh)}
	}
	if g.placeMarks == nil || !same(closed, g.closed) {
		g.closed, g.placeMarks = closed, new(sketch.Marks)
		g.paintClosed()
		for _, r := range g.refuges {
			r.paint(g.placeMarks)
		}
	}
	if g.hazardMarks == nil || !same(hazards, g.told) {
		g.told, g.hazardMarks = hazards, new(sketch.Marks)
		g.followHazards()
	}
}

// same reports whether two slices are one. A replica replaces its lists, and never changes them.
func same[T any](a, b []T) bool { return len(a) == len(b) && (len(a) == 0 || &a[0] == &b[0]) }

func (g *Ground) local(p r3.Vec) geom.Vec3 { return geom.Local(p, g.world.Origin) }

func (g *Ground) paintClosed() {
	const grain = 1.5 // metres
	tint := alpha(closedColor, 0.6)
	for _, c := range g.closed {
		if int64(c.Zone) >= int64(g.mesh.Zones()) {
			continue
		}
		for _, poly := range g.mesh.ZonePolys(int(c.Zone)) {
			g.mesh.Triangles(poly, grain, func(a, b, c geom.Vec3) { g.placeMarks.Triangle(a.Add(lift), b.Add(lift), c.Add(lift), tint) })
		}
	}
}

func (g *Ground) followHazards() {
	before := g.hazards
	g.hazards = nil
	for _, told := range g.told {
		h := new(hazard)
		if i := slices.IndexFunc(before, func(h *hazard) bool { return h.grewInto(told) }); i >= 0 {
			h = before[i]
		}
		h.grow(told, g.mesh, g.world.Origin)
		h.paint(g.hazardMarks)
		g.hazards = append(g.hazards, h)
	}
}

// Draw adds it all to the scene. Flames and smoke move with the world's seconds, and so stand still in a pause.
func (g *Ground) Draw(camera view.Camera, seconds float64, into *sketch.Sketch) {
	for _, m := range [...]*sketch.Marks{g.placeMarks, g.hazardMarks} {
		if m != nil && len(m.Triangles) > 0 {
			into.Kept = append(into.Kept, m)
		}
	}
	drawPlumes(g.hazards, camera, seconds, &into.Marks)
}

// Chart paints it all on the minimap.
func (g *Ground) Chart(c hud.Chart) {
	for _, h := range g.hazards {
		for i := range h.squares {
			c.Square(h.squares[i].centre.Flat(), h.size, h.look.floor)
		}
	}
	for _, r := range g.refuges {
		r.chart(c)
	}
	for _, closure := range g.closed {
		for ends := range slices.Chunk(closure.Barriers, 2) {
			c.Line(g.local(ends[0]).Flat(), g.local(ends[1]).Flat(), 2, closedColor)
		}
	}
}

// Legend appends what the colours on the ground mean. Hazards that look alike share a row.
func (g *Ground) Legend(entries []hud.Entry) []hud.Entry {
	for _, h := range g.hazards {
		if e := (hud.Entry{Shape: hud.Square, Color: h.look.floor, Label: h.word}); !slices.Contains(entries, e) {
			entries = append(entries, e)
		}
	}
	if len(g.refuges) > 0 {
		entries = append(entries, hud.Entry{Shape: hud.Square, Color: refugeColor, Label: "refuge"})
	}
	if len(g.closed) > 0 {
		entries = append(entries, hud.Entry{Shape: hud.Square, Color: closedColor, Label: "closed"})
	}
	return entries
}
