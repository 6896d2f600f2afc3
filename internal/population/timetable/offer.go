package timetable

import "math/bits"

// hours are when a lecture is held. Many lectures share the same.
type hours struct{ start, end float64 }

// offer finds the nth free seat, among the lectures that fit somebody's day, without going through them all.
// The lectures are in blocks, under a Fenwick tree whose nodes count free seats for each of the hours.
type offer struct {
	lectures []int
	free     []int // seats, by lecture; shared with other offers
	hours    []hours
	held     []int // for each of the lectures, which of the hours
	block    int   // lectures in one; at least as many as the hours, so the tree is no larger than they are
	tree     [][]int
	total    []int // free seats, by hours

	fits []bool // by hours, for whoever is choosing
}

func newOffer(some []int, lectures []Lecture, free []int) *offer {
	o := &offer{lectures: some, free: free}
	numbers := map[hours]int{}
	for _, i := range some {
		h := hours{lectures[i].Start, lectures[i].End}
		if _, known := numbers[h]; !known {
			numbers[h], o.hours = len(o.hours), append(o.hours, h)
		}
		o.held = append(o.held, numbers[h])
	}
	o.block, o.total, o.fits = len(o.hours), make([]int, len(o.hours)), make([]bool, len(o.hours))
	o.tree = make([][]int, 2+len(some)/o.block)
	for node := range o.tree {
		o.tree[node] = make([]int, len(o.hours))
	}
	for at, i := range some {
		o.count(at, free[i])
	}
	return o
}

// count adds to the free seats of the lecture at an index.
func (o *offer) count(at, seats int) {
	o.total[o.held[at]] += seats
	for node := at/o.block + 1; node < len(o.tree); node += node & -node {
		o.tree[node][o.held[at]] += seats
	}
}

// take takes any free seat that fits with the same chance, given a number in [0, 1).
func (o *offer) take(fits func(hours) bool, u float64) (lecture int, ok bool) {
	for i, h := range o.hours {
		o.fits[i] = o.total[i] > 0 && fits(h)
	}
	seats := o.fitting(o.total)
	if seats == 0 {
		return 0, false
	}
	seat, blocks := int(u*float64(seats)), 0
	for step := 1 << bits.Len(uint(len(o.tree))); step > 0; step /= 2 {
		if blocks+step >= len(o.tree) {
			continue
		}
		if before := o.fitting(o.tree[blocks+step]); before <= seat {
			seat, blocks = seat-before, blocks+step
		}
	}
	for at := blocks * o.block; at < len(o.lectures); at++ {
		if lecture = o.lectures[at]; o.fits[o.held[at]] {
			if seat -= o.free[lecture]; seat < 0 {
				o.free[lecture]--
				o.count(at, -1)
				return lecture, true
			}
		}
	}
	return 0, false
}

func (o *offer) fitting(byHours []int) (seats int) {
	for i, free := range byHours {
		if o.fits[i] {
			seats += free
		}
	}
	return seats
}
