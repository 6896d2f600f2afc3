package timetable

import (
	"cmp"
	"maps"
	"slices"

	"github.com/throng-crowd/throng/internal/rng"
)

// Student is one person of a timetable's population.
type Student struct {
	Luck    rng.Stream // their own, so that they draw the same whoever else there is
	Speed   float64    // m/s
	Faculty string
	Seats   []Seat // by the start of their lectures
}

// Seat is a place in a lecture.
type Seat struct {
	Lecture int
	Round   int // in which it was given, from one
}

// The purposes for which a student, or a circle of them, draws.
const (
	forTurn = iota
	forSeat
	forCompany
	forCircle
	forStop
	forAppetite
	forMeal
	forEarly
	forLinger
)

func draw(luck rng.Stream, purpose, key int) float64 {
	r := luck.Sub(uint64(purpose)).Sub(uint64(key))
	return r.Float64()
}

// SeatsByFaculty returns the shares that faculties have by default.
func SeatsByFaculty(lectures []Lecture) map[string]float64 {
	seats := map[string]float64{}
	for _, l := range lectures {
		seats[l.Faculty] += float64(l.Seats)
	}
	return seats
}

// Enrol gives each student in turn to the faculty that is furthest behind its share (Sainte-Laguë's
// method), so that more students change nobody's faculty. Some share must be above zero.
func Enrol(students []Student, shares map[string]float64) {
	faculties := slices.Sorted(maps.Keys(shares))
	claims, counts := make([]float64, len(faculties)), make([]float64, len(faculties))
	for f, faculty := range faculties {
		claims[f] = shares[faculty]
	}
	for i := range students {
		f := slices.Index(claims, slices.Max(claims))
		students[i].Faculty = faculties[f]
		counts[f]++
		claims[f] = shares[faculties[f]] / (2*counts[f] + 1)
	}
}

const (
	ownRounds  = 2 // in which students keep to their own faculty
	sureRounds = 3
)

// Assign gives out seats in rounds, at most one to a student in each, and returns how many rounds ran.
// Two lectures clash unless margin seconds lie between them.
func Assign(students []Student, lectures []Lecture, margin float64) (rounds int) {
	a := assignment{lectures: lectures, margin: margin, free: make([]int, len(lectures))}
	for i, l := range lectures {
		a.free[i] = l.Seats
	}
	for {
		if rounds++; rounds == 1 || rounds == ownRounds+1 {
			a.offer(rounds)
		}
		filled := a.round(students, rounds)
		if rounds >= sureRounds && (filled == 0 || !slices.ContainsFunc(students, func(s Student) bool { return s.Seats == nil })) {
			return rounds
		}
	}
}

type assignment struct {
	lectures []Lecture
	margin   float64
	free     []int             // seats, by lecture
	offers   map[string]*offer // by [audience]
}

// audience names those who are offered the same lectures in a round.
func audience(faculty string, round int) string {
	if round <= ownRounds {
		return faculty
	}
	return ""
}

func (a *assignment) offer(round int) {
	offered := map[string][]int{}
	for i, l := range a.lectures {
		offered[audience(l.Faculty, round)] = append(offered[audience(l.Faculty, round)], i)
	}
	a.offers = map[string]*offer{}
	for to, some := range offered {
		a.offers[to] = newOffer(some, a.lectures, a.free)
	}
}

// round serves those with the fewest lectures first, and equals in a random order.
func (a *assignment) round(students []Student, round int) (filled int) {
	type turn struct {
		student int
		rank    float64
	}
	turns := make([]turn, len(students))
	for i, s := range students {
		turns[i] = turn{i, float64(len(s.Seats)) + draw(s.Luck, forTurn, round)}
	}
	slices.SortFunc(turns, func(a, b turn) int { return cmp.Or(cmp.Compare(a.rank, b.rank), a.student-b.student) })
	for _, t := range turns {
		s := &students[t.student]
		offered := a.offers[audience(s.Faculty, round)]
		if offered == nil {
			continue
		}
		if lecture, ok := offered.take(func(h hours) bool { return !a.clashes(s, h) }, draw(s.Luck, forSeat, round)); ok {
			s.Seats = append(s.Seats, Seat{lecture, round})
			slices.SortFunc(s.Seats, func(x, y Seat) int { return cmp.Compare(a.lectures[x.Lecture].Start, a.lectures[y.Lecture].Start) })
			filled++
		}
	}
	return filled
}

func (a *assignment) clashes(s *Student, h hours) bool {
	for _, seat := range s.Seats {
		if held := &a.lectures[seat.Lecture]; h.start < held.End+a.margin && held.Start < h.end+a.margin {
			return true
		}
	}
	return false
}
