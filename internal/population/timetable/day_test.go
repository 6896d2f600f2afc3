package timetable

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/throng-crowd/throng/internal/rng"
)

// street returns a campus along a line: stops 0 and 1, canteens 2 and 3, lounge 4, and doors from 5.
func street(lectures []Lecture, along ...float64) *Campus {
	c := &Campus{Lectures: lectures, Stops: []Stop{{Site: 0, Name: "a"}, {Site: 1, Name: "b"}}, Canteens: []Site{2, 3}}
	c.SetDefaults()
	c.Metres = func(from, to Site) float64 { return math.Abs(along[from] - along[to]) }
	for i := range lectures {
		c.Doors = append(c.Doors, Site(5+i%(len(along)-5)))
	}
	return c
}

// day is one student's, with the pace of their circle.
type day struct {
	*Campus
	Student
	pace  float64
	trips []Trip
}

func (d day) walk(from, to Site) float64 { return d.Metres(from, to) / d.pace }

func forAnyDay(t *testing.T, check func(*rapid.T, day)) {
	rapid.Check(t, func(t *rapid.T) {
		students := someStudents(t)
		c := street(someLectures(t), rapid.SliceOfN(rapid.Float64Range(0, 1500), 6, 12).Draw(t, "sites")...)
		c.Friends.Share = rapid.SampledFrom([]float64{0, 0.7}).Draw(t, "friends")
		c.Gaps.Wait = rapid.SampledFrom([]string{"last", "next"}).Draw(t, "wait")
		c.Lounges = rapid.SampledFrom([][]Site{nil, {4}}).Draw(t, "lounges")
		Assign(students, c.Lectures, quarter)
		for _, circle := range Befriend(students, c.Friends) {
			pace := math.Inf(1)
			for _, i := range circle {
				pace = min(pace, students[i].Speed)
			}
			for i, trips := range c.Plan(students, circle) {
				check(t, day{c, students[circle[i]], pace, trips})
			}
		}
	})
}

const instant = 1e-3

func TestADayRunsFromAStopThroughEveryLectureToAStop(t *testing.T) {
	forAnyDay(t, func(t *rapid.T, d day) {
		first, last := d.trips[0], d.trips[len(d.trips)-1]
		if first.From > 1 || last.To > 1 || last.Purpose != ToHome {
			t.Fatalf("%v", d.trips)
		}
		if d.Metres(first.From, first.To) > d.Metres(1-first.From, first.To) || d.Metres(last.From, last.To) > d.Metres(last.From, 1-last.To) {
			t.Fatalf("another stop is nearer: %v", d.trips)
		}
		for i := 1; i < len(d.trips); i++ {
			if d.trips[i].From != d.trips[i-1].To || d.trips[i].Depart < d.trips[i-1].Depart {
				t.Fatalf("trip %d does not follow on: %v", i, d.trips)
			}
		}
		for _, seat := range d.Seats {
			l := d.Lectures[seat.Lecture]
			next := slices.IndexFunc(d.trips, func(trip Trip) bool { return trip.Depart >= l.End })
			if next < 1 || d.trips[next].From != d.Doors[seat.Lecture] || d.trips[next-1].Depart > l.Start {
				t.Fatalf("%v is missed or cut short: %v", l, d.trips)
			}
		}
	})
}

func TestOnlyTooShortABreakMakesAnybodyLate(t *testing.T) {
	forAnyDay(t, func(t *rapid.T, d day) {
		for _, trip := range d.trips {
			atOnce := slices.ContainsFunc(d.Seats, func(seat Seat) bool { return d.Lectures[seat.Lecture].End == trip.Depart })
			if trip.Purpose <= ToLunch && trip.Depart+d.walk(trip.From, trip.To) > trip.Due+instant && !atOnce {
				t.Fatalf("%v is late", trip)
			}
		}
	})
}

// hasTimeForLunch tries every gap, canteen and stop.
func (d day) hasTimeForLunch() bool {
	for gap := range len(d.Seats) + 1 {
		for _, canteen := range d.Canteens {
			there := min(d.walk(0, canteen), d.walk(1, canteen))
			from, until, on := 11*3600.0, 14*3600.0, there
			if gap > 0 {
				last := d.Seats[gap-1].Lecture
				from, there = max(from, d.Lectures[last].End), d.walk(d.Doors[last], canteen)
			}
			if gap < len(d.Seats) {
				next := d.Seats[gap].Lecture
				until, on = min(until, d.Lectures[next].Start), d.walk(canteen, d.Doors[next])
			}
			if from+there <= until-on-1800 {
				return true
			}
		}
	}
	return false
}

