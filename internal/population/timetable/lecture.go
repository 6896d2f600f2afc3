// Package timetable turns a table of lectures into each student's day. It knows no level and no crowd.
//
// [Read] gives the lectures, [Enrol] the students' faculties, and [Assign] their seats. [Befriend] groups
// them, and [Campus.Plan] adds lunch and says when each walks where.
package timetable

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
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

// Warnf is [Lecture.Errorf] for a warning.
func (l *Lecture) Warnf(at diag.Place, format string, args ...any) *diag.Problem {
	p := l.Errorf(at, format, args...)
	p.Warning = true
	return p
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
	facultyColumn:  {Name: "faculty", Aliases: []string{"department", "school", "Fakultät", "Fakultaet", "Fachbereich"}},
	buildingColumn: {Name: "building", Aliases: []string{"building ref", "building name", "building number", "building no", "building code", "building id", "bldg", "Gebäude", "Gebaeude"}},
	seatsColumn:    {Name: "seats", Aliases: []string{"capacity", "number of seats", "places", "students", "enrolment", "enrollment", "participants", "size", "Plätze", "Plaetze", "Teilnehmer", "number"}, Vague: []string{"number", "size"}},
	startColumn:    {Name: "start", Aliases: []string{"start time", "starts", "begin", "begins", "from", "Beginn", "von"}},
	endColumn:      {Name: "end", Aliases: []string{"end time", "ends", "finish", "until", "to", "Ende", "bis"}},
	roomColumn:     {Name: "room", Aliases: []string{"room number", "room no", "room name", "Raum"}, Optional: true},
	doorColumn:     {Name: "door", Aliases: []string{"door name", "door number", "entrance", "Eingang"}, Optional: true},
	weekdayColumn:  {Name: "weekday", Aliases: []string{"weekdays", "day", "days", "day of week", "day of the week", "Wochentag", "Tag"}, Optional: true, Resembles: namesDays},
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
		lectures = append(lectures, l)
	}
	if problems != nil {
		return lectures, problems
	}
	return lectures, slices.Concat(t.Warnings, warnOfNight(lectures, t.Rows), warnOfWeeks(lectures, t.Rows))
}

// warnOfNight catches an afternoon on the twelve-hour clock.
func warnOfNight(lectures []Lecture, rows [][]table.Cell) diag.List {
	const dawn = 6 * 3600
	i := slices.IndexFunc(lectures, func(l Lecture) bool { return l.Start < dawn })
	if i < 0 {
		return nil
	}
	l := &lectures[i]
	return diag.List{l.Warnf(rows[i][startColumn].Place, `this lecture starts at %v, at night; if the afternoon is meant, add "PM" or use 24 hours`, config.Clock(l.Start))}
}

// warnOfWeeks catches a term that is listed week by week, all of whose Mondays would be run as one.
func warnOfWeeks(lectures []Lecture, rows [][]table.Cell) diag.List {
	dates := map[Weekdays]string{}
	for i, l := range lectures {
		date := rows[i][dateColumn]
		if dates[l.Days] = cmp.Or(dates[l.Days], date.Text); date.Text != "" && date.Text != dates[l.Days] {
			return diag.List{l.Warnf(date.Place, "an earlier row for %v has another date, and both are run on one day; keep one week's rows", l.Days)}
		}
	}
	return nil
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
