package packing

import (
	"math"
	"slices"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/place"
	"github.com/throng-crowd/throng/internal/rng"
)

// party is a group that needs spots, and the floor that may hold them.
type party struct {
	*Group
	number  int
	mesh    *navmesh.Mesh
	parts   map[int32]bool // of the mesh
	patches []patch
	sums    []float64 // of the patches' rectangles, m², up to each
	floor   float64   // m², or more
	walls   [1]navmesh.Wall
}

// patch is the rectangle in which a polygon and a place may overlap.
type patch struct {
	poly      int32
	in        int // into Group.In, or −1
	low, high geom.Vec2
}

func newParty(number int, g *Group, mesh *navmesh.Mesh, start navmesh.Point) *party {
	p := &party{Group: g, number: number, mesh: mesh, parts: map[int32]bool{}}
	if len(g.In) == 0 {
		p.cover(-1, mesh.Bounds(), []navmesh.Point{start})
	}
	for i, pl := range g.In {
		p.cover(i, pl.Bounds(), pl.Goals)
	}
	return p
}

// cover adds the patches of a box on those parts of the mesh that hold any of the points.
func (p *party) cover(in int, box geom.Box, points []navmesh.Point) {
	parts := map[int32]bool{}
	for _, point := range points {
		parts[p.mesh.Component(point)], p.parts[p.mesh.Component(point)] = true, true
	}
	for i := range int32(p.mesh.Polys()) {
		poly := p.mesh.Poly(i)
		own := geom.EmptyBox().WithFlat(poly.Corners)
		low := geom.Vec2{X: max(own.Min.X, box.Min.X), Z: max(own.Min.Z, box.Min.Z)}
		high := geom.Vec2{X: min(own.Max.X, box.Max.X), Z: min(own.Max.Z, box.Max.Z)}
		if parts[poly.Component] && low.X < high.X && low.Z < high.Z {
			size := float64(high.X-low.X) * float64(high.Z-low.Z)
			p.floor += min(size, float64(poly.Area))
			p.patches, p.sums = append(p.patches, patch{i, in, low, high}), append(p.sums, p.rectangles()+size)
		}
	}
}

func (p *party) rectangles() float64 {
	if len(p.sums) == 0 {
		return 0
	}
	return p.sums[len(p.sums)-1]
}

// placeOf returns the first of the party's places that holds a position, or −1, and whether it may stand there.
func (p *party) placeOf(at geom.Vec3) (in int, ok bool) {
	holds := func(pl *place.Place) bool { return pl.Contains(at) }
	in = slices.IndexFunc(p.In, holds)
	return in, (in >= 0 || len(p.In) == 0) && !slices.ContainsFunc(p.Except, holds)
}

func (p *party) holds(at geom.Vec3) bool {
	_, ok := p.placeOf(at)
	return ok
}

func (p *party) reaches(at navmesh.Point) bool { return p.parts[p.mesh.Component(at)] }

// clearOfWalls reports whether a body would touch none. The mesh's rim may be nearer to them than its radius.
func (p *party) clearOfWalls(at navmesh.Point, radius float32) bool {
	if radius <= p.mesh.Inset() {
		return true
	}
	walls, _ := p.mesh.Walls(at, radius-p.mesh.Inset(), p.walls[:0])
	return len(walls) == 0
}

// scatter stands each body at the first random spot where it touches nothing, and fails if one finds none.
func (p *party) scatter(taken *spots) bool {
	const jam, tries = 0.5, 1000 // the share of the floor that such bodies can cover
	covered := 0.0
	for _, b := range p.Bodies {
		covered += math.Pi * float64(b.Radius*b.Radius)
	}
	if covered > jam*p.floor {
		return false
	}
	for i := range p.Bodies {
		b, found := &p.Bodies[i], false
		for luck, n := b.Luck, 0; !found; n++ {
			if n == tries {
				return false
			}
			if b.Beside != nil && n < tries/2 {
				b.At, found = p.dartBeside(*b.Beside, n, &luck)
			} else {
				b.At, found = p.dart(&luck)
			}
			found = found && taken.clear(b.At.Pos, b.Radius, 1) && p.clearOfWalls(b.At, b.Radius)
		}
		taken.add(b.At.Pos, b.Radius)
	}
	return true
}

// dart returns a random point, and whether it hit the party's ground, all of which is as likely.
func (p *party) dart(luck *rng.Stream) (navmesh.Point, bool) {
	i, _ := slices.BinarySearch(p.sums, luck.Float64()*p.rectangles())
	patch := p.patches[i]
	flat := geom.Vec2{X: luck.Between(patch.low.X, patch.high.X), Z: luck.Between(patch.low.Z, patch.high.Z)}
	if west, east := geom.Chord(p.mesh.Poly(patch.poly).Corners, flat.Z); flat.X < west || flat.X > east {
		return navmesh.Point{}, false
	}
	at := flat.At(p.mesh.Height(patch.poly, flat))
	in, ok := p.placeOf(at)
	return navmesh.Point{Pos: at, Poly: patch.poly}, ok && in == patch.in
}

// dartBeside is dart for a point in sight of another, the farther off the more tries have missed.
func (p *party) dartBeside(other navmesh.Point, missed int, luck *rng.Stream) (navmesh.Point, bool) {
	const nearest, widening = 0.6, 0.02 // metres
	offset := geom.Facing(luck.Between(0, 2*math.Pi)).Scale(nearest + widening*float32(missed))
	at, reached := p.mesh.Ray(other, other.Pos.Flat().Add(offset))
	return at, reached && p.holds(at.Pos)
}
