// Package timetable turns a table of lectures into each student's day. It knows no level and no crowd.
//
// [Read] gives the lectures, [Enrol] the students' faculties, and [Assign] their seats. [Befriend] groups
// them, and [Campus.Plan] adds lunch and says when each walks where.
package timetable

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/files"
	"github.com/throng-crowd/throng/internal/table"
)

// Lecture is one row of a timetable.
type Lecture struct {
	Faculty, Building string
	Room, Door        string // either may be empty
	Seats             int
	Start, End        float64 // seconds since midnight
	Days              Weekdays

	Row                int        // as the user would count it
	BuildingAt, DoorAt diag.Place // their cells
}

// Errorf returns a mistake that names the lecture's row.
func (l *Lecture) Errorf(at diag.Place, format string, args ...any) *diag.Problem {
	return diag.Errorf(at, "row %d: %s", l.Row, fmt.Sprintf(format, args...))
}

const (
	facultyColumn = iota
	buildingColumn
	seatsColumn
	startColumn
	endColumn
	roomColumn
	doorColumn
	weekdayColumn
	dateColumn
)

var columns = []table.Column{
	facultyColumn:  {Name: "faculty", Aliases: []string{"department", "school", "Fakultät"}},
	buildingColumn: {Name: "building", Aliases: []string{"building ref", "building name", "building number", "Gebäude"}},
	seatsColumn:    {Name: "seats", Aliases: []string{"capacity", "number of seats", "places", "size", "Plätze", "number"}},
	startColumn:    {Name: "start", Aliases: []string{"start time", "starts", "begin", "begins", "from", "Beginn", "von"}},
	endColumn:      {Name: "end", Aliases: []string{"end time", "ends", "finish", "until", "to", "Ende", "bis"}},
	roomColumn:     {Name: "room", Aliases: []string{"Raum"}, Optional: true},
	doorColumn:     {Name: "door", Aliases: []string{"entrance", "Eingang"}, Optional: true},
	weekdayColumn:  {Name: "weekday", Aliases: []string{"weekdays", "day", "days", "day of week", "day of the week", "Wochentag", "Tag"}, Optional: true},
	dateColumn:     {Name: "date", Aliases: []string{"Datum"}, Optional: true},
}

// MostReported is how many rows' mistakes are worth listing.
const MostReported = 20

// Read returns the lectures of every day in a file, and its mistakes and warnings. The sheet may be empty.
// A mistake has no place if the file could not be read at all.
func Read(ref files.Ref, sheet string) ([]Lecture, diag.List) {
	t, err := table.ReadSheet(ref, sheet, columns...)
	if list, ok := errors.AsType[diag.List](err); ok {
		return nil, list
	} else if one, ok := errors.AsType[*diag.Problem](err); ok {
		return nil, diag.List{one}
	} else if err != nil {
		return nil, diag.List{{Message: err.Error()}}
	}
	return lecturesOf(t)
}

func lecturesOf(t *table.Table) (lectures []Lecture, problems diag.List) {
	r := reader{clock: t.Clock(startColumn, endColumn)}
	for _, row := range t.Rows {
		r.hasDays = r.hasDays || row[weekdayColumn].Text != ""
		r.date = cmp.Or(r.date, row[dateColumn].Text)
	}
	var nightly *diag.Problem
	spelt := map[string]string{} // each faculty as it first is
	for i, row := range t.Rows {
		l, problem := r.lecture(t.RowNumbers[i], row)
		if problem != nil {
			if problems = append(problems, problem); len(problems) == MostReported {
				break
			}
			continue
		}
		l.Faculty = cmp.Or(spelt[strings.ToLower(l.Faculty)], l.Faculty)
		spelt[strings.ToLower(l.Faculty)] = l.Faculty
		const dawn = 6 * 3600
		if lectures = append(lectures, l); l.Start < dawn && nightly == nil {
			nightly = l.Errorf(row[startColumn].Place, `this lecture starts at %v, at night; if the afternoon is meant, add "PM" or use 24 hours`, config.Clock(l.Start))
			nightly.Warning, problems = true, append(problems, nightly)
		}
	}
	return lectures, problems
}

type reader struct {
	clock   *table.Clock
	hasDays bool
	date    string // the first
}

// lecture reads a row, as far as its first mistake.
func (r reader) lecture(number int, row []table.Cell) (Lecture, *diag.Problem) {
	l := Lecture{
		Faculty: row[facultyColumn].Label(), Building: row[buildingColumn].Label(), Room: row[roomColumn].Label(), Door: row[doorColumn].Label(),
		Days: EveryDay, Row: number, BuildingAt: row[buildingColumn].Place, DoorAt: row[doorColumn].Place,
	}
	var failed [dateColumn + 1]error
	l.Seats, failed[seatsColumn] = row[seatsColumn].Count()
	l.Start, failed[startColumn] = r.clock.Read(row[startColumn])
	l.End, failed[endColumn] = r.clock.Read(row[endColumn])
	if r.hasDays {
		l.Days, failed[weekdayColumn] = ParseWeekdays(row[weekdayColumn].Text)
	} else if date := row[dateColumn].Text; date != "" && date != r.date {
		failed[dateColumn] = errors.New(`this is another day than the first row's; keep one day's rows, or add a column "weekday"`)
	}
	for i, column := range columns {
		if row[i].Text == "" && (!column.Optional || failed[i] != nil) {
			return l, l.Errorf(row[i].Place, "%s is empty; fill it in, or remove the row", column.Name)
		}
		if failed[i] != nil {
			return l, l.Errorf(row[i].Place, "%s: %v", column.Name, failed[i])
		}
	}
	if l.End <= l.Start {
		how := map[int]string{-1: "before it starts", 0: "as it starts"}[cmp.Compare(l.End, l.Start)]
		return l, l.Errorf(row[endColumn].Place, `this lecture ends at %v, %s at %v; correct one of the two (an afternoon is "14:00" or "2:00 PM")`, config.Clock(l.End), how, config.Clock(l.Start))
	}
	return l, nil
}
