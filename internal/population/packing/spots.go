package packing

import "github.com/throng-crowd/throng/internal/geom"

// spots is where bodies stand, in a grid whose cells are as wide as any distance that is asked about.
type spots struct {
	side  float32
	heads map[[2]int32]int32 // by cell, its last spot plus one
	all   []spot
}

type spot struct {
	at     geom.Vec3
	radius float32
	before int32 // in its cell, plus one
}

func newSpots(side float32) *spots { return &spots{side: side, heads: map[[2]int32]int32{}} }

func (s *spots) cell(p geom.Vec3) [2]int32 {
	return [2]int32{int32(geom.Floor(p.X / s.side)), int32(geom.Floor(p.Z / s.side))}
}

func (s *spots) add(p geom.Vec3, radius float32) {
	cell := s.cell(p)
	s.all = append(s.all, spot{p, radius, s.heads[cell]})
	s.heads[cell] = int32(len(s.all))
}

// clear reports whether every spot of p's floor is at least so far from it, plus a share of its own radius.
func (s *spots) clear(p geom.Vec3, distance, share float32) bool {
	const storey = 1.5 // metres
	middle := s.cell(p)
	for _, dz := range [...]int32{0, -1, 1} {
		for _, dx := range [...]int32{0, -1, 1} {
			for i := s.heads[[2]int32{middle[0] + dx, middle[1] + dz}]; i > 0; i = s.all[i-1].before {
				other := &s.all[i-1]
				least := distance + share*other.radius
				if other.at.Flat().Sub(p.Flat()).Len2() < least*least && geom.Abs(other.at.Y-p.Y) < storey {
					return false
				}
			}
		}
	}
	return true
}
