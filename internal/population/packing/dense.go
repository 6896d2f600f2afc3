package packing

import (
	"cmp"
	"math"
	"slices"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
)

const (
	squeeze = 0.9   // the least distance between two bodies, over the sum of their radii
	closest = 0.39  // and in metres, whatever their radii: 7.6 people a m²
	rowGap  = 0.866 // of a hexagonal packing, over its spacing
)

// pack stands the parties on one close packing, which it tightens until they all fit.
func pack(parties []*party, taken *spots) *Refusal {
	parties = slices.Clone(parties)
	slices.SortStableFunc(parties, func(a, b *party) int { return cmp.Compare(a.floor, b.floor) }) // those with the least choice first
	var radius float32
	spacing := float32(math.MaxFloat32)
	for _, p := range parties {
		for _, b := range p.Bodies {
			radius = max(radius, b.Radius)
		}
		spacing = min(spacing, float32(math.Sqrt(p.floor/float64(len(p.Bodies))/rowGap)))
	}
	tightest := max(2*radius*squeeze, closest)
	// Thin ground holds more than its area suggests, so the first try squeezes nobody. Nor need it be very wide.
	spacing = min(max(spacing, 2.2*radius), 3*tightest)
	for {
		spacing = max(spacing, tightest)
		refusal := deal(parties, sites(parties, spacing, radius, taken))
		if refusal == nil {
			break
		}
		if spacing == tightest {
			refusal.Shared = refusal.Shared || slices.ContainsFunc(taken.all, func(s spot) bool { return partyOf(parties, refusal).holds(s.at) })
			return refusal
		}
		spacing *= 0.99 * geom.Sqrt(float32(refusal.Fitted)/float32(len(partyOf(parties, refusal).Bodies)))
	}
	for _, p := range parties {
		p.jiggle(max(0.01, spacing/2-radius), taken)
	}
	return nil
}

func partyOf(parties []*party, r *Refusal) *party {
	return parties[slices.IndexFunc(parties, func(p *party) bool { return p.number == r.Group })]
}

// fineness is how many candidates there are from one site to the next.
const fineness = 4

// span is the candidates of one row that lie in one patch.
type span struct {
	row, from, to int
	poly          int32
	party         *party
}

// sites takes, row by row, every candidate of a fine grid that is far enough from those before it.
// On open ground that makes a hexagonal packing, and in a narrow passage a single file.
func sites(parties []*party, spacing, radius float32, taken *spots) (found []navmesh.Point) {
	const rounding = 0.995
	pitch := geom.Vec2{X: spacing / fineness, Z: spacing * rowGap / fineness}
	own, squeezed := newSpots(spacing), spacing < 2*radius*1.05
	for _, s := range spans(parties, pitch) {
		for column := s.from; column <= s.to; column++ {
			flat := geom.Vec2{X: float32(column) * pitch.X, Z: float32(s.row) * pitch.Z}
			at := navmesh.Point{Pos: flat.At(s.party.mesh.Height(s.poly, flat)), Poly: s.poly}
			if own.clear(at.Pos, spacing*rounding, 0) && s.party.holds(at.Pos) && taken.clear(at.Pos, radius*squeeze, squeeze) &&
				(squeezed || s.party.clearOfWalls(at, radius)) {
				own.add(at.Pos, 0)
				found = append(found, at)
				column += fineness - 1
			}
		}
	}
	return found
}

func spans(parties []*party, pitch geom.Vec2) (all []span) {
	for _, p := range parties {
		for _, patch := range p.patches {
			corners := p.mesh.Poly(patch.poly).Corners
			for row := geom.Floor(patch.low.Z/pitch.Z) + 1; float32(row)*pitch.Z <= patch.high.Z; row++ {
				west, east := geom.Chord(corners, float32(row)*pitch.Z)
				if west, east = max(west, patch.low.X), min(east, patch.high.X); west <= east {
					all = append(all, span{row, -geom.Floor(-west / pitch.X), geom.Floor(east / pitch.X), patch.poly, p})
				}
			}
		}
	}
	slices.SortStableFunc(all, func(a, b span) int { return cmp.Or(cmp.Compare(a.row, b.row), cmp.Compare(a.from, b.from)) })
	return all
}

// deal gives each body one of the free sites on its party's ground, at random.
func deal(parties []*party, sites []navmesh.Point) *Refusal {
	used := make([]bool, len(sites))
	for _, p := range parties {
		var free []int
		shared := false
		for i, site := range sites {
			if ours := p.holds(site.Pos) && p.reaches(site); ours && used[i] {
				shared = true
			} else if ours {
				free = append(free, i)
			}
		}
		if len(free) < len(p.Bodies) {
			return &Refusal{p.number, len(free), shared}
		}
		for i := range p.Bodies {
			luck := p.Bodies[i].Luck
			n := i + luck.IntN(len(free)-i)
			free[i], free[n] = free[n], free[i]
			p.Bodies[i].At, used[free[i]] = sites[free[i]], true
		}
	}
	return nil
}

// jiggle moves each body a little, so that no two runs start alike and no crowd is a crystal.
func (p *party) jiggle(room float32, taken *spots) {
	for i := range p.Bodies {
		b := &p.Bodies[i]
		luck := b.Luck.Sub(0)
		aside := geom.Facing(luck.Between(0, 2*math.Pi)).Scale(room * geom.Sqrt(luck.Float32()))
		to, reached := p.mesh.Ray(b.At, b.At.Pos.Flat().Add(aside))
		if reached && p.holds(to.Pos) && p.clearOfWalls(to, b.Radius) && taken.clear(to.Pos, b.Radius*squeeze, squeeze) {
			b.At = to
		}
		taken.add(b.At.Pos, b.Radius)
	}
}
