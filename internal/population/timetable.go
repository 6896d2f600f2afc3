package population

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/throng-crowd/throng/internal/behavior"
	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/files"
	"github.com/throng-crowd/throng/internal/population/timetable"
)

// Timetable is the settings of students who go to lectures.
type Timetable struct {
	Lectures  config.File        `json:"lectures" required:"true" doc:"The table of lectures: CSV, xlsx or JSON, with faculty, building, seats, start and end, and optionally room, door and weekday."`
	Sheet     string             `json:"sheet" doc:"The workbook's sheet. Default: the only one with those columns."`
	Weekday   string             `json:"weekday" doc:"The day to run, such as \"Wednesday\". Needed if the table has several."`
	Count     int                `json:"count" required:"true" min:"0" max:"1000000" doc:"How many students there are."`
	NPC       config.Names       `json:"npc" doc:"Who they are: NPCs by name or tag, drawn by their chances. Default: adult. They do not count against \"max\"."`
	Faculties map[string]float64 `json:"faculties" min:"0" max:"1e9" doc:"Each faculty's share of the students, in any unit; one that is left out has none. Default: its seats."`
	Margin    config.Duration    `json:"margin" doc:"The least time between two lectures of one student."`
	Stops     config.Names       `json:"stops" doc:"The places to come and go by, of which each takes the nearest on foot. Default: all of kind \"stop\"."`
	Weights   map[string]float64 `json:"weights" min:"0" max:"1e9" doc:"Or a weight for each, by name or tag: a student draws one, and goes home by it. Places that share a tag share its weight."`
	DoorFlow  float64            `json:"door_flow" min:"0.1" max:"100" doc:"How many can come out of one door in a second."`
	timetable.Habits

	lectures []timetable.Lecture // of the weekday; nil until checked, or if there is a mistake
}

// SetDefaults sets what the population gets when it says nothing.
func (t *Timetable) SetDefaults() {
	*t = Timetable{Margin: 15 * 60, DoorFlow: 2}
	t.Habits.SetDefaults()
}

// Sources returns the files that the populations read.
func Sources(populations map[string]Settings) (sources []files.Ref) {
	for _, name := range slices.Sorted(maps.Keys(populations)) {
		if t, ok := populations[name].Own.(*Timetable); ok && t.Lectures.Name != "" {
			sources = append(sources, t.Lectures.Ref)
		}
	}
	return sources
}

// Buildings returns a test for the names by which the timetables know their buildings.
func Buildings(populations map[string]Settings) func(name string) bool {
	used := map[string]bool{}
	for _, s := range populations {
		if t, ok := s.Own.(*Timetable); ok {
			for _, l := range t.lectures {
				used[fold(l.Building)] = true
			}
			for _, name := range slices.Concat(t.Lunch.At, t.Gaps.At) {
				used[fold(name)] = true
			}
		}
	}
	delete(used, canteenTag) // many may share it
	return func(name string) bool { return used[fold(name)] }
}

// OnErrands returns the behaviour in which all its people start, companions too, if it sends them on errands.
func (s Settings) OnErrands() (name string, ok bool) {
	_, ok = s.Own.(*Timetable)
	return cmp.Or(s.Behavior, behavior.Travel), ok
}

// npcs returns the names and tags of those who are students.
func (t *Timetable) npcs() []string {
	if t.NPC == nil {
		return []string{"adult"}
	}
	return t.NPC
}

func (t *Timetable) check(at diag.Scope, npcs cast) {
	npcs.checkDraw(at, t.npcs(), "be a student")
	if t.Stops != nil && t.Weights != nil {
		at.In("weights").Errorf(`"weights" names the stops already; remove it or "stops"`)
	}
	if t.Weights != nil && !anyAboveZero(t.Weights) {
		at.In("weights").Errorf("no stop has a weight above 0, so nobody can come; raise one")
	}
	if t.Lunch.Until <= t.Lunch.From {
		at.In("lunch", "until").Errorf("lunch ends at %v, and starts at %v; correct one of the two", t.Lunch.Until, t.Lunch.From)
	}
	if size := t.Friends.Size; size[0] > size[1] {
		at.In("friends", "size").Errorf("the sizes are the wrong way round; write [%d, %d]", size[1], size[0])
	}
	if all := t.read(at.In("lectures")); all != nil {
		t.lectures = t.ofTheDay(at.In("weekday"), all)
	}
	if t.lectures != nil && !t.checkShares(at) {
		t.lectures = nil
	}
}

func anyAboveZero(weights map[string]float64) bool {
	return len(weights) > 0 && slices.Max(slices.Collect(maps.Values(weights))) > 0
}

func (t *Timetable) read(at diag.Scope) []timetable.Lecture {
	if t.Lectures.Name == "" {
		at.Errorf(`name the table of lectures, as in "lectures": "timetable.csv"`)
		return nil
	}
	lectures, problems := timetable.Read(t.Lectures.Ref, t.Sheet)
	for _, p := range problems {
		if p.File == "" {
			p.Place = at.Place()
		}
		at.Add(p)
	}
	if problems.Err() != nil {
		return nil
	}
	return lectures
}

// ofTheDay keeps the lectures of the weekday.
func (t *Timetable) ofTheDay(at diag.Scope, all []timetable.Lecture) []timetable.Lecture {
	var held timetable.Weekdays
	common := timetable.EveryDay
	for _, l := range all {
		held, common = held|l.Days, common&l.Days
	}
	day, err := timetable.ParseWeekdays(t.Weekday)
	switch {
	case t.Weekday == "" && held == common:
		return all
	case t.Weekday == "":
		at.Errorf(`the lectures are on %v; choose one of those with "weekday"`, held)
	case err != nil || day&(day-1) != 0:
		at.Errorf(`%q is not one day of the week; write it like "Wednesday"`, t.Weekday)
	case day&held == 0:
		at.Errorf("there is no lecture on %v; choose one of %v", day, held)
	default:
		return slices.DeleteFunc(all, func(l timetable.Lecture) bool { return l.Days&day == 0 })
	}
	return nil
}

func (t *Timetable) checkShares(at diag.Scope) (ok bool) {
	seats := timetable.SeatsByFaculty(t.lectures)
	known := slices.Sorted(maps.Keys(seats))
	for name := range t.Faculties {
		if !slices.ContainsFunc(known, func(k string) bool { return strings.EqualFold(k, name) }) {
			at.In("faculties", name).Warnf("%s; its students get lectures only from the third round", diag.Unknown("faculty", name, known))
		}
	}
	switch {
	case !anyAboveZero(seats):
		at.In("lectures").Errorf("no lecture has a seat; fill in the seats")
	case t.Faculties != nil && !anyAboveZero(t.Faculties):
		at.In("faculties").Errorf("no faculty has a share above 0; raise one")
	default:
		return true
	}
	return false
}

// shares returns each faculty's, by its name as the table spells it.
func (t *Timetable) shares() map[string]float64 {
	if t.Faculties == nil {
		return timetable.SeatsByFaculty(t.lectures)
	}
	shares := map[string]float64{}
	for _, name := range slices.Sorted(maps.Keys(t.Faculties)) {
		spelt := name
		if i := slices.IndexFunc(t.lectures, func(l timetable.Lecture) bool { return strings.EqualFold(l.Faculty, name) }); i >= 0 {
			spelt = t.lectures[i].Faculty
		}
		shares[spelt] += t.Faculties[name]
	}
	return shares
}
