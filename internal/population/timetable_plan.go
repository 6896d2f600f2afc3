package population

import (
	"math"
	"reflect"
	"slices"

	"github.com/throng-crowd/throng/internal/behavior"
	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/person"
	"github.com/throng-crowd/throng/internal/population/timetable"
)

// timetableSource gives each student a body for each trip.
type timetableSource struct {
	*Timetable
	*atlas
	of      *population
	chances []float64 // of the kinds of NPC
	start   config.Clock
	oneDay  bool   // otherwise each day is like the last
	finish  func() // nil once it has been called

	progress
}

// progress is how far the day has come. It is all that a reload hands on.
type progress struct {
	students []student
	walking  map[int32]int32 // the student in each slot
	alarms   alarms
	begun    bool
	now      float64 // seconds since the first midnight
	clock    float64 // as it then stood
}

type student struct {
	errand   behavior.Errand
	trips    []timetable.Trip
	circle   []int // with themself
	faculty  string
	lectures int

	next     int            // the trip that they are on, or wait for
	midnight float64        // of the day that it belongs to
	at       timetable.Site // where they are indoors, or set out from
	indoors  bool           // and waiting for a trip
	alarm    uint32         // counts their alarms; only the latest rings
}

func (s *student) trip() *timetable.Trip { return &s.trips[s.next] }

func (t *Timetable) lay(at diag.Scope, of *population, w *World) source {
	chances := chancesOf(w.Catalog, t.npcs())
	if t.lectures == nil || !anyChance(chances) {
		return nil // the mistake has been reported
	}
	if of.group != nil {
		at.In("group").Errorf(`students keep company with each other; use "friends" in place of "group"`)
	}
	campus, atlas := t.layCampus(at, of.key.Sub(math.MaxUint64), w)
	if campus == nil {
		return nil
	}
	s := &timetableSource{Timetable: t, atlas: atlas, of: of, chances: chances, start: w.Clock, oneDay: w.Headless}
	enrolled := s.enrol(w.Catalog)
	s.warn(at, enrolled)
	s.finish = func() { s.planDays(campus, enrolled, w.Variables) }
	return s
}

// who returns a student as they are when they first get a body.
func (s *timetableSource) who(ordinal int32) (p person.Person) {
	p.Become(0, s.of.key.Sub(uint64(ordinal)))
	forKind := p.Random(person.ForKind)
	p.Kind = pick(s.chances, forKind.Float64())
	return p
}

func (s *timetableSource) enrol(c *person.Catalog) []timetable.Student {
	enrolled := make([]timetable.Student, s.Count)
	for i := range enrolled {
		p := s.who(int32(i))
		enrolled[i] = timetable.Student{Luck: p.Random(person.ForPlace), Speed: float64(p.Speed(c))}
	}
	timetable.Enrol(enrolled, s.shares())
	timetable.Assign(enrolled, s.lectures, s.Margin.Seconds())
	return enrolled
}

// Finish does the long work that can find no mistake, and that a check therefore leaves out.
// [New] sees to it; call it before a reload, to keep it off the tick.
func (p *Plan) Finish() {
	for _, population := range p.populations {
		if s, ok := population.source.(*timetableSource); ok && s.finish != nil {
			s.finish()
			s.finish = nil
		}
	}
}

func (s *timetableSource) planDays(campus *timetable.Campus, enrolled []timetable.Student, variables int) {
	s.findRoutes(slices.Concat(campus.Doors, campus.Lounges, campus.Canteens))
	s.students, s.walking, s.alarms = make([]student, s.Count), make(map[int32]int32, s.Count), make(alarms, 0, 2*s.Count)
	for i, e := range enrolled {
		s.students[i] = student{faculty: e.Faculty, lectures: len(e.Seats)}
		s.students[i].errand.Reserve(make([]float64, variables))
	}
	for _, circle := range timetable.Befriend(enrolled, s.Friends) {
		for i, trips := range campus.Plan(enrolled, circle) {
			s.students[circle[i]].trips, s.students[circle[i]].circle = trips, circle
		}
	}
}

func (s *timetableSource) warn(at diag.Scope, enrolled []timetable.Student) {
	const noon = config.Day / 2 // at which a world with no clock starts
	without, first := 0, noon
	for _, e := range enrolled {
		if e.Seats == nil {
			without++
		} else {
			first = min(first, config.Clock(s.lectures[e.Seats[0].Lecture].Start))
		}
	}
	if without > 0 {
		at.In("count").Warnf("%d of the %d students get no lecture, since every seat is taken, and stay at home; lower the count", without, s.Count)
	}
	if s.start == noon && first < noon {
		at.Warnf(`the run starts at noon, and misses the morning; for the whole day, add "clock": "%v" to the world`, max(0, first-3600))
	}
}

// resume lets the day go on, with the new level's routes, unless the timetable, its places or the clock have changed.
func (s *timetableSource) resume(old source) bool {
	before, ok := old.(*timetableSource)
	if !ok || before.of.key != s.of.key || before.start != s.start || !s.sameSites(before.atlas) || !reflect.DeepEqual(before.Timetable, s.Timetable) {
		return false
	}
	s.progress = before.progress
	for i, site := range s.sites {
		site.turn, site.free = before.sites[i].turn, before.sites[i].free
	}
	for _, ordinal := range s.walking {
		s.send(&s.students[ordinal])
	}
	return true
}
