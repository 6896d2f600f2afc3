package timetable

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestAnOfferTakesTheSeatThatCountingWould(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		free := rapid.SliceOfN(rapid.IntRange(0, 3), 1, 60).Draw(t, "seats")
		lectures, all := make([]Lecture, len(free)), make([]int, len(free))
		for i := range lectures {
			lectures[i].Start, all[i] = float64(rapid.IntRange(0, 4).Draw(t, "start")), i
		}
		o := newOffer(all, lectures, free)
		for range 20 {
			busy, u := float64(rapid.IntRange(0, 5).Draw(t, "busy")), rapid.Float64Range(0, 0.999).Draw(t, "u")
			var seats []int
			for i, l := range lectures {
				if l.Start != busy {
					seats = append(seats, slices.Repeat([]int{i}, free[i])...)
				}
			}
			got, ok := o.take(func(h hours) bool { return h.start != busy }, u)
			if ok != (seats != nil) || ok && got != seats[int(u*float64(len(seats)))] {
				t.Fatalf("got %d, %v of %v", got, ok, seats)
			}
		}
	})
}
