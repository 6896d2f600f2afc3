package spawn

import (
	"fmt"
	"math"
	"slices"
)

// zone is how some of the ground differs from the rest.
type zone struct {
	factor float64
	shares []float64 // by kind, summing to one; or all zero
	round  uint64    // in which an area last covered some of it

	changed float64   // until when someone who is found unwanted is so because the chances changed
	swaps   int       // how many such have left, and not been replaced
	leaders []float64 // by kind: those who stand in it and are wanted, companions apart
}

// Zone is how the ground of the points with one [Point.Zone] is filled. The zero value keeps it empty.
type Zone struct {
	Factor  float64   // multiplies the areas' densities
	Chances []float64 // relative, by kind, in place of [Config.Chances]
}

// SetZone changes a zone, which starts with a factor of one and the config's chances. It keeps no reference to them.
// Where a kind's share falls, that part of its people make way, once unseen, for the kinds whose share rose.
func (s *Spawner) SetZone(number int, to Zone) {
	if len(to.Chances) > len(s.pool.limits) {
		panic(fmt.Sprintf("spawn: there are chances for %d kinds, and the pool has %d", len(to.Chances), len(s.pool.limits)))
	}
	if number >= len(s.zones) {
		return
	}
	z := &s.zones[number]
	s.weights = append(s.weights[:0], z.shares...)
	z.factor, z.shares, z.leaders = to.Factor, append(z.shares[:0], to.Chances...), zeroed(z.leaders, len(to.Chances))
	total := 0.0
	for _, chance := range to.Chances {
		total += chance
	}
	if !(total > 0) {
		z.factor = 0
		return
	}
	for kind := range z.shares {
		z.shares[kind] /= total
	}
	if s.round > 0 && !slices.Equal(z.shares, s.weights) {
		z.changed = s.now + 2*s.period()
	}
}

// Replace has someone make way for others once unseen. A leader takes their group along; a companion goes alone.
func (s *Spawner) Replace(slot int) {
	if slot >= len(s.people) || !s.people[slot].ours {
		return
	}
	r := &s.people[slot]
	if r.companion {
		s.Release(slot)
		r.ours, r.companion, r.mate = true, false, int32(slot)
	}
	r.unwanted, r.swapped = true, true
}

// keepMix marks as unwanted just so many of a kind as its share has fallen by, through the
// hour, a change of settings, or their walking into another zone. The others stay.
func (s *Spawner) keepMix(r *resident, kind int) {
	z, share := &s.zones[s.ground.cells[r.cell].zone], 0.0
	if kind < len(z.shares) {
		share = z.shares[kind]
	}
	if share < r.share*(1-1e-9) {
		if !r.unwanted && s.random.Float64()*r.share >= share {
			r.unwanted, r.swapped = true, s.now < z.changed
		}
		r.share = share
	}
	if !r.unwanted && kind < len(z.leaders) {
		z.leaders[kind]++
	}
}

// draw chooses a kind by a zone's chances, unless the newcomer replaces someone who went because
// those changed. Such places all go to the kinds that are short, or a kind whose share rose
// from nothing to a tenth would get only a hundredth of the crowd.
func (s *Spawner) draw(z *zone) (kind int, ok bool) {
	u := s.random.Float64()
	if z.swaps > 0 {
		total := float64(z.swaps)
		for _, n := range z.leaders {
			total += n
		}
		s.weights = s.weights[:0]
		for kind, share := range z.shares {
			s.weights = append(s.weights, math.Max(0, share*total-z.leaders[kind]))
		}
		z.swaps--
		if kind, ok = s.pool.Draw(s.weights, u); ok {
			z.leaders[kind]++
			return kind, true
		}
	}
	return s.pool.Draw(z.shares, u)
}
