package population

import (
	"github.com/throng-crowd/throng/internal/crowd"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/note"
)

// begin puts everybody where their plan has them at a time of day: at home, indoors, or on their way.
func (s *timetableSource) begin(clock float64) {
	s.begun, s.now, s.clock = true, clock, clock
	for ordinal := range int32(len(s.students)) {
		st := &s.students[ordinal]
		s.of.note(uint64(ordinal), note.Note{Kind: NoteEnrolled, Name: st.faculty, Value: float64(st.lectures)})
		if st.lectures == 0 {
			s.of.note(uint64(ordinal), note.Note{Kind: NoteNoLecture, Name: st.faculty})
		}
		for st.next < len(st.trips) && s.walked(ordinal) >= 1 {
			st.next++
		}
		if st.next < len(st.trips) {
			st.at = st.trip().From
		}
		s.wait(ordinal)
	}
	detours := map[*route]*route{}
	for ordinal := range int32(len(s.students)) {
		if st := &s.students[ordinal]; st.indoors && st.midnight+st.trip().Depart < s.now && s.of.plan.pool.Room(s.of.plan.placedKind()) > 0 {
			s.catchUp(ordinal, detours)
		}
	}
}

// walked returns the share of their next trip that a student would have behind them by now.
func (s *timetableSource) walked(ordinal int32) float64 {
	trip, p := s.students[ordinal].trip(), s.who(ordinal)
	return (s.now - trip.Depart) * float64(p.Speed(s.of.plan.catalog)) / max(1, s.metres(trip.From, trip.To))
}

// catchUp sets a student down on their route. If closures leave them none, they start from its beginning.
func (s *timetableSource) catchUp(ordinal int32, detours map[*route]*route) {
	trip, mesh := s.students[ordinal].trip(), s.mesh
	r := s.route(trip.From, trip.To)
	if len(s.of.manager.closed) > 0 && r.corners != nil {
		if mesh = s.of.manager.overlay; detours[r] == nil {
			detours[r] = r.avoiding(mesh)
		}
		r = detours[r]
	}
	if r.corners == nil {
		return
	}
	at, way := r.along(mesh, float32(s.walked(ordinal)))
	spots, taken := spotsRound(mesh, at), -1
	s.setOut(ordinal, way, func() navmesh.Point {
		taken++
		return spots[taken%len(spots)]
	})
}

func (r *route) avoiding(closed *navmesh.Mesh) *route {
	if r.isOpen(closed) {
		return r
	}
	corners, metres, ok := crowd.NewSearcher(closed).Route(r.corners[0], r.corners[len(r.corners)-1], nil)
	if !ok {
		return &route{}
	}
	return &route{corners: corners, metres: metres}
}
