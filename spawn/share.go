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

// ShareWith has two spawners of one pool divide it fairly when it is short of kinds that both draw.
// Otherwise the first to ask keeps what it got.
func (s *Spawner) ShareWith(other *Spawner) {
	s.rivals, other.rivals = append(s.rivals, other), append(other.rivals, s)
}

// shareOut divides the slots that are ours or could be: each party gets what it wants or an
// equal share, whichever is less, and what the modest leave goes to the others.
func (s *Spawner) shareOut() {
	const reserve = 0.04 // of a short pool, kept for the new ground ahead of someone running
	for _, i := range s.active {
		c := &s.ground.cells[i]
		p := s.partyOf(c)
		p.want, p.have = p.want+c.want, p.have+c.have
	}
	free := float64(s.findDraws())
	slots, total := free, 0.0
	for _, held := range s.held {
		slots += float64(held)
	}
	s.wants = s.wants[:0]
	for _, p := range s.parties {
		if p.want > 0 {
			s.wants = append(s.wants, p.want)
		}
	}
	for _, rival := range s.rivals {
		slots += s.weigh(rival)
	}
	for _, want := range s.wants {
		total += want
	}
	kept := 0.0
	if s.config.Everywhere <= 0 {
		kept = math.Floor(reserve * min(slots, total))
	}
	most := greatestShare(slots-kept, s.wants)

	s.shortage = kept - free
	for i := range s.parties {
		p := &s.parties[i]
		p.share = min(p.want, most)
		s.shortage += max(0, p.share-p.have)
	}
	for _, rival := range s.rivals {
		part, _ := s.claimOf(rival)
		for _, p := range rival.parties {
			s.shortage += max(0, min(p.want*part, most)-p.have*part)
		}
	}
}

// greatestShare returns the most that any may have for the slots to go round. It sorts the wants.
func greatestShare(slots float64, wants []float64) float64 {
	slices.Sort(wants)
	for i, want := range wants {
		if equal := slots / float64(len(wants)-i); want > equal {
			return equal
		}
		slots -= want
	}
	return math.Inf(1)
}

// weigh adds a rival's parties to the wants, and returns the slots that they bring to the division.
func (s *Spawner) weigh(rival *Spawner) (slots float64) {
	part, slots := s.claimOf(rival)
	for _, p := range rival.parties {
		if p.want*part > 0 {
			s.wants = append(s.wants, p.want*part)
		}
	}
	return slots
}

// claimOf returns the part of a rival's wants, as of its last round, that only our kinds can meet,
// and how many of our kinds it holds to that end.
func (s *Spawner) claimOf(rival *Spawner) (part, held float64) {
	want, otherwise, common := 0.0, 0.0, false
	for _, p := range rival.parties {
		want += p.want
	}
	for kind, draws := range rival.draws {
		switch {
		case draws && s.draws[kind]:
			held, common = held+float64(rival.held[kind]), true
		case draws:
			otherwise += float64(rival.held[kind] + max(0, s.pool.Room(kind)))
		default: // companions
			otherwise += float64(rival.held[kind])
		}
	}
	if !common || want <= otherwise {
		return 0, 0
	}
	return 1 - otherwise/want, min(held, want-otherwise)
}

// findDraws notes the kinds that have a chance somewhere round the viewers, and counts their free slots.
func (s *Spawner) findDraws() (free int) {
	s.draws = zeroed(s.draws, len(s.pool.limits))
	for i := range s.zones {
		z := &s.zones[i]
		if z.round != s.round || z.factor <= 0 {
			continue
		}
		for kind, share := range z.shares {
			if share > 0 && !s.draws[kind] {
				s.draws[kind] = true
				free += max(0, s.pool.Room(kind))
			}
		}
	}
	return free
}
