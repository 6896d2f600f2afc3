package editor

import (
	"image/color"

	"github.com/throng-crowd/throng/client-g3n/internal/canvas"
	"github.com/throng-crowd/throng/client-g3n/internal/sketch"
	"github.com/throng-crowd/throng/client-g3n/internal/view"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/spawn"
)

const (
	pointRadius   = 0.14 // metres
	largestPoint  = 9    // points on the screen
	readablePoint = 3.5
	smallestPoint = 1.3
	shapedFrom    = 2.2 // the radius on the screen from which a point has its shape
	outlinedFrom  = 3.2

	buriedReach = 25 // metres within which a point inside a solid shows through it

	// A software renderer's time goes by triangles, so the nearest marks get the detail, and the farthest are left out.
	detailedPoints = 12_000 // triangles
	mostPoints     = 42_000
)

// lens puts marks that face the camera into the level.
type lens struct {
	eye, right, up, forward geom.Vec3
	focal, across, high     float32
	spacing                 float32 // of the points' grid
}

func (s *survey) lens(camera view.Camera) lens {
	l := lens{eye: camera.Eye, focal: camera.Focal(), spacing: s.Points.Spacing}
	l.right, l.up, l.forward = camera.Axes()
	l.across, l.high = camera.Slopes()
	return l
}

// depth returns how far ahead p is, and whether it is in view.
func (l *lens) depth(p geom.Vec3) (float32, bool) {
	const margin = 0.4 // metres
	way := p.Sub(l.eye)
	depth := way.Dot(l.forward)
	return depth, depth > 3*view.Near && geom.Abs(way.Dot(l.right)) < depth*l.across+margin && geom.Abs(way.Dot(l.up)) < depth*l.high+margin
}

// fan adds a flat shape, whose radius is in metres, to a list of triangles.
func (l *lens) fan(to []sketch.Vertex, centre geom.Vec3, radius float32, corners []canvas.Point, tint color.NRGBA) []sketch.Vertex {
	corner := func(i int) sketch.Vertex {
		return sketch.Vertex{At: centre.Add(l.right.Scale(radius * corners[i].X)).Sub(l.up.Scale(radius * corners[i].Y)), Color: tint}
	}
	for i := 2; i < len(corners); i++ {
		to = append(to, corner(0), corner(i), corner(i-1))
	}
	return to
}

// pointSize returns the radius on the screen of a point at a depth. From afar it stays readable for as long as the grid leaves room.
func (l *lens) pointSize(depth float32) float32 {
	metre := l.focal / depth
	return min(max(pointRadius*metre, min(0.2*l.spacing*metre, readablePoint), smallestPoint), largestPoint)
}

// through reports whether a point at a depth shows through whatever is before it.
func (l *layers) through(k kind, depth float32) bool {
	return k != probe && (l.on[throughWalls] || k == rejectedFor(spawn.InsideSolid) && depth < buriedReach)
}

// drawPoints draws the kept and the rejected points, and reports whether it had room for all that are in view.
func (s *survey) drawPoints(camera view.Camera, shown *layers, m *sketch.Marks) (whole bool) {
	l, before := s.lens(camera), len(m.Solids)
	for _, c := range inView(s.points, camera) {
		drawn := (len(m.Solids) - before) / 3
		if drawn >= mostPoints {
			return false
		}
		for _, p := range c.items {
			if depth, seen := l.depth(p.at); seen && shown.shows(p.kind) {
				m.Solids = l.point(m.Solids, p, depth, shown.through(p.kind, depth), drawn < detailedPoints)
			}
		}
	}
	return true
}

// point adds a symbol that stands on its spot.
func (l *lens) point(to []sketch.Vertex, p spot, depth float32, through, detailed bool) []sketch.Vertex {
	// Sliding towards the eye keeps a mark's place on the screen, and takes it clear of the ground or the walls.
	size, nearer := l.pointSize(depth), max(0.99*depth-0.25, 0.8*depth)
	if through {
		nearer = view.Near * (1.5 + depth/(depth+buriedReach)) // still in order among themselves
	}
	at := func(nearer float32) (centre geom.Vec3, metresAPoint float32) {
		metresAPoint = nearer / l.focal
		return l.eye.Lerp(p.at, nearer/depth).Add(l.up.Scale(size * metresAPoint)), metresAPoint
	}
	s := symbols[p.kind]
	if !detailed || size < shapedFrom {
		s.corners, size = speck, min(size, shapedFrom) // too small to pass for the triangle of a rejection
	} else if size >= outlinedFrom {
		centre, unit := at(nearer * 1.001)
		to = l.fan(to, centre, (size+1.2)*unit, s.corners, outline)
	}
	centre, unit := at(nearer)
	return l.fan(to, centre, size*unit, s.corners, s.color)
}
