package navmesh

import (
	"cmp"
	"slices"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/geom/partition"
)

// Tile is one builder's share of a mesh.
type Tile struct {
	Polygons []Polygon
	Surfaces []Surface
}

// Polygon is a convex piece of floor, which lies on the side of its edges where Cross is positive.
type Polygon struct {
	Corners []Corner
	Cost    float32 // of walking a metre; above zero
	Surface int     // into its tile's
}

// Corner is a node of the lattice on which a mesh is built, and the start of an edge. An open edge
// leads to whatever polygon adjoins it at its height; any other is a wall.
// Integers make it certain whether two edges lie on one line.
type Corner = partition.Corner

// Assemble joins tiles, whose lattice has unit metres between nodes, into a mesh. Open edges are
// cut where their neighbours end, so tiles need not agree on corners. The settings are those that
// the tiles were built with.
func Assemble(tiles []Tile, unit float64, s Settings) *Mesh {
	a := assembly{unit: unit, Mesh: &Mesh{inset: float32(s.Radius), climb: float32(s.Climb)}}
	for _, tile := range tiles {
		for _, p := range tile.Polygons {
			p.Surface += len(a.surfaces)
			a.sources = append(a.sources, p)
		}
		a.surfaces = append(a.surfaces, tile.Surfaces...)
	}
	a.emit(a.match(a.openEdges(), float32(s.Height)/2))
	a.derive()
	return a.Mesh
}

type assembly struct {
	*Mesh
	unit    float64
	sources []Polygon
}

func (a *assembly) position(c Corner) geom.Vec2 {
	return geom.Vec2{X: float32(float64(c.X) * a.unit), Z: float32(float64(c.Z) * a.unit)}
}

// line is a lattice line: its direction in lowest terms, and its offset from the origin.
type line struct{ dx, dz, offset int64 }

func (l line) along(c Corner) int64 { return l.dx*int64(c.X) + l.dz*int64(c.Z) }

// openEdge is an edge as an interval of its line.
type openEdge struct {
	line
	low, high   Corner // what is not yet part of a portal
	start       int64  // of the whole edge, along the line
	poly, index int32
	reversed    bool // it runs from high to low
}

// openEdges returns the open edges, line by line and in order along each.
func (a *assembly) openEdges() []openEdge {
	var edges []openEdge
	for poly, p := range a.sources {
		for i, from := range p.Corners {
			if !from.Open {
				continue
			}
			e := openEdge{low: from, high: p.Corners[(i+1)%len(p.Corners)], poly: int32(poly), index: int32(i)}
			if cmp.Or(cmp.Compare(e.low.X, e.high.X), cmp.Compare(e.low.Z, e.high.Z)) > 0 {
				e.low, e.high, e.reversed = e.high, e.low, true
			}
			dx, dz := int64(e.high.X-e.low.X), int64(e.high.Z-e.low.Z)
			common := gcd(dx, max(dz, -dz))
			e.dx, e.dz = dx/common, dz/common
			e.offset = e.dx*int64(from.Z) - e.dz*int64(from.X)
			e.start = e.along(e.low)
			edges = append(edges, e)
		}
	}
	slices.SortFunc(edges, func(e, f openEdge) int {
		return cmp.Or(cmp.Compare(e.dx, f.dx), cmp.Compare(e.dz, f.dz), cmp.Compare(e.offset, f.offset),
			cmp.Compare(e.start, f.start), cmp.Compare(e.poly, f.poly), cmp.Compare(e.index, f.index))
	})
	return edges
}

func gcd(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

// portal is the part of one polygon's edge that leads to another polygon.
type portal struct {
	poly, index int32
	order       int64 // rises along the edge
	from, to    Corner
	pair        int // the same for the portal that leads back
}

// match returns a portal each way wherever opposed edges overlap, no more than gap apart in height.
// They come in the order of the polygons' outlines.
func (a *assembly) match(edges []openEdge, gap float32) []portal {
	var portals []portal
	for i := range edges {
		e := &edges[i]
		for j := i + 1; j < len(edges) && edges[j].line == e.line && edges[j].start < e.along(e.high); j++ {
			f := &edges[j]
			low, high := e.later(e.low, f.low), e.earlier(e.high, f.high)
			if e.reversed == f.reversed || e.along(low) >= e.along(high) {
				continue
			}
			middle := a.position(low).Lerp(a.position(high), 0.5)
			if geom.Abs(a.heightOf(e.poly, middle)-a.heightOf(f.poly, middle)) <= gap {
				portals = append(portals, e.cut(low, high, len(portals)/2), f.cut(low, high, len(portals)/2))
			}
		}
	}
	slices.SortFunc(portals, func(p, q portal) int {
		return cmp.Or(cmp.Compare(p.poly, q.poly), cmp.Compare(p.index, q.index), cmp.Compare(p.order, q.order))
	})
	return portals
}

func (l line) later(c, d Corner) Corner {
	if l.along(c) > l.along(d) {
		return c
	}
	return d
}

func (l line) earlier(c, d Corner) Corner {
	if l.along(c) < l.along(d) {
		return c
	}
	return d
}

// cut takes the part from low to high as a portal, leaving only what lies beyond it for others.
func (e *openEdge) cut(low, high Corner, pair int) portal {
	e.low = high
	if e.reversed {
		return portal{e.poly, e.index, -e.along(high), high, low, pair}
	}
	return portal{e.poly, e.index, e.along(low), low, high, pair}
}

func (a *assembly) heightOf(poly int32, p geom.Vec2) float32 {
	return a.surfaces[a.sources[poly].Surface].Height(p)
}

// emit writes the polygons, with a corner at each end of each portal.
func (a *assembly) emit(portals []portal) {
	firstOfPair := slices.Repeat([]int32{wall}, len(portals)/2)
	wallUntil := func(from, to Corner) {
		if from.X != to.X || from.Z != to.Z {
			a.corners, a.twin = append(a.corners, a.position(from)), append(a.twin, wall)
		}
	}
	for poly, p := range a.sources {
		first := int32(len(a.corners))
		for i, at := range p.Corners {
			for ; len(portals) > 0 && portals[0].poly == int32(poly) && portals[0].index == int32(i); portals = portals[1:] {
				wallUntil(at, portals[0].from)
				edge, twin := int32(len(a.corners)), firstOfPair[portals[0].pair]
				a.corners, a.twin = append(a.corners, a.position(portals[0].from)), append(a.twin, twin)
				if firstOfPair[portals[0].pair] = edge; twin != wall {
					a.twin[twin] = edge
				}
				at = portals[0].to
			}
			wallUntil(at, p.Corners[(i+1)%len(p.Corners)])
		}
		a.polys = append(a.polys, polygon{first: first, end: int32(len(a.corners)), surface: int32(p.Surface), cost: p.Cost})
	}
}
