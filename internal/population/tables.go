package population

import (
	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/population/timetable"
)

// Tables returns the rows that each population has read from a file, without their places in it.
func Tables(populations map[string]Settings) map[string][]timetable.Lecture {
	tables := map[string][]timetable.Lecture{}
	for name, s := range populations {
		if t, ok := s.Own.(*Timetable); ok {
			for _, l := range t.lectures {
				l.BuildingAt, l.DoorAt = diag.Place{}, diag.Place{}
				tables[name] = append(tables[name], l)
			}
		}
	}
	return tables
}
