package timetable

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/throng-crowd/throng/internal/rng"
)

const quarter = 900 // seconds

func someLectures(t *rapid.T) []Lecture {
	return rapid.SliceOfN(rapid.Custom(func(t *rapid.T) Lecture {
		start := float64(rapid.IntRange(8*12, 17*12).Draw(t, "start")) * 300
		return Lecture{
			Faculty: fmt.Sprint(rapid.IntRange(0, 2).Draw(t, "faculty")), Seats: rapid.IntRange(0, 20).Draw(t, "seats"),
			Start: start, End: start + 300*float64(rapid.IntRange(1, 36).Draw(t, "length")),
		}
	}), 1, 14).Draw(t, "lectures")
}

// someStudents may belong to a faculty that has no lectures.
func someStudents(t *rapid.T) []Student {
	seed := rapid.Uint64().Draw(t, "seed")
	students := make([]Student, rapid.IntRange(0, 60).Draw(t, "students"))
	for i := range students {
		luck := rng.New(seed, uint64(i))
		students[i] = Student{Luck: luck, Speed: 0.8 + luck.Float64(), Faculty: fmt.Sprint(luck.IntN(4))}
	}
	return students
}

// outcome is an assignment, with ways to ask how it stood after any round.
type outcome struct {
	students []Student
	lectures []Lecture
	rounds   int
}

func forAnyAssignment(t *testing.T, check func(*rapid.T, outcome)) {
	rapid.Check(t, func(t *rapid.T) {
		o := outcome{students: someStudents(t), lectures: someLectures(t)}
		o.rounds = Assign(o.students, o.lectures, quarter)
		check(t, o)
	})
}

func (o outcome) taken(lecture, byRound int) (seats int) {
	for _, s := range o.students {
		for _, seat := range s.Seats {
			if seat.Lecture == lecture && seat.Round <= byRound {
				seats++
			}
		}
	}
	return seats
}

func (s Student) held(byRound int) []Seat {
	return slices.DeleteFunc(slices.Clone(s.Seats), func(seat Seat) bool { return seat.Round > byRound })
}

func apart(a, b Lecture) bool { return a.Start-b.End >= quarter || b.Start-a.End >= quarter }

func TestNoLectureIsFilledPastItsSeats(t *testing.T) {
	forAnyAssignment(t, func(t *rapid.T, o outcome) {
		for i, l := range o.lectures {
			if taken := o.taken(i, o.rounds); taken > l.Seats {
				t.Fatalf("%d sit on %d seats", taken, l.Seats)
			}
		}
	})
}

func TestARoundGivesAStudentOneLectureAtMost(t *testing.T) {
	forAnyAssignment(t, func(t *rapid.T, o outcome) {
		for _, s := range o.students {
			for round := 1; round <= o.rounds; round++ {
				if len(s.held(round))-len(s.held(round-1)) > 1 || len(s.held(o.rounds)) != len(s.Seats) || len(s.held(0)) > 0 {
					t.Fatalf("%v in %d rounds", s.Seats, o.rounds)
				}
			}
		}
	})
}

func TestTheFirstTwoRoundsKeepToTheOwnFaculty(t *testing.T) {
	forAnyAssignment(t, func(t *rapid.T, o outcome) {
		for _, s := range o.students {
			for _, seat := range s.held(2) {
				if o.lectures[seat.Lecture].Faculty != s.Faculty {
					t.Fatalf("%v is not of faculty %s", seat, s.Faculty)
				}
			}
		}
	})
}

func TestAQuarterOfAnHourLiesBetweenAStudentsLectures(t *testing.T) {
	forAnyAssignment(t, func(t *rapid.T, o outcome) {
		for _, s := range o.students {
			for i := 1; i < len(s.Seats); i++ {
				if a, b := o.lectures[s.Seats[i-1].Lecture], o.lectures[s.Seats[i].Lecture]; b.Start-a.End < quarter {
					t.Fatalf("%v follows %v", b, a)
				}
			}
		}
	})
}

// This also holds that any faculty is open from the third round, and that a gap of just the margin is no clash.
func TestNobodyGoesWithoutInARoundThatLeavesThemASeat(t *testing.T) {
	forAnyAssignment(t, func(t *rapid.T, o outcome) {
		for round := 1; round <= max(3, o.rounds); round++ {
			for i, l := range o.lectures {
				if o.taken(i, round) == l.Seats {
					continue
				}
				for _, s := range o.students {
					before := s.held(round - 1)
					clash := slices.ContainsFunc(before, func(seat Seat) bool { return !apart(l, o.lectures[seat.Lecture]) })
					if len(s.held(round)) == len(before) && !clash && (round >= 3 || l.Faculty == s.Faculty) {
						t.Fatalf("in round %d, %v could have had %v", round, s, l)
					}
				}
			}
		}
	})
}

func TestRoundsGoOnUntilAllHaveALectureOrNoSeatIsFilled(t *testing.T) {
	forAnyAssignment(t, func(t *rapid.T, o outcome) {
		for round := 1; round <= o.rounds; round++ {
			without := slices.ContainsFunc(o.students, func(s Student) bool { return len(s.held(round)) == 0 })
			filled := slices.ContainsFunc(o.students, func(s Student) bool { return len(s.held(round)) > len(s.held(round-1)) })
			if goesOn := round < 3 || without && filled; goesOn != (round < o.rounds) {
				t.Fatalf("%d rounds ran; after round %d, without: %v, filled: %v", o.rounds, round, without, filled)
			}
		}
	})
}

func TestThoseWithoutALectureAreServedFirst(t *testing.T) {
	forAnyAssignment(t, func(t *rapid.T, o outcome) {
		without := slices.ContainsFunc(o.students, func(s Student) bool { return s.Seats == nil })
		for _, s := range o.students {
			if without && len(s.Seats) > max(1, len(s.held(2))) {
				t.Fatalf("%v got more while somebody has none", s)
			}
		}
	})
}

func TestTheSameStudentsGetTheSameSeats(t *testing.T) {
	forAnyAssignment(t, func(t *rapid.T, o outcome) {
		again := slices.Clone(o.students)
		for i := range again {
			again[i].Seats = nil
		}
		if Assign(again, o.lectures, quarter); !reflect.DeepEqual(again, o.students) {
			t.Fatal("the seats differ")
		}
	})
}

func TestFacultiesGetTheirSharesWhateverTheCount(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		shares, total := SeatsByFaculty(append(someLectures(t), Lecture{Faculty: "3", Seats: 1})), 0.0
		for _, share := range shares {
			total += share
		}
		students := make([]Student, rapid.IntRange(1, 500).Draw(t, "students"))
		fewer := make([]Student, len(students)/2)
		Enrol(students, shares)
		if Enrol(fewer, shares); !reflect.DeepEqual(fewer, students[:len(fewer)]) {
			t.Fatal("more students changed somebody's faculty")
		}
		counts := map[string]float64{}
		for _, s := range students {
			counts[s.Faculty]++
		}
		for faculty, share := range shares {
			if due := share / total * float64(len(students)); math.Abs(counts[faculty]-due) > 1.5 || share == 0 && counts[faculty] > 0 {
				t.Fatalf("faculty %s has %v, not %v", faculty, counts[faculty], due)
			}
		}
	})
}
