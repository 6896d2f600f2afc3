package population

import (
	"cmp"
	"math"
	"slices"

	"github.com/throng-crowd/throng/internal/behavior"
	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/note"
	"github.com/throng-crowd/throng/internal/person"
	"github.com/throng-crowd/throng/internal/population/timetable"
)

// The kinds of note that a timetable adds to [note.TripBegan], whose Value is the metres of the route with
// nothing closed, and [note.TripEnded].
const (
	NoteEnrolled  = "enrolled"       // at the start: Name is their faculty, and Value how many lectures they have
	NoteNoLecture = "no_lecture"     // likewise, for those who have none
	NoteGoal      = "trip_goal"      // as a trip begins: Name is where to, and Value the time of day at which they are due, or zero
	NotePurpose   = "trip_purpose"   // likewise: Name is lecture, lunch, gap or home, and Value the lecture's row, or zero
	NoteAbandoned = "trip_abandoned" // in place of its end: they turned back to Name; or, with none, were taken out
)

const day = float64(config.Day)

func (s *timetableSource) step(t Tick) {
	if !s.begun {
		s.begin(t.Clock)
	}
	s.now, s.clock = s.now+math.Mod(t.Clock-s.clock+day, day), t.Clock
	for s.idle() <= 0 && s.of.plan.pool.Room(s.of.plan.placedKind()) > 0 {
		if a := s.alarms.Take(); a.count == s.students[a.student].alarm {
			s.wake(a)
		}
	}
}

// idle returns the seconds on the clock until the next alarm.
func (s *timetableSource) idle() float64 {
	switch {
	case !s.begun:
		return 0
	case len(s.alarms) == 0:
		return math.Inf(1)
	}
	return s.alarms[0].time - s.now
}

func (s *timetableSource) setAlarm(ordinal int32, time float64, atDoor bool) {
	st := &s.students[ordinal]
	st.alarm++
	s.alarms.Add(alarm{time, ordinal, st.alarm, atDoor})
}

// wait puts a student indoors until their next trip that leads anywhere else.
func (s *timetableSource) wait(ordinal int32) {
	st := &s.students[ordinal]
	for st.next < len(st.trips) && st.trip().To == st.at {
		st.next++
	}
	if st.next == len(st.trips) {
		if s.oneDay || st.trips == nil {
			return
		}
		st.next, st.at, st.midnight = 0, st.trips[0].From, st.midnight+day
	}
	st.indoors = true
	s.setAlarm(ordinal, max(s.now, st.midnight+st.trip().Depart), false)
}

// wake has a student take their turn at the door, and come out when it has come.
func (s *timetableSource) wake(a alarm) {
	const stopFlow = 8 // people a second: a stop is wide
	from, flow := s.sites[s.students[a.student].at], s.DoorFlow
	if from.isStop {
		flow = stopFlow
	}
	if !a.atDoor {
		turn := max(a.time, from.free)
		if from.free = turn + 1/flow; turn > s.now {
			s.setAlarm(a.student, turn, true)
			return
		}
	}
	st := &s.students[a.student]
	var way geom.Vec2
	if r := s.route(st.at, st.trip().To); r.corners != nil {
		_, way = r.along(s.mesh, 0)
	}
	s.setOut(a.student, way, func() navmesh.Point {
		from.turn++
		return from.spots[from.turn%len(from.spots)]
	})
}

// setOut gives bodies to a student and to the friends who wait there for the same trip.
func (s *timetableSource) setOut(ordinal int32, way geom.Vec2, spot func() navmesh.Point) {
	st := &s.students[ordinal]
	leader := s.embody(ordinal, Arrival{At: spot(), Facing: way, Leader: -1})
	for _, i := range st.circle {
		friend := &s.students[i]
		if !friend.indoors || friend.at != st.at || friend.midnight != st.midnight || s.of.plan.pool.Room(s.of.plan.placedKind()) <= 0 {
			continue
		}
		if theirs := friend.trip(); theirs.To == st.trip().To && theirs.Depart == st.trip().Depart {
			s.embody(int32(i), Arrival{At: spot(), Facing: way, Leader: leader, Relation: person.Friends})
		}
	}
}

func (s *timetableSource) embody(ordinal int32, a Arrival) int32 {
	st, p := &s.students[ordinal], s.of
	slot, _ := p.plan.pool.CheckOut(p.plan.placedKind())
	st.indoors, st.alarm = false, st.alarm+1
	s.send(st)
	a.Slot, a.Kind, a.Errand, a.Again = int32(slot), s.who(ordinal).Kind, &st.errand, st.next+1 < len(st.trips)
	a.Population, a.Ordinal, a.Identity, a.Behavior = p.name, uint64(ordinal), p.key.Sub(uint64(ordinal)), cmp.Or(p.behavior, behavior.Travel)
	s.walking[a.Slot], p.manager.owners[slot], p.manager.kinds[slot] = ordinal, p, int32(a.Kind)
	p.manager.host.Enter(a)

	trip, row := st.trip(), 0
	if trip.Lecture >= 0 {
		row = s.lectures[trip.Lecture].Row
	}
	p.note(a.Ordinal, note.Note{Kind: note.TripBegan, Name: s.sites[st.at].name, Value: s.metres(st.at, trip.To)})
	p.note(a.Ordinal, note.Note{Kind: NoteGoal, Name: s.sites[trip.To].name, Value: trip.Due})
	p.note(a.Ordinal, note.Note{Kind: NotePurpose, Name: trip.Purpose.String(), Value: float64(row)})
	return a.Slot
}

func (s *timetableSource) send(st *student) {
	trip := st.trip()
	st.errand.Send(&s.sites[st.at].Site, &s.sites[trip.To].Site, s.route(st.at, trip.To).trail, trip.Purpose == timetable.ToHome)
}

// release takes a student indoors. One who lost their body anywhere else is done for the day.
func (s *timetableSource) release(slot int32) {
	ordinal := s.walking[slot]
	delete(s.walking, slot)
	st := &s.students[ordinal]
	e, ended := &st.errand, note.Note{Kind: NoteAbandoned}
	if e.Reached == nil {
		st.next = len(st.trips)
	} else {
		st.at = s.numbers[e.Reached.Place]
		ended.Name = s.sites[st.at].name
		if e.Reached != e.From || slices.Contains(e.To.Others, e.From) {
			ended.Kind = note.TripEnded
		}
		if due := st.trip().Due; due > 0 && ended.Kind == note.TripEnded {
			ended.Value = max(0, s.now-st.midnight-due)
		}
		st.next++
	}
	s.of.note(uint64(ordinal), ended)
	s.wait(ordinal)
}

func (s *timetableSource) outlook() Outlook {
	for len(s.alarms) > 0 && s.alarms[0].count != s.students[s.alarms[0].student].alarm {
		s.alarms.Take()
	}
	if !s.begun || len(s.alarms) > 0 {
		return Scheduled
	}
	return Finished
}

func (*timetableSource) mayLeave(int32) bool { return true }
