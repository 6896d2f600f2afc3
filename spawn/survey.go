package spawn

import (
	"gonum.org/v1/gonum/spatial/r3"
)

// survey finds how many people each cell should have, and has.
func (s *Spawner) survey() {
	s.formParties()
	s.active = s.active[:0]
	if s.config.Everywhere > 0 {
		for i := range s.ground.cells {
			s.claim(int32(i), -1, 0, s.config.Everywhere)
		}
	} else {
		for i := range s.lookout.eyes {
			s.claimRound(int32(i))
		}
	}
	s.watch()
	s.count()
	s.shareOut()
	s.openAccounts()
}

// claimRound claims the cells that a viewer's areas cover.
func (s *Spawner) claimRound(viewer int32) {
	e := &s.lookout.eyes[viewer]
	for square := range s.ground.squares.near(plan(e.Eye), s.reach) {
		for i := s.ground.starts[square]; i < s.ground.starts[square+1]; i++ {
			for a := range s.areas {
				if e.covers(&s.areas[a], s.ground.cells[i].centre) {
					s.claim(i, viewer, int32(a), s.areas[a].Density)
				}
			}
		}
	}
}

func (s *Spawner) claim(index, viewer, shape int32, density float64) {
	c := &s.ground.cells[index]
	if c.round == s.round {
		eyes := s.lookout.eyes
		if density < c.density || density == c.density && apart2(eyes[viewer].Eye, c.centre) >= apart2(eyes[c.eye].Eye, c.centre) {
			return
		}
	} else {
		if c.round != s.round-1 {
			c.stocked, c.watched = 0, 0
		}
		c.round, c.have = s.round, 0
		s.active = append(s.active, index)
		s.zones[c.zone].round = s.round
	}
	c.eye, c.shape, c.density = viewer, shape, density
	c.want = density * s.zones[c.zone].factor * c.area
}

// watch samples, with one ray a cell a second, which ground lies in plain view of its viewer.
func (s *Spawner) watch() {
	const (
		every     = 5    // rounds
		weight    = 0.3  // of the newest sample
		plainView = 0.75 // of the sight distance: farther off, people are specks in the haze
	)
	sight := &s.config.Sight
	for _, i := range s.active {
		c := &s.ground.cells[i]
		if c.eye < 0 || (uint64(i)+s.round)%every != 0 || !s.mayLook() {
			continue
		}
		e := &s.lookout.eyes[c.eye]
		chest := lifted(s.ground.points[s.ground.pointIn(c, s.random.Float64())].At, 0.6*sight.Height)
		to := r3.Sub(chest, e.Eye)
		c.watched *= 1 - weight
		if d := r3.Norm(to); d < plainView*sight.Distance && r3.Dot(to, e.Look) >= d*e.view && s.lookout.clear(e.Eye, chest) {
			c.watched += weight
		}
	}
}

// count finds everyone in the pool, and adds ours to their kinds and cells.
func (s *Spawner) count() {
	s.held = zeroed(s.held, len(s.pool.limits))
	for i := range s.zones {
		clear(s.zones[i].leaders)
	}
	for slot := range s.people {
		kind, out := s.pool.Kind(slot)
		if !out {
			continue
		}
		s.place(slot, s.host.Position(slot))
		r := &s.people[slot]
		if !r.ours {
			continue
		}
		s.held[kind]++
		if r.cell = s.ground.cellAt(r.at); r.cell >= 0 && !r.companion {
			s.keepMix(r, kind)
		}
		if r.cell == r.goal {
			r.due = 0
		} else if s.now < r.due {
			r.cell = r.goal
		}
		if r.cell >= 0 && s.ground.cells[r.cell].round == s.round {
			s.ground.cells[r.cell].have++
		} else {
			r.cell = -1
		}
	}
}
