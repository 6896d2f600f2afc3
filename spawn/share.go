package spawn

import (
	"math"
	"slices"
)

// party is viewers who are near enough together to have one crowd, and one share of a short pool.
type party struct {
	leader     int // a viewer, or −1 if the party stands for everywhere
	want, have float64
	share      float64 // of the pool: at most want
	accounts   int32   // one more than the first of its accounts, or zero
}

// isFull reports whether the party's ground as a whole has more than its share. In a small level
// there may be no chance to take anyone away, so topping up each part that runs short would overfill it.
func (p *party) isFull() bool {
	const most = 1.15
	return p.have+1 > max(most*p.share, math.Ceil(p.share))
}

func (s *Spawner) formParties() {
	s.parties = s.parties[:0]
	if s.config.Everywhere > 0 {
		s.parties = append(s.parties, party{leader: -1})
		return
	}
	eyes, together := s.lookout.eyes, s.reach/2
	for i := range eyes {
		joined := 0
		for joined < len(s.parties) && apart2(eyes[s.parties[joined].leader].Eye, eyes[i].Eye) > together*together {
			joined++
		}
		if eyes[i].party = joined; joined == len(s.parties) {
			s.parties = append(s.parties, party{leader: i})
		}
	}
}

func (s *Spawner) partyOf(c *cell) *party {
	if c.eye < 0 {
		return &s.parties[0]
	}
	return &s.parties[s.lookout.eyes[c.eye].party]
}

// shareOut divides the slots that are ours or could be: each party gets what it wants or an
// equal share, whichever is less, and what the modest leave goes to the others.
func (s *Spawner) shareOut(ours int) {
	const reserve = 0.04 // of a short pool, kept for the new ground ahead of someone running
	for _, i := range s.active {
		c := &s.ground.cells[i]
		p := s.partyOf(c)
		p.want, p.have = p.want+c.want, p.have+c.have
	}
	wants, total := s.scratch.wants[:0], 0.0
	for _, p := range s.parties {
		wants, total = append(wants, p.want), total+p.want
	}
	s.scratch.wants = wants

	free := float64(s.drawable())
	left, most := float64(ours)+free, math.Inf(1)
	kept := 0.0
	if s.config.Everywhere <= 0 {
		kept = math.Floor(reserve * min(left, total))
	}
	left -= kept
	slices.Sort(wants)
	for i, want := range wants {
		if equal := left / float64(len(wants)-i); want > equal {
			most = equal
			break
		}
		left -= want
	}

	s.shortage = kept - free
	for i := range s.parties {
		p := &s.parties[i]
		p.share = min(p.want, most)
		s.shortage += max(0, p.share-p.have)
	}
}

// drawable counts the free slots of the kinds that have a chance somewhere round the viewers.
func (s *Spawner) drawable() (free int) {
	counted := zeroed(s.scratch.drawable, len(s.pool.limits))
	s.scratch.drawable = counted
	for i := range s.zones {
		z := &s.zones[i]
		if z.round != s.round || z.factor <= 0 {
			continue
		}
		for kind, share := range z.shares {
			if share > 0 && !counted[kind] {
				counted[kind] = true
				free += max(0, s.pool.Room(kind))
			}
		}
	}
	return free
}
