package plan

import (
	"math"
	"slices"

	"github.com/paulmach/orb"
	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/geom/overlay"
	"github.com/throng-crowd/throng/internal/scene/sheet"
)

const mostProblems = 20

// piece is a floor or an obstacle on the lattice.
type piece struct {
	*feature
	span
	shape   overlay.Shape
	plane   sheet.Plane
	corners []r3.Vec // relative to the origin
}

// span is a range of heights.
type span struct{ low, high float64 }

// gap returns the height between two spans, which is negative if they overlap.
func (s span) gap(t span) float64 { return max(s.low-t.high, t.low-s.high) }

func (s span) sloping() bool { return s.high > s.low }

// pieces returns the features that are polygons or lines, or every mistake in them.
func (f frame) pieces(features []*feature) (pieces []*piece, err error) {
	var problems diag.List
	for _, feature := range features {
		if feature.kind == startKind || len(problems) >= mostProblems {
			continue
		}
		p := &piece{feature: feature}
		problem := f.lay(p)
		if problem == nil {
			problem = p.findPlane()
		}
		if pieces = append(pieces, p); problem != nil {
			problems = append(problems, problem)
		}
	}
	return pieces, problems.Err()
}

// lay gives a piece its corners and its shape.
func (f frame) lay(p *piece) *diag.Problem {
	if p.width == 0 {
		if err := config.CheckPolygon(p.name, p.rings); err != nil {
			return diag.Errorf(p.place(), "%v", err)
		}
	}
	for i, ring := range p.rings {
		var nodes []overlay.Point
		for j, corner := range ring {
			at := f.local(corner, p.heights[i][j])
			if !(max(math.Abs(at.X), math.Abs(at.Y), math.Abs(at.Z)) <= sheet.Farthest) {
				return p.errorf("has a corner at %s, %.0f km from the middle of the plan; move it or delete it", config.Corner(corner), r3.Norm(at)/1000)
			}
			p.corners, nodes = append(p.corners, at), append(nodes, node(at))
		}
		if outline := overlay.Ring(nodes...); (outline.Area() > 0) == (i == 0) {
			p.shape = append(p.shape, outline...)
		} else {
			p.shape = append(p.shape, outline.Reversed()...)
		}
	}
	if p.width > 0 {
		p.shape = stroke(p.corners, p.width)
		return nil
	}
	return f.checkWinding(p)
}

// checkWinding finds what no crossing of two sides shows: an outline that passes through itself
// at a corner, or goes round twice, and a hole within a hole.
func (f frame) checkWinding(p *piece) *diag.Problem {
	wrong := overlay.Combine(func(c overlay.Cover) bool { return len(c) > 0 && c[0].Turns != 1 }, p.shape)
	if !substantial(wrong) {
		return nil
	}
	at := orb.Point{(float64(wrong[0].From.X)*sheet.Unit + f.origin.X) / f.scale, -(float64(wrong[0].From.Z)*sheet.Unit + f.origin.Z) / f.scale}
	return p.errorf("overlaps itself near %s; list the corners in order round it, and keep holes apart", config.Corner(at))
}

// substantial reports whether a shape is more than the slivers that rounding leaves.
func substantial(s overlay.Shape) bool {
	around := 0.0
	for _, side := range s {
		around += side.Length()
	}
	return s.Area() > around*2
}

// stroke returns the strip of a width along a line. It ends square where the line does.
func stroke(line []r3.Vec, width float64) (strip overlay.Shape) {
	var sides []r3.Vec
	for i := 1; i < len(line); i++ {
		along := r3.Sub(line[i], line[i-1])
		side := r3.Scale(width/2, r3.Unit(r3.Vec{X: -along.Z, Z: along.X}))
		strip = append(strip, overlay.Ring(node(r3.Sub(line[i-1], side)), node(r3.Sub(line[i], side)), node(r3.Add(line[i], side)), node(r3.Add(line[i-1], side)))...)
		sides = append(sides, side)
	}
	if node(line[0]) == node(line[len(line)-1]) {
		sides = append(sides, sides[0])
	}
	for i := 1; i < len(sides); i++ {
		strip = append(strip, elbow(line[i], sides[i-1], sides[i])...)
	}
	return strip
}

// elbow fills the outside of a bend: with a mitre, or with a bevel if that would be long.
func elbow(at, before, after r3.Vec) overlay.Shape {
	if before.X*after.Z-before.Z*after.X > 0 {
		before, after = r3.Scale(-1, after), r3.Scale(-1, before)
	}
	middle := r3.Scale(0.5, r3.Add(before, after))
	if stretch := r3.Norm2(before) / r3.Norm2(middle); stretch < 4 {
		middle = r3.Scale(stretch, middle)
	}
	return overlay.Ring(node(at), node(r3.Add(at, after)), node(r3.Add(at, middle)), node(r3.Add(at, before)))
}

// findPlane gives a piece its heights.
func (p *piece) findPlane() *diag.Problem {
	p.span = span{math.Inf(1), math.Inf(-1)}
	for _, c := range p.corners {
		p.span = span{min(p.low, c.Y), max(p.high, c.Y)}
	}
	switch level := p.high-p.low <= flatness; {
	case level && p.stairs:
		return p.errorf(`is level; draw stairs as a line from one end to the other with "from", "to" and "width", or give each corner its height`)
	case level:
		p.high, p.plane = p.low, sheet.Plane{Height: p.low}
		return nil
	case p.kind == obstacleKind:
		return nil
	}
	p.plane = p.fit()
	if i := slices.IndexFunc(p.corners, func(c r3.Vec) bool { return !(math.Abs(p.plane.At(node(c))-c.Y) <= flatness) }); i >= 0 {
		return p.errorf("does not lie in one plane, as its corner at %s shows; draw each storey, flight and landing as a polygon of its own",
			config.Corner(slices.Concat(p.rings...)[i]))
	}
	return nil
}

// fit returns the plane that is nearest to the corners, by least squares. That of a line is level across it.
func (p *piece) fit() sheet.Plane {
	var mean r3.Vec
	for _, c := range p.corners {
		mean = r3.Add(mean, r3.Scale(1/float64(len(p.corners)), c))
	}
	var xx, xz, zz, xy, zy float64
	for _, c := range p.corners {
		d := r3.Sub(c, mean)
		xx, xz, zz, xy, zy = xx+d.X*d.X, xz+d.X*d.Z, zz+d.Z*d.Z, xy+d.X*d.Y, zy+d.Z*d.Y
	}
	riseX, riseZ := xy/(xx+zz), zy/(xx+zz)
	if determinant := xx*zz - xz*xz; determinant > 1e-9*(xx+zz)*(xx+zz) {
		riseX, riseZ = (xy*zz-zy*xz)/determinant, (zy*xx-xy*xz)/determinant
	}
	return sheet.Plane{Height: mean.Y - riseX*mean.X - riseZ*mean.Z, RiseX: riseX, RiseZ: riseZ}
}
