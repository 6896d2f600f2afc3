package spawn

import "math"

// companyMetres is how near to a viewer someone is safe from being swapped for no pressing reason:
// a player who turns round expects to find the people whom they have just passed.
const companyMetres = 15

// retire is the despawner. It takes up where the last round ran out of rays.
func (s *Spawner) retire() {
	for range s.people {
		if !s.mayLook() {
			return
		}
		s.cursors.retire = (s.cursors.retire + 1) % len(s.people)
		slot := s.cursors.retire
		if r := &s.people[slot]; !r.ours || r.companion {
			continue
		}
		if s.mustGo(slot) || s.isSurplus(slot) {
			if s.unseen(slot) {
				s.dismiss(slot)
			}
		} else if s.hasOverstayed(slot) {
			s.dismiss(slot)
		}
	}
}

// mustGo reports whether a group is all left behind, or has someone who should no longer exist.
func (s *Spawner) mustGo(leader int) bool {
	behind := s.config.Everywhere <= 0
	for slot := range s.group(leader) {
		kind, _ := s.pool.Kind(slot)
		if s.people[slot].unwanted || s.pool.Room(kind) < 0 {
			return true
		}
		behind = behind && !s.isKept(&s.people[slot])
	}
	return behind
}

// isKept reports whether some viewer's despawn area holds the person.
func (s *Spawner) isKept(r *resident) bool {
	eyes := s.lookout.eyes
	for i := range eyes {
		if viewer := (int(r.keeper) + i) % len(eyes); eyes[viewer].covers(&s.despawn, r.at) {
			r.keeper = int32(viewer)
			return true
		}
	}
	return false
}

// isSurplus reports whether a group's slots are needed elsewhere, or its ground has too many.
func (s *Spawner) isSurplus(leader int) bool {
	r := &s.people[leader]
	if r.cell < 0 {
		return s.shortage >= 1 && s.config.Everywhere <= 0 // or else they only cross ground that has no points
	}
	size := 0.0
	for range s.group(leader) {
		size++
	}
	c := &s.ground.cells[r.cell]
	p, a := s.partyOf(c), &s.accounts[c.account]
	if c.have <= c.want*p.ration() {
		return false
	}
	if s.shortage >= 1 && p.have-size >= p.share && len(s.wants) > 1 {
		return true
	}
	if a.standing == fresh || a.due > -1 || a.have-size < a.want-a.band() {
		return false
	}
	// People in view cannot be taken, and the unseen ground of their account must not be emptied in their stead.
	if _, dither := math.Modf(float64(r.cell) * math.Phi); c.have <= math.Floor(c.want*p.ration()+dither) {
		return false
	}
	const crowded = 1.5
	return a.have > crowded*a.want+a.band() || !s.lookout.within(r.at, companyMetres)
}

// hasOverstayed reports whether a group's time is up, and it has been out of sight for some seconds.
func (s *Spawner) hasOverstayed(leader int) bool {
	const looks, interval = 3, 1.5
	r := &s.people[leader]
	if s.config.Stay <= 0 || s.now < r.expires {
		return false
	}
	r.expires = s.now + interval
	if s.lookout.within(r.at, companyMetres) || !s.unseen(leader) {
		r.misses = 0
		return false
	}
	r.misses++
	return r.misses >= looks
}

func (s *Spawner) unseen(leader int) bool {
	for slot := range s.group(leader) {
		if s.people[slot].pinned || s.lookout.Sees(s.people[slot].at) {
			return false
		}
	}
	return true
}

// dismiss takes a whole group out of the level.
func (s *Spawner) dismiss(leader int) {
	for slot := range s.group(leader) {
		r := &s.people[slot]
		if r.cell >= 0 {
			c := &s.ground.cells[r.cell]
			c.have--
			if r.swapped && !r.companion {
				s.zones[c.zone].swaps++
			}
			s.partyOf(c).have--
			if a := &s.accounts[c.account]; a.standing != fresh {
				a.have, a.due = a.have-1, min(a.due+1, max(a.due, 0))
			}
		}
		r.ours = false
		s.shortage--
		s.unplace(slot)
		s.host.Exit(slot)
		s.pool.CheckIn(slot)
	}
}
