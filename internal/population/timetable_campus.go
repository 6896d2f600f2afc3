package population

import (
	"maps"
	"slices"
	"strings"

	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/limit"
	"github.com/throng-crowd/throng/internal/place"
	"github.com/throng-crowd/throng/internal/population/timetable"
	"github.com/throng-crowd/throng/internal/rng"
)

// canteenTag is what a timetable looks for when it names no canteen.
const canteenTag = "canteen"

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
	if err := limit.TimetableSites.Check(float64(len(s.atlas.sites)), "split the timetable among several populations"); err != nil {
		at.In("lectures").Errorf("%v", err)
		return nil, nil
	}
	if s.failed {
		return nil, nil
	}
	return c, s.atlas
}

func (s *survey) stops(at diag.Scope, t *Timetable) (stops []timetable.Stop) {
	var all []int32
	add := func(at diag.Scope, name string, weight float64) {
		found := s.find(name, place.Stop)
		if found == nil {
			at.Errorf("%s", s.lacks("stop", name, s.tagsOf(place.Stop)))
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
	s.warnOfIdleStops(at, t)
	for _, site := range s.atlas.addGroup(all) {
		s.atlas.sites[site].isStop = true
	}
	return stops
}

// warnOfIdleStops points out the world's own stops that a list leaves out, as when a variant adds one.
func (s *survey) warnOfIdleStops(at diag.Scope, t *Timetable) {
	key, names := "stops", []string(t.Stops)
	if t.Weights != nil {
		key, names = "weights", slices.Collect(maps.Keys(t.Weights))
	}
	for _, i := range s.Places.Find(place.Stop) {
		listed := func(name string) bool { return slices.Contains(s.find(name, place.Stop), i) }
		if pl := &s.Places.Places[i]; pl.Written && len(names) > 0 && !slices.ContainsFunc(names, listed) {
			at.In(key).Warnf("none of these students uses the stop %q, since %q leaves it out; add it there", pl.Name, key)
		}
	}
}

// visited returns the doors of the buildings, or the places, that a setting names.
func (s *survey) visited(at diag.Scope, names []string) (sites []timetable.Site) {
	var all []int32
	for i, name := range names {
		found := s.find(name, place.Door)
		if all = append(all, found...); found == nil {
			at.Index(i).Errorf("%s", s.lacks("building", name, s.tagsOf(place.Door)))
		}
	}
	slices.Sort(all)
	return s.atlas.addGroup(slices.Compact(all))
}

func (s *survey) lectureDoors(at diag.Scope, lectures []timetable.Lecture, luck rng.Stream) (sites []timetable.Site) {
	reported, seen := 0, map[string]bool{}
	for _, l := range lectures {
		l.Building = s.respell(l.Building)
		doors := s.find(l.Building, place.Door)
		door, problem := s.doorOf(&l, doors, luck)
		if problem != nil {
			at.Add(problem)
			if reported++; reported == timetable.MostReported {
				break
			}
			continue
		}
		if l.Door == "" && !seen[fold(l.Building)] {
			seen[fold(l.Building)] = true
			s.warnIfScattered(at, &l, doors)
		}
		s.atlas.addGroup(doors)
		sites = append(sites, s.atlas.add(door))
	}
	return sites
}

// warnIfScattered catches a name that several buildings share, as a town's stairways share "B".
func (s *survey) warnIfScattered(at diag.Scope, l *timetable.Lecture, doors []int32) {
	const widest = 400 // metres
	for _, i := range doors {
		for _, k := range doors {
			if a, b := &s.Places.Places[i], &s.Places.Places[k]; a.Middle.Dist(b.Middle) > widest {
				at.Add(l.Warnf(l.BuildingAt, "%q may be several buildings, since %q and %q are %.0f m apart; use another of its names, or name a door", l.Building, a.Name, b.Name, a.Middle.Dist(b.Middle)))
				return
			}
		}
	}
}

// doorOf returns the door that a lecture names, or else draws one. Lectures in one room draw the same.
func (s *survey) doorOf(l *timetable.Lecture, doors []int32, luck rng.Stream) (int32, *diag.Problem) {
	if doors == nil {
		return 0, l.Errorf(l.BuildingAt, "%s", s.lacks("building", l.Building, s.tagsOf(place.Door)))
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
