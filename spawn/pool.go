package spawn

import (
	"fmt"
	"slices"
)

// Pool deals out slot numbers, up to a limit for each kind of person. Kinds count from zero.
// Checking out and in allocates nothing, and Free() + Live() is always Size().
type Pool struct {
	limits, counts []int   // by kind
	kinds          []int32 // by slot; −1 if it is spare
	spare          []int32 // slots; the next to go out is last
	live, free     int
}

// NewPool returns a pool that has limits[k] slots for the kind k.
func NewPool(limits []int) *Pool {
	p := &Pool{}
	p.Resize(limits, nil)
	return p
}

// Resize changes the kinds and their limits. Whoever is out keeps their slot, and goes from the
// kind k to renumber[k]; nil leaves kinds as they are. Check in those of a kind that is gone first.
// A kind may be left over its limit: see [Pool.Room].
func (p *Pool) Resize(limits, renumber []int) {
	p.limits, p.counts = slices.Clone(limits), make([]int, len(limits))
	for slot := range p.kinds {
		kind, out := p.Kind(slot)
		if !out {
			continue
		}
		if renumber != nil {
			kind = renumber[kind]
		}
		if kind < 0 || kind >= len(limits) {
			panic(fmt.Sprintf("spawn: slot %d is still out, and its kind is gone; check it in before Resize", slot))
		}
		p.kinds[slot] = int32(kind)
		p.counts[kind]++
	}
	p.free = 0
	for kind := range limits {
		p.free += max(0, p.Room(kind))
	}
	for len(p.kinds) < p.Size() {
		p.kinds = append(p.kinds, -1)
	}
	p.spare = make([]int32, 0, len(p.kinds))
	for slot, kind := range slices.Backward(p.kinds) {
		if kind < 0 {
			p.spare = append(p.spare, int32(slot))
		}
	}
}

// CheckOut returns a slot for someone of the kind, unless the kind is at its limit.
func (p *Pool) CheckOut(kind int) (slot int, ok bool) {
	if p.Room(kind) <= 0 {
		return 0, false
	}
	slot, p.spare = int(p.spare[len(p.spare)-1]), p.spare[:len(p.spare)-1]
	p.kinds[slot] = int32(kind)
	p.counts[kind]++
	p.live++
	p.free--
	return slot, true
}

// CheckIn takes back a slot that is out.
func (p *Pool) CheckIn(slot int) {
	kind, out := p.Kind(slot)
	if !out {
		panic(fmt.Sprintf("spawn: slot %d was checked in, and is not out", slot))
	}
	p.kinds[slot] = -1
	p.spare = append(p.spare, int32(slot))
	p.counts[kind]--
	p.live--
	if p.Room(kind) > 0 {
		p.free++
	}
}

// Draw chooses among the kinds that have room, in proportion to chances[kind], given a
// random number u in [0, 1). It fails if none of them has a chance.
func (p *Pool) Draw(chances []float64, u float64) (kind int, ok bool) {
	total := 0.0
	for k, chance := range chances {
		if chance > 0 && p.Room(k) > 0 {
			total += chance
		}
	}
	left := u * total
	for k, chance := range chances {
		if chance > 0 && p.Room(k) > 0 {
			kind, ok = k, true
			if left -= chance; left < 0 {
				break
			}
		}
	}
	return kind, ok
}

// Kind returns the kind of whoever has the slot, if it is out.
func (p *Pool) Kind(slot int) (kind int, out bool) {
	if slot < 0 || slot >= len(p.kinds) || p.kinds[slot] < 0 {
		return 0, false
	}
	return int(p.kinds[slot]), true
}

// Room returns how many more of the kind may be checked out. It is negative if [Pool.Resize] left too many.
func (p *Pool) Room(kind int) int { return p.limits[kind] - p.counts[kind] }

// Live returns how many slots are out.
func (p *Pool) Live() int { return p.live }

// Free returns how many more may go out, of all kinds together.
func (p *Pool) Free() int { return p.free }

// Size returns the sum of the limits, plus anyone whom [Pool.Resize] left over a limit.
func (p *Pool) Size() int { return p.live + p.free }

// Slots returns a number that every slot is below: the length for the caller's arrays. It never falls.
func (p *Pool) Slots() int { return len(p.kinds) }
