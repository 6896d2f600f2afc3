package spawn

import "math"

// account is ground whose head count is held as one: that of a party, a zone, an area and a standing.
//
// One count for all of a party's ground would let people pile up where nobody looks while the
// street in view ran empty. A count for each cell would chase noise, and since people can be
// added more freely than taken away, would end up above the density.
type account struct {
	zone, shape int32
	standing    standing
	next        int32 // one more than the party's next account, or zero

	want, have float64
	lack       float64 // summed over the cells that are short
	due        float64 // people to add in this round; negative, to take away
	carry      float64 // the part of a person that the cells so far have earned
}

type standing uint8

const (
	fresh  standing = iota // has just come into an area, or had its density raised: filled at once
	inView                 // topped up by people who walk in
	outOfView

	standings = iota
)

const (
	riseToRefill = 1.2 // the factor by which a cell's want must rise to make it new ground
	fillSeconds  = 1.0 // time constants with which an account is brought back to its density
	thinSeconds  = 3.0
)

func (s *Spawner) openAccounts() {
	s.accounts = s.accounts[:0]
	for _, i := range s.active {
		c := &s.ground.cells[i]
		p := s.partyOf(c)
		c.stocked = min(c.stocked, c.want)
		c.account = s.accountFor(p, c)
		a := &s.accounts[c.account]
		want := c.want * p.ration()
		a.want, a.have, a.lack = a.want+want, a.have+c.have, a.lack+max(0, want-c.have)
	}
	seconds := min(s.now-s.surveyed, everywhereSeconds)
	if s.now < s.hurry {
		seconds = thinSeconds
	}
	for i := range s.accounts {
		s.accounts[i].settle(seconds, s.random.Float64())
	}
}

// ration returns the part of its wants that the party gets.
func (p *party) ration() float64 {
	if p.share < p.want {
		return p.share / p.want
	}
	return 1
}

func (s *Spawner) accountFor(p *party, c *cell) int32 {
	const mostly = 0.4
	standing := outOfView
	if c.want > c.stocked*riseToRefill {
		standing = fresh
	} else if c.watched > mostly {
		standing = inView
	}
	for link := p.accounts; link != 0; link = s.accounts[link-1].next {
		if a := &s.accounts[link-1]; a.zone == c.zone && a.shape == c.shape && a.standing == standing {
			return link - 1
		}
	}
	s.accounts = append(s.accounts, account{zone: c.zone, shape: c.shape, standing: standing, next: p.accounts})
	p.accounts = int32(len(s.accounts))
	return p.accounts - 1
}

// settle works out what is due, given a random number in [0, 1) to round with.
func (a *account) settle(seconds, u float64) {
	a.carry = u
	switch short, band := a.want-a.have, a.band(); {
	case a.standing == fresh:
		a.due = short
	case short > band:
		a.due = short * min(1, seconds/fillSeconds)
	case -short > band:
		a.due = -math.Floor(-short*min(1, seconds/thinSeconds) + u)
	}
}

// band is how far the head count may stray unchecked: half of what chance alone would do, and
// never so little that no whole number would satisfy it.
func (a *account) band() float64 { return max(0.5, math.Sqrt(a.want)/2) }
