package spawn

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"
)

const (
	triesInCell = 4
	triesNearby = 8
	nearbyStep  = 4.0 // metres by which each try nearby looks farther
	walkingPace = 0.9 // m/s as the crow flies, on a way with corners
)

// bringTo adds a group to a cell: in it if there is a hidden spot, and otherwise nearby, on its way there.
// It returns how many came.
func (s *Spawner) bringTo(index int32, kind int) int {
	c := &s.ground.cells[index]
	arrival := Arrival{Kind: kind, Goal: -1, Leader: -1, Facing: s.anyDirection()}
	for range triesInCell {
		if s.findSpot(c, &arrival) {
			return s.enterGroup(arrival, index)
		}
	}
	if c.eye < 0 {
		return 0
	}
	arrival.Goal = s.ground.pointIn(c, s.random.Float64())
	goal := s.ground.points[arrival.Goal].At
	for try := range triesNearby {
		near := s.ground.cellAt(r3.Add(goal, r3.Scale(nearbyStep*float64(try+1), s.anyDirection())))
		if near < 0 || !s.mayLook() {
			continue
		}
		from := &s.ground.cells[near]
		shares := s.zones[from.zone].shares
		if from.round == s.round && from.want > 0 && kind < len(shares) && shares[kind] > 0 && s.findSpot(from, &arrival) {
			if way := (r3.Vec{X: goal.X - arrival.At.X, Z: goal.Z - arrival.At.Z}); way != (r3.Vec{}) {
				arrival.Facing = r3.Unit(way)
			}
			return s.enterGroup(arrival, index)
		}
	}
	return 0
}

func (s *Spawner) anyDirection() r3.Vec {
	sin, cos := math.Sincos(2 * math.Pi * s.random.Float64())
	return r3.Vec{X: sin, Z: cos}
}

// findSpot tries one of the cell's points, or if someone stands on it, the ground that it stands for.
func (s *Spawner) findSpot(c *cell, a *Arrival) bool {
	a.Point = s.ground.pointIn(c, s.random.Float64())
	point := &s.ground.points[a.Point]
	if a.At = point.At; !s.free(a.Point, a.At) {
		reach := s.config.Gap + math.Sqrt(point.Ground/math.Pi)*s.random.Float64()
		var ok bool
		if a.At, ok = s.host.Beside(a.Point, r3.Scale(reach, s.anyDirection())); !ok || !s.free(a.Point, a.At) {
			return false
		}
	}
	return (c.eye < 0 || s.lookout.eyes[c.eye].covers(&s.areas[c.shape], a.At)) && !s.lookout.sees(a.At, true)
}

func (s *Spawner) free(point int, feet r3.Vec) bool {
	return s.vacant(feet) && (s.config.Taken == nil || !s.config.Taken(point, feet))
}

// enterGroup brings in a leader, and those of their companions for whom there is a slot and a hidden spot.
func (s *Spawner) enterGroup(first Arrival, goal int32) (size int) {
	leader := s.enter(first, goal)
	if s.config.Companions == nil {
		return 1
	}
	s.kinds = s.config.Companions(first.Kind, s.kinds[:0])
	size = 1
	for _, kind := range s.kinds {
		next := first
		next.Kind, next.Leader = kind, leader
		if s.pool.Room(kind) > 0 && s.findSpotBeside(&next, size) {
			s.enter(next, goal)
			size++
		}
	}
	return size
}

// findSpotBeside moves an arrival from the leader's spot to a free one close by, given how many stand there.
func (s *Spawner) findSpotBeside(a *Arrival, size int) bool {
	const tries = 12
	leader := r3.Sub(a.At, s.ground.points[a.Point].At)
	leader.Y = 0
	for try := range tries {
		reach := max(s.config.Gap, 0.5) * (1.05 + math.Sqrt(float64(size))*float64(try)/tries)
		at, ok := s.host.Beside(a.Point, r3.Add(leader, r3.Scale(reach, s.anyDirection())))
		if ok && s.free(a.Point, at) && !s.lookout.sees(at, true) {
			a.At = at
			return true
		}
	}
	return false
}

// enter checks someone out, whose kind has room, and counts them in the cell that they are for.
func (s *Spawner) enter(a Arrival, goal int32) (slot int) {
	a.Slot, _ = s.pool.CheckOut(a.Kind)
	c := &s.ground.cells[goal]
	r := resident{ours: true, mate: int32(a.Slot), cell: goal, goal: goal, keeper: max(0, c.eye)}
	if a.Leader >= 0 {
		r.companion, r.mate = true, s.people[a.Leader].mate
		s.people[a.Leader].mate = int32(a.Slot)
	} else {
		r.share = s.zones[c.zone].shares[a.Kind]
		r.expires = s.now + s.config.Stay*(0.5+s.random.Float64())
	}
	if a.Goal >= 0 {
		r.due = s.now + math.Sqrt(across2(a.At, s.ground.points[a.Goal].At))/walkingPace
	}
	a.FirstFill = c.eye >= 0 && s.lookout.eyes[c.eye].grace > 0
	s.people[a.Slot] = r
	s.place(a.Slot, a.At)
	c.have++
	s.partyOf(c).have++
	s.host.Enter(a)
	return a.Slot
}

// Relocate asks whether someone who entered in the last step, and has not been shown yet, may appear
// at another spot instead, such as on a bench. If so, the game must put them there. The spot must
// be as free and as hidden as any other, and on ground that the spawner fills.
func (s *Spawner) Relocate(slot int, feet r3.Vec) bool {
	index := s.ground.cellAt(feet)
	if slot >= len(s.people) || !s.people[slot].ours || index < 0 {
		return false
	}
	if c := &s.ground.cells[index]; c.round != s.round || c.want <= 0 {
		return false
	}
	r := &s.people[slot]
	s.unplace(slot)
	allowed := s.vacant(feet) && !s.lookout.sees(feet, true)
	if allowed {
		r.at, r.due = feet, 0
	}
	s.place(slot, r.at)
	return allowed
}
