package steering

import "github.com/throng-crowd/throng/internal/geom"

// felt is the number of ranges beyond which social repulsion, at under 1% of its weight, is dropped.
const felt = 5

// Social is flocking and social repulsion, ready to be summed in one pass over a person's neighbours.
type Social struct {
	radius                          float32 // of flocking; zero if it is off
	separation, alignment, cohesion decaying
	repulsion                       decaying
	behind                          float32
}

type decaying struct {
	weight float32
	rate   float32 // −1 / range
}

// NewSocial prepares the two terms, either of which may be nil.
func NewSocial(f *Flocking, r *Repulsion) (s Social) {
	if f != nil {
		rule := func(r Rule) decaying { return decaying{float32(f.Weight * r.Weight), float32(-1 / r.Range)} }
		s.radius, s.separation, s.alignment, s.cohesion = float32(f.Radius), rule(f.Separation), rule(f.Alignment), rule(f.Cohesion)
	}
	if r != nil {
		s.repulsion, s.behind = decaying{float32(r.Weight), float32(-1 / r.Range)}, float32(r.Behind)
	}
	return s
}

// Reach returns how far off a neighbour can matter, given the largest sum of two bodies' radii.
// It is zero if both terms are off.
func (s *Social) Reach(room float32) float32 {
	if s.repulsion.weight == 0 {
		return s.radius
	}
	return max(s.radius, room-felt/s.repulsion.rate)
}

// Neighbour is somebody else, as one person sees them.
type Neighbour struct {
	To   geom.Vec2 // from the person to them; never zero
	Vel  geom.Vec2 // theirs, less the person's own
	Room float32   // the sum of the two radii
}

// Sums is what one person has gathered from their neighbours. Since the rules are made unit
// directions, the weighted means need not be divided by their total weights.
type Sums struct {
	away, along, towards, push geom.Vec2
}

// Add takes in a neighbour of somebody who faces in a unit direction.
func (s *Social) Add(sums *Sums, facing geom.Vec2, n Neighbour) {
	d := n.To.Len()
	way := n.To.Scale(1 / d)
	if d <= s.radius {
		sums.away = sums.away.Sub(way.Scale(geom.Exp(d * s.separation.rate)))
		sums.along = sums.along.Add(n.Vel.Scale(geom.Exp(d * s.alignment.rate)))
		sums.towards = sums.towards.Add(n.To.Scale(geom.Exp(d * s.cohesion.rate)))
	}
	if power := (d - n.Room) * s.repulsion.rate; s.repulsion.weight != 0 && power > -felt {
		const deepest = 20 // keeps the sum finite for giants who walk through each other
		ahead := s.behind + (1-s.behind)*(1+facing.Dot(way))/2
		sums.push = sums.push.Sub(way.Scale(ahead * geom.Exp(min(power, deepest))))
	}
}

// Total returns the two terms together.
func (s *Social) Total(sums *Sums) geom.Vec2 {
	return sums.away.Unit().Scale(s.separation.weight).
		Add(sums.along.Unit().Scale(s.alignment.weight)).
		Add(sums.towards.Unit().Scale(s.cohesion.weight)).
		Add(sums.push.Scale(s.repulsion.weight))
}
