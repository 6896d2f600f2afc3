package population

import (
	"maps"
	"slices"
	"strings"

	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/place"
	"github.com/throng-crowd/throng/internal/population/timetable"
	"github.com/throng-crowd/throng/internal/rng"
)

// canteenTag is what a timetable looks for when it names no canteen.
const canteenTag = "canteen"

// survey finds a timetable's buildings and stops on a level.
type survey struct {
	*World
	atlas     *atlas
	called    map[string][]int32 // reachable places, by any of their names in lower case
	buildings []string           // the tags of doors
	failed    bool
}

// layCampus returns nil if it has reported a mistake.
func (t *Timetable) layCampus(at diag.Scope, luck rng.Stream, w *World) (*timetable.Campus, *atlas) {
	s := newSurvey(w)
	c := &timetable.Campus{Habits: t.Habits, Lectures: t.lectures, Metres: s.atlas.metres}
	c.Stops = s.stops(at, t)
	c.Doors = s.lectureDoors(at, t.lectures, luck)
	c.Lounges = s.visited(at.In("gaps", "at"), t.Gaps.At)
	if names := t.Lunch.At; t.Lunch.Share > 0 {
		if names == nil && s.called[canteenTag] != nil {
			names = []string{canteenTag}
		} else if names == nil {
			at.In("lunch").Warnf(`no place is tagged "canteen", so nobody has lunch; name one in "lunch": {"at": ...}, or set its "share" to 0`)
		}
		c.Canteens = s.visited(at.In("lunch", "at"), names)
	}
	if s.failed {
		return nil, nil
	}
	return c, s.atlas
}

func newSurvey(w *World) *survey {
	s := &survey{World: w, atlas: &atlas{mesh: w.Mesh, places: w.Places, numbers: map[int32]timetable.Site{}}, called: map[string][]int32{}}
	for _, name := range w.Places.Names() {
		for _, i := range w.Places.Find(name) {
			pl := &w.Places.Places[i]
			if key := strings.ToLower(name); w.Mesh.Reachable(w.Start, pl.Goals[0]) && !slices.Contains(s.called[key], i) {
				s.called[key] = append(s.called[key], i)
			}
			if pl.Kind == place.Door && slices.Contains(pl.Tags, name) && !strings.HasPrefix(name, "node/") {
				s.buildings = append(s.buildings, name)
			}
		}
	}
	s.buildings = slices.Compact(s.buildings)
	return s
}

// find returns the places of a name, in any case. If some of them are of the kind, it leaves out the rest.
func (s *survey) find(name, kind string) []int32 {
	all := s.called[strings.ToLower(name)]
	if some := slices.DeleteFunc(slices.Clone(all), func(i int32) bool { return s.Places.Places[i].Kind != kind }); len(some) > 0 {
		return some
	}
	return all
}

// lacks words why a name finds nothing.
func (s *survey) lacks(what, name string, likely []string) string {
	if s.failed = true; s.Places.Knows(name) {
		return "there is no way from the start to the " + what + " \"" + name + "\"; move it, or the start"
	}
	if likely == nil {
		likely = s.Places.Names()
	}
	return diag.Unknown(what, name, likely)
}

func (s *survey) stops(at diag.Scope, t *Timetable) (stops []timetable.Stop) {
	var all []int32
	add := func(at diag.Scope, name string, weight float64) {
		found := s.find(name, place.Stop)
		if found == nil {
			at.Errorf("%s", s.lacks("stop", name, nil))
		}
		for _, i := range found {
			if t.Weights != nil && weight == 0 {
				break
			}
			if !slices.Contains(all, i) {
				all, stops = append(all, i), append(stops, timetable.Stop{Site: s.atlas.add(i), Name: s.Places.Places[i].Name})
			}
			stops[slices.Index(all, i)].Weight += weight / float64(len(found))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(t.Weights)) {
		add(at.In("weights", name), name, t.Weights[name])
	}
	for i, name := range t.Stops {
		add(at.In("stops").Index(i), name, 0)
	}
	if t.Stops == nil && t.Weights == nil && s.called[place.Stop] != nil {
		add(at, place.Stop, 0)
	}
	if stops == nil && !s.failed {
		at.In("stops").Errorf(`the world has no stop to come by; add a place with "kind": "stop", or name any places under "stops"`)
		s.failed = true
	}
	for _, site := range s.atlas.addGroup(all) {
		s.atlas.sites[site].isStop = true
	}
	return stops
}

// visited returns the doors of the buildings, or the places, that a setting names.
func (s *survey) visited(at diag.Scope, names []string) (sites []timetable.Site) {
	var all []int32
	for i, name := range names {
		found := s.find(name, place.Door)
		if all = append(all, found...); found == nil {
			at.Index(i).Errorf("%s", s.lacks("building", name, s.buildings))
		}
	}
	slices.Sort(all)
	return s.atlas.addGroup(slices.Compact(all))
}

func (s *survey) lectureDoors(at diag.Scope, lectures []timetable.Lecture, luck rng.Stream) (sites []timetable.Site) {
	reported := 0
	for i := range lectures {
		l := &lectures[i]
		doors := s.find(l.Building, place.Door)
		door, problem := s.doorOf(l, doors, luck)
		if problem == nil {
			s.atlas.addGroup(doors)
			sites = append(sites, s.atlas.add(door))
		} else if reported++; reported <= timetable.MostReported {
			at.Add(problem)
		}
	}
	return sites
}

// doorOf returns the door that a lecture names, or else draws one. Lectures in one room draw the same.
func (s *survey) doorOf(l *timetable.Lecture, doors []int32, luck rng.Stream) (int32, *diag.Problem) {
	if doors == nil {
		return 0, l.Errorf(l.BuildingAt, "%s", s.lacks("building", l.Building, s.buildings))
	}
	if l.Door == "" {
		luck = luck.Sub(rng.Key(strings.ToLower(l.Building + "\n" + l.Room)))
		if l.Room == "" {
			luck = luck.Sub(rng.Key(l.Faculty)).Sub(uint64(l.Start)).Sub(uint64(l.End)).Sub(uint64(l.Seats))
		}
		return doors[luck.IntN(len(doors))], nil
	}
	named := slices.Concat(s.find(l.Building+" door "+l.Door, place.Door), s.find(l.Door, place.Door))
	if i := slices.IndexFunc(named, func(door int32) bool { return slices.Contains(doors, door) }); i >= 0 {
		return named[i], nil
	}
	var names []string
	for _, door := range doors {
		names = append(names, s.Places.Places[door].Name)
	}
	s.failed = true
	return 0, l.Errorf(l.DoorAt, "in building %q, %s", l.Building, diag.Unknown("door", l.Door, names))
}
