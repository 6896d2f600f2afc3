package ground

import (
	"github.com/paulmach/orb"
	"gonum.org/v1/gonum/spatial/r2"
)

// side is an edge of the navmesh's boundary; if it follows a wall, pushed out onto that wall.
type side struct {
	from, to r2.Vec
	wall     bool
}

func newSide(e edge, wall bool, inset float64) side {
	s := side{vec(e[0]), vec(e[1]), wall}
	if wall {
		return s.pushed(inset)
	}
	return s
}

func (s side) pushed(metres float64) side {
	push := r2.Scale(metres, r2.Vec{X: s.along().Y, Y: -s.along().X})
	return side{r2.Add(s.from, push), r2.Add(s.to, push), s.wall}
}

// threshold returns the ground just past a side that leads to another floor: the last steps of a stair count as the floor above.
func (s side) threshold() orb.LineString {
	far := s.pushed(0.6)
	return orb.LineString{point(s.from), point(far.from), point(far.to), point(s.to), point(s.from)}
}

func point(v r2.Vec) orb.Point { return orb.Point{v.X, v.Y} }

func vec(p orb.Point) r2.Vec { return r2.Vec{X: p[0], Y: p[1]} }

func (s side) along() r2.Vec { return r2.Unit(r2.Sub(s.to, s.from)) }

// meet returns where the lines of two sides cross; or, if that is far away, the end of one and the start of the other.
func meet(before, after side, inset float64) []orb.Point {
	beyond := r2.Cross(r2.Sub(after.from, before.to), after.along()) / r2.Cross(before.along(), after.along())
	at := r2.Add(before.to, r2.Scale(beyond, before.along()))
	if max(r2.Norm(r2.Sub(at, before.to)), r2.Norm(r2.Sub(at, after.from))) <= 2*inset {
		return []orb.Point{point(at)}
	}
	return []orb.Point{point(before.to), point(after.from)}
}

// squared drops the sides that round off a wall's corner, which turn back to front as they are pushed out.
func squared(sides []side, inset float64) []side {
	const passes = 3
	for range passes {
		var kept []side
		for i, s := range sides {
			from, to := meet(sides[(i+len(sides)-1)%len(sides)], s, inset), meet(s, sides[(i+1)%len(sides)], inset)
			if !s.wall || r2.Dot(r2.Sub(vec(to[0]), vec(from[len(from)-1])), s.along()) > 0 {
				kept = append(kept, s)
			}
		}
		if len(kept) == len(sides) || len(kept) < 3 {
			break
		}
		sides = kept
	}
	return sides
}
