package editor

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/client-g3n/internal/addon"
	"github.com/throng-crowd/throng/client-g3n/internal/canvas"
	"github.com/throng-crowd/throng/client-g3n/internal/hud"
	"github.com/throng-crowd/throng/client-g3n/internal/view"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/spawnpoint"
)

// pick returns the spot that is shown nearest to a point of the screen, or nil.
func (e *Editor) pick(camera view.Camera, mouse canvas.Point) *spot {
	const slack = 8 // points beyond a mark's edge
	type candidate struct {
		spot
		miss, depth float32
	}
	var near []candidate
	l := e.survey.lens(camera)
	for _, c := range inView(slices.Concat(e.survey.points, e.survey.probes), camera) {
		for _, p := range c.items {
			if depth, seen := l.depth(p.at); seen && e.layers.shows(p.kind) {
				at, radius := l.mark(camera, p, depth)
				if miss := float32(math.Hypot(float64(at.X-mouse.X), float64(at.Y-mouse.Y))) - radius; miss < slack {
					near = append(near, candidate{p, max(miss, 0), depth})
				}
			}
		}
	}
	slices.SortFunc(near, func(a, b candidate) int { return cmp.Or(cmp.Compare(a.miss, b.miss), cmp.Compare(a.depth, b.depth)) })
	for _, c := range near {
		if e.layers.through(c.kind, c.depth) || e.inSight(camera.Eye, c.at) {
			return &c.spot
		}
	}
	return nil
}

// mark returns the disc that a spot covers on the screen.
func (l *lens) mark(camera view.Camera, p spot, depth float32) (centre canvas.Point, radius float32) {
	centre.X, centre.Y, _ = camera.Project(p.at)
	if p.kind == probe {
		return centre, probeRadius * l.focal / depth
	}
	radius = l.pointSize(depth)
	centre.Y -= radius
	return centre, radius
}

// inSight allows for a mark being drawn a little before its spot.
func (e *Editor) inSight(eye, at geom.Vec3) bool {
	way := at.Add(geom.Vec3{Y: pointRadius}).Sub(eye)
	clear := 0.99*way.Len() - 0.25
	return clear <= 0 || e.level.Cast(eye, way.Unit(), clear) >= clear
}

func (e *Editor) ringChosen(ctx *addon.Context) {
	l := e.survey.lens(ctx.Camera)
	if e.chosen == nil {
		return
	}
	depth, seen := l.depth(e.chosen.at)
	if !seen {
		return
	}
	centre, radius := l.mark(ctx.Camera, *e.chosen, depth)
	ring := regular(20, float64(radius)+7, 0)
	for i, p := range ring {
		q := ring[(i+1)%len(ring)]
		ctx.Canvas.Line(canvas.Point{X: centre.X + p.X, Y: centre.Y + p.Y}, canvas.Point{X: centre.X + q.X, Y: centre.Y + q.Y}, 2.5, hud.Gold)
	}
}

// explain says what a spot is, and why.
func (s *survey) explain(p spot) (title, text string) {
	at := s.World(p.at)
	place := fmt.Sprintf("At [%g, %g, %g]", at[0], at[1], at[2])
	switch p.kind {
	case kept:
		title, text = "Spawn point", fmt.Sprintf("On the %g m grid", s.Points.Spacing)
		if int(p.index) >= len(s.Points.Points)-s.Points.Filled {
			text = "Fills a gap in the grid"
		}
		return title, fmt.Sprintf("%s. It stands for %.1f m² of ground.\n%s", text, s.Points.Points[p.index].Ground, place)
	case probe:
		up := s.Light.Probes[p.index].SH.Irradiance(r3.Vec{Y: 1})
		return "Light probe", fmt.Sprintf("Irradiance from above, in red, green and blue: %.3g, %.3g, %.3g.\n%s", up.R, up.G, up.B, place)
	}
	why := spawnpoint.Explain(p.kind.reason())
	return "Rejected: " + p.kind.String(), strings.ToUpper(why[:1]) + why[1:] + ".\n" + place
}

// String names a rejection's reason.
func (k kind) String() string { return strings.ReplaceAll(k.reason().String(), "_", " ") }