func TestLunchIsHadExactlyWhereThereIsTime(t *testing.T) {
	forAnyDay(t, func(t *rapid.T, d day) {
		meals := 0
		for i, trip := range d.trips {
			if trip.Purpose != ToLunch {
				continue
			}
			meals++
			on := d.trips[i+1]
			if !slices.Contains(d.Canteens, trip.To) || on.Depart < trip.Due+1800-instant || trip.Due+1800 > 14*3600+instant || d.Lounges == nil && trip.Depart < 11*3600-instant {
				t.Fatalf("%v, then %v", trip, on)
			}
		}
		if meals > 1 || d.hasTimeForLunch() != (meals == 1) {
			t.Fatalf("%d meals in %v", meals, d.trips)
		}
	})
}

func TestFriendsShareTheirFirstLecture(t *testing.T) {
	forAnyAssignment(t, func(t *rapid.T, o outcome) {
		circles := make([]int, len(o.students))
		for _, circle := range Befriend(o.students, Friends{Share: 0.8, Size: [2]int{3, 4}}) {
			for _, i := range circle {
				circles[i]++
				if len(circle) == 2 || len(circle) > 4 || o.students[i].Seats[0].Lecture != o.students[circle[0]].Seats[0].Lecture {
					t.Fatalf("the circle %v", circle)
				}
			}
		}
		for i, s := range o.students {
			if circles[i] != min(1, len(s.Seats)) {
				t.Fatalf("%v is in %d circles", s, circles[i])
			}
		}
	})
}

func TestFriendsComeAndLunchTogetherAndPartForTheirLectures(t *testing.T) {
	const hour = 3600
	c := street([]Lecture{{Start: 9 * hour, End: 10 * hour}, {Start: 15 * hour, End: 16 * hour}, {Start: 12 * hour, End: 17 * hour}}, 0, 900, 300, 310, 0, 100, 200, 400)
	for seed := range uint64(20) {
		students := []Student{
			{Luck: rng.New(seed, 0), Speed: 1.5, Seats: []Seat{{Lecture: 0}, {Lecture: 1}}},
			{Luck: rng.New(seed, 1), Speed: 1.1, Seats: []Seat{{Lecture: 0}, {Lecture: 2}}},
		}
		trips := c.Plan(students, []int{0, 1})
		if !reflect.DeepEqual(trips[0][:2], trips[1][:2]) || trips[0][1].Purpose != ToLunch || trips[0][2].To == trips[1][2].To {
			t.Fatalf("%v\n%v", trips[0], trips[1])
		}
	}
}

func TestStopsAreTakenByTheirWeightsAndANewOneOnlyGains(t *testing.T) {
	c := street([]Lecture{{Start: 9 * 3600, End: 15 * 3600}}, 0, 900, 300, 310, 50, 100)
	stopOf := func(i int, stops ...Stop) Site {
		c.Stops = stops
		trips := c.Plan([]Student{{Luck: rng.New(uint64(i)), Speed: 1, Seats: []Seat{{}}}}, []int{0})[0]
		if trips[0].From != trips[1].To {
			t.Fatalf("they leave by another stop: %v", trips)
		}
		return trips[0].From
	}
	var counts [5]float64
	for i := range 4000 {
		before, after := stopOf(i, Stop{0, "a", 1}, Stop{1, "b", 3}), stopOf(i, Stop{4, "c", 4}, Stop{0, "a", 1}, Stop{1, "b", 3})
		if counts[after]++; after != before && after != 4 {
			t.Fatalf("student %d moved from %d to %d", i, before, after)
		}
	}
	if math.Abs(counts[0]-500) > 70 || math.Abs(counts[1]-1500) > 100 {
		t.Errorf("%v", counts)
	}
}

func TestALongGapIsSpentInALounge(t *testing.T) {
	c := street([]Lecture{{Start: 14 * 3600, End: 15 * 3600}, {Start: 17 * 3600, End: 18 * 3600}}, 0, 900, 300, 310, 50, 100, 200)
	c.Lounges, c.Lunch.Share = []Site{4}, 0
	purposes := func() (list []Purpose) {
		for _, trip := range c.Plan([]Student{{Speed: 1, Seats: []Seat{{Lecture: 0}, {Lecture: 1}}}}, []int{0})[0] {
			list = append(list, trip.Purpose)
		}
		return list
	}
	if got := purposes(); !slices.Equal(got, []Purpose{ToLecture, ToGap, ToLecture, ToHome}) {
		t.Errorf("got %v", got)
	}
	if c.Gaps.Least = 2 * 3600; len(purposes()) != 3 {
		t.Errorf("with too short a gap: %v", purposes())
	}
}
