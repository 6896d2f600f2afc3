package timetable

import (
	"cmp"
	"slices"
)

// Friends says who keeps company.
type Friends struct {
	Share float64 `json:"share" short:"true" min:"0" max:"1" doc:"The share of students who keep company: they come by one stop, and walk and lunch together where their days allow."`
	Size  [2]int  `json:"size" min:"2" max:"8" doc:"The fewest and the most in a circle of friends."`
}

// SetDefaults leaves everybody alone.
func (f *Friends) SetDefaults() { *f = Friends{Size: [2]int{2, 4}} }

// Befriend puts every student who has a lecture in a circle, most of them alone. Friends share their
// first lecture, and as many of the others as can be. It changes nobody's seats.
func Befriend(students []Student, f Friends) (circles [][]int) {
	var sociable []int
	for i, s := range students {
		switch {
		case s.Seats == nil:
		case draw(s.Luck, forCompany, 0) < f.Share:
			sociable = append(sociable, i)
		default:
			circles = append(circles, []int{i})
		}
	}
	slices.SortStableFunc(sociable, func(a, b int) int {
		return slices.CompareFunc(students[a].Seats, students[b].Seats, func(x, y Seat) int { return cmp.Compare(x.Lecture, y.Lecture) })
	})
	for len(sociable) > 0 {
		first := &students[sociable[0]]
		size := min(len(sociable), f.Size[0]+int(draw(first.Luck, forCircle, 0)*float64(f.Size[1]-f.Size[0]+1)))
		for students[sociable[size-1]].Seats[0].Lecture != first.Seats[0].Lecture {
			size--
		}
		if size < f.Size[0] {
			size = 1
		}
		circles, sociable = append(circles, sociable[:size:size]), sociable[size:]
	}
	return circles
}
