package editor

import (
	"cmp"
	"image/color"
	"math"
	"slices"

	"github.com/throng-crowd/throng/client-g3n/internal/sketch"
	"github.com/throng-crowd/throng/client-g3n/internal/view"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
)

const (
	mostFloorMarks  = 45_000 // triangles and lines in a frame
	mostFloorPieces = 300    // of two draw calls each
	builtAFrame     = 8_000  // marks; a large mesh comes in over some frames
)

// grain is how closely uneven ground is followed, in metres.
type grain struct {
	within float32 // of the eye
	side   float32 // of a triangle
	lift   float32 // above the ground, which a coarser triangle cuts more deeply
}

var grains = [...]grain{{12, 0.6, 0.05}, {60, 1.8, 0.08}, {200, 4, 0.15}, {math.MaxFloat32, 12, 0.4}}

// floor draws a navmesh, a piece at a time as they come into view.
type floor struct {
	mesh   *navmesh.Mesh
	home   int32 // the start's component
	pieces []*cluster[polygon]
	marks  map[*cluster[polygon]]*[len(grains)]*sketch.Marks
}

type polygon struct {
	box   geom.Box
	index int32
}

func newFloor(mesh *navmesh.Mesh, start navmesh.Point) *floor {
	polygons := make([]polygon, mesh.Polys())
	for i := range polygons {
		p := polygon{geom.EmptyBox(), int32(i)}
		for _, corner := range mesh.Poly(p.index).Corners {
			p.box = p.box.With(corner.At(mesh.Height(p.index, corner)))
		}
		polygons[i] = p
	}
	small := func(count int, box geom.Box) bool {
		size := box.Size()
		return count <= 384 && (size.Y < 0.3 || max(size.X, size.Z) < 32) // level ground needs no finer grain close up
	}
	pieces := clusters(polygons, small, func(p *polygon) geom.Box { return p.box }, nil)
	return &floor{mesh, mesh.Component(start), pieces, map[*cluster[polygon]]*[len(grains)]*sketch.Marks{}}
}

// draw reports whether it had room for all that is in view.
func (f *floor) draw(camera view.Camera, s *sketch.Sketch) (whole bool) {
	drawn, built := 0, 0
	for i, piece := range inView(f.pieces, camera) {
		if drawn >= mostFloorMarks || i >= mostFloorPieces {
			return false
		}
		if f.marks[piece] == nil {
			f.marks[piece] = new([len(grains)]*sketch.Marks)
		}
		have, want := f.marks[piece], slices.IndexFunc(grains[:], func(g grain) bool { return piece.distance <= g.within })
		if have[want] == nil && built < builtAFrame {
			have[want] = f.build(piece.items, grains[want])
			built += weight(have[want])
		}
		m := cmp.Or(have[want], cmp.Or(have[:]...))
		if m == nil {
			continue
		}
		s.Kept, drawn = append(s.Kept, m), drawn+weight(m)
	}
	return true
}

func weight(m *sketch.Marks) int { return len(m.Triangles)/3 + len(m.Lines)/2 }

func (f *floor) build(polygons []polygon, g grain) *sketch.Marks {
	m, lift := new(sketch.Marks), geom.Vec3{Y: g.lift}
	for _, p := range polygons {
		poly, fill := f.mesh.Poly(p.index), unreachedFill
		if poly.Component == f.home {
			fill = reachedFill
		}
		f.mesh.Triangles(p.index, g.side, func(a, b, c geom.Vec3) { m.Triangle(a.Add(lift), b.Add(lift), c.Add(lift), fill) })
		for i, from := range poly.Corners {
			switch to, beyond := poly.Corners[(i+1)%len(poly.Corners)], poly.Neighbours[i]; {
			case beyond < 0:
				f.edge(m, g, p.index, from, to, rimLine)
			case beyond > p.index:
				f.edge(m, g, p.index, from, to, seamLine)
			}
		}
	}
	return m
}

// edge draws a line that follows the ground, and bends only where that does.
func (f *floor) edge(m *sketch.Marks, g grain, poly int32, from, to geom.Vec2, tint color.NRGBA) {
	const straight = 0.02 // metres
	steps := 1 + int(from.Dist(to)/g.side)
	at := func(i int) geom.Vec3 {
		p := from.Lerp(to, float32(i)/float32(steps))
		return p.At(f.mesh.Height(poly, p) + g.lift)
	}
	last := 0
	for i := 1; i < steps; i++ {
		if onLine := at(last).Lerp(at(i+1), float32(i-last)/float32(i+1-last)); geom.Abs(onLine.Y-at(i).Y) > straight {
			m.Line(at(last), at(i), tint)
			last = i
		}
	}
	m.Line(at(last), at(steps), tint)
}

// areas returns the square metres that can be reached from the start, and the rest.
func (f *floor) areas() (reached, unreached float32) {
	for i, part := range f.mesh.Components() {
		if int32(i) == f.home {
			reached = part.Area
		} else {
			unreached += part.Area
		}
	}
	return reached, unreached
}
