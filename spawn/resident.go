package spawn

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"
)

// resident is what a spawner knows of a slot.
type resident struct {
	at       r3.Vec // as of this round; kept for others' people too
	neighbor int32  // one more than the next slot in the same square, or zero

	ours      bool
	pinned    bool
	companion bool  // came with a leader, who is still here
	mate      int32 // the next slot round their group; their own if they are alone
	cell      int32 // where they count in this round, or −1
	keeper    int32 // the viewer whose despawn area held them last: the first to try

	share    float64 // the least share that their kind has had where they stood
	unwanted bool    // their kind's share fell, and the lot fell on them
	swapped  bool    // and it fell because the settings changed
	expires  float64 // when to look next whether they may make way
	misses   uint8   // how many such looks in a row found them unseen

	goal int32   // the cell to which they were sent
	due  float64 // until when they count there
}

// occupants heads the list of everyone in a square, if round is the spawner's.
type occupants struct {
	round uint64
	first int32 // one more than a slot
}

// Release ends the spawner's charge of someone, who stays in the level: the caller checks the slot in
// when it likes. Call it before checking in any slot that the spawner checked out.
func (s *Spawner) Release(slot int) {
	if slot >= len(s.people) || !s.people[slot].ours {
		return
	}
	r := &s.people[slot]
	last := r.mate
	for s.people[last].mate != int32(slot) {
		last = s.people[last].mate
	}
	s.people[last].mate = r.mate
	if heir := &s.people[r.mate]; !r.companion {
		heir.companion, heir.expires = false, r.expires
	}
	r.ours = false
}

// Pin keeps someone, and their group, in the level until they are unpinned. They still count as its people.
func (s *Spawner) Pin(slot int, pinned bool) {
	if slot < len(s.people) && s.people[slot].ours {
		s.people[slot].pinned = pinned
	}
}

// group yields the slots of a group, starting with the one given.
func (s *Spawner) group(slot int) func(yield func(int) bool) {
	return func(yield func(int) bool) {
		for member := slot; yield(member); {
			if member = int(s.people[member].mate); member == slot {
				return
			}
		}
	}
}

// place notes where the slot's body is in this round.
func (s *Spawner) place(slot int, at r3.Vec) {
	list := &s.bodies[s.ground.squares.index(plan(at))]
	if list.round != s.round {
		*list = occupants{round: s.round}
	}
	s.people[slot].at, s.people[slot].neighbor, list.first = at, list.first, int32(slot+1)
}

// unplace undoes place, so that the slot can be used again in the same round.
func (s *Spawner) unplace(slot int) {
	link := &s.bodies[s.ground.squares.index(plan(s.people[slot].at))].first
	for *link != int32(slot+1) {
		link = &s.people[*link-1].neighbor
	}
	*link = s.people[slot].neighbor
}

// vacant reports whether someone may appear at the spot without being on top of an NPC or a viewer.
func (s *Spawner) vacant(feet r3.Vec) bool {
	const viewerRoom = 1.5 // metres more than for an NPC: nobody appears in a player's face
	gap := s.config.Gap
	for square := range s.ground.squares.near(plan(feet), gap) {
		if s.bodies[square].round != s.round {
			continue
		}
		for link := s.bodies[square].first; link != 0; link = s.people[link-1].neighbor {
			if at := s.people[link-1].at; across2(at, feet) < gap*gap && math.Abs(at.Y-feet.Y) < floorGap {
				return false
			}
		}
	}
	return !s.lookout.within(lifted(feet, 0.8*s.config.Sight.Height), gap+viewerRoom)
}
