package spawn

// fill adds the people who are due, new ground first, and reports whether the new ground got all of its own.
func (s *Spawner) fill() (finished bool) {
	s.chargeSurplus()
	finished = s.fillCells(true)
	s.fillCells(false)
	return finished
}

// chargeSurplus sets new ground that has too many already against the next that has too few.
// A walking viewer gains a cell or two a round; to top up each on its own would overfill them on average.
func (s *Spawner) chargeSurplus() {
	const mostOwed = 6 // people
	for _, p := range s.parties {
		for link := p.accounts; link != 0 && p.leader >= 0; link = s.accounts[link-1].next {
			if a, e := &s.accounts[link-1], &s.lookout.eyes[p.leader]; a.standing == fresh && a.due < 0 {
				e.owed = max(e.owed+a.due, -mostOwed)
			}
		}
	}
}

// fillCells spreads what is due to each account over its cells, in proportion to what they lack,
// by systematic sampling. It takes up where the last round ran out of rays.
func (s *Spawner) fillCells(onFresh bool) (finished bool) {
	finished = true
	for n := range s.active {
		at := (s.cursors.fill + n) % len(s.active)
		c := &s.ground.cells[s.active[at]]
		a := &s.accounts[c.account]
		if (a.standing == fresh) != onFresh {
			continue
		}
		if !s.mayLook() {
			s.cursors.fill = at
			return false
		}
		if !s.fillCell(s.active[at], a) {
			finished = false
		} else if onFresh {
			c.stocked = c.want
		}
	}
	return finished
}

// fillCell reports false if it ran out of slots or rays. Finding no hidden spot is no reason to
// treat the cell as new again: its account will be topped up from round about.
func (s *Spawner) fillCell(index int32, a *account) bool {
	c := &s.ground.cells[index]
	p := s.partyOf(c)
	lack := c.want*p.ration() - c.have
	if lack <= 0 || a.due <= 0 || a.standing != fresh && p.isFull() {
		return true
	}
	carry := &a.carry
	if a.standing == fresh && p.leader >= 0 {
		carry = &s.lookout.eyes[p.leader].owed
	}
	for *carry += a.due * lack / max(a.lack, lack); *carry >= 1; {
		kind, ok := s.draw(&s.zones[c.zone])
		if !ok || !s.mayLook() {
			*carry = 0
			return false
		}
		*carry -= float64(max(1, s.bringTo(index, kind)))
	}
	return true
}
