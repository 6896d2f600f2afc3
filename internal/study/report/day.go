package report

import (
	"cmp"
	"math"
	"slices"

	"github.com/paulmach/orb"

	"github.com/throng-crowd/throng/internal/study/record"
	"github.com/throng-crowd/throng/internal/study/report/ground"
)

// journey is a trip, as read.
type journey struct {
	record.Trip
	route  orb.LineString
	change change // from the same trip in the first variant
}

// lateness is in seconds, and NaN if they were not due or did not arrive. To be late for lunch only shortens the meal.
func (j *journey) lateness() float64 { return either(j.Late, j.Purpose != "lunch") }

// day is what the report keeps of a run's trips.
type day struct {
	outcomes                       map[string]int
	rerouted, due, late            int // trips
	lateSeconds                    float64
	metres, minutes, minutesOfLate []float64 // of each student, sorted
	loads                          map[string]*footfall
	changes                        *changes // nil if there is no run to compare it with
}

// travels is what the report keeps of a variant's trips.
type travels struct {
	view    *ground.Plan    // cut to where the people of its world went
	traffic *ground.Traffic // to be drawn; the mean over its runs
	squares *ground.Traffic // to be exported; likewise
	strands []*strand       // of its first run
}

// hasTrips reports whether anybody went from place to place, as students do.
func (s *study) hasTrips() bool {
	return slices.ContainsFunc(s.runs, func(r *run) bool { return r.Trips > 0 })
}

// travellers returns the variants that have trips.
func (s *study) travellers() []*variant {
	return slices.DeleteFunc(slices.Clone(s.variants), func(v *variant) bool { return v.travels == nil })
}

// readDays reads every run's trips, with no more than two runs' in memory: its own, and those of the first variant with its seed.
func (s *study) readDays() error {
	if !s.hasTrips() {
		return nil
	}
	if err := s.frameTravels(); err != nil {
		return err
	}
	return writeTable(s.files, "students.csv", "Each student's distance, time and lateness", func(add func(student)) error {
		done := map[*run]bool{}
		for _, r := range s.runs {
			if done[r] {
				continue
			}
			if err := s.readSeed(r.World, r.Seed, done, add); err != nil {
				return err
			}
		}
		return nil
	})
}

func (s *study) readSeed(world string, seed uint64, done map[*run]bool, add func(student)) error {
	var base map[errand]*journey
	for _, v := range s.variants {
		for _, r := range v.runs {
			if r.World != world || r.Seed != seed {
				continue
			}
			trips, err := s.journeys(r)
			if err != nil {
				return err
			}
			done[r], r.day = true, newDay(r, trips)
			if v == s.baseOf(v) {
				base = byErrand(trips)
			} else if base != nil {
				r.day.changes = compare(base, byErrand(trips))
			}
			r.day.students(v, r, trips, add)
			v.travels.add(v, r, trips)
		}
	}
	return nil
}

// baseOf returns the first variant of the same world.
func (s *study) baseOf(v *variant) *variant {
	return s.variants[slices.IndexFunc(s.variants, func(first *variant) bool { return first.runs[0].World == v.runs[0].World })]
}

// journeys returns a run's trips by person, and each person's in order.
func (s *study) journeys(r *run) (trips []*journey, err error) {
	if r.Trips == 0 {
		return nil, nil
	}
	sound := true
	err = rows(s, r, record.TripsFile, func(t record.Trip) {
		route, ok := r.onPlan(t.Route)
		sound = sound && ok && t.Metres >= 0 && t.Metres < 1e9 && t.Began >= 0 && t.Seconds >= 0 && t.Began+t.Seconds <= r.Seconds+1 && !(t.Late > 1e9)
		trips = append(trips, &journey{Trip: t, route: route})
	})
	if err == nil && !sound {
		err = r.damaged(record.TripsFile, "a trip's route, length or time does not fit the run")
	}
	slices.SortStableFunc(trips, func(a, b *journey) int {
		return cmp.Or(cmp.Compare(a.Population, b.Population), cmp.Compare(a.Ordinal, b.Ordinal), cmp.Compare(a.Began, b.Began))
	})
	return trips, err
}

func (r *run) onPlan(line record.Line) (orb.LineString, bool) {
	route, ok := line.Points()
	return route, ok && !slices.ContainsFunc(route, func(p orb.Point) bool { return !r.plan.Box.Contains(p) })
}

func newDay(r *run, trips []*journey) *day {
	d := &day{outcomes: map[string]int{}, loads: loadsOf(r, trips)}
	for _, j := range trips {
		d.outcomes[j.Outcome]++
		d.rerouted += min(1, j.Rerouted)
		if !math.IsNaN(j.lateness()) {
			d.due++
		}
		if j.lateness() > 0 {
			d.late, d.lateSeconds = d.late+1, d.lateSeconds+j.Late
		}
	}
	return d
}

// frameTravels gives the variants of each world one view and one grid, so that their maps can be compared.
func (s *study) frameTravels() error {
	trodden := map[string]orb.Bound{}
	for _, r := range s.runs {
		err := rows(s, r, record.CellsFile, func(c record.Cell) {
			if at := (orb.Point{c.X, c.Y}); r.plan.Holds(at) {
				trodden[r.World] = cmp.Or(trodden[r.World], at.Bound()).Extend(at)
			}
		})
		if err != nil {
			return err
		}
	}
	for _, v := range s.variants {
		if v.runs[0].Trips == 0 {
			continue
		}
		const drawn, exported, leastExported = 450, 400, 5 // squares along a side; metres
		around := trodden[v.runs[0].World]
		frame := s.baseOf(v).runs[0].plan.Around(around)
		v.travels = &travels{
			view:    v.runs[0].plan.Around(around),
			traffic: ground.NewTraffic(frame.Box, math.Ceil(2*frame.Side()/drawn)/2, 1),
			squares: ground.NewTraffic(frame.Box, leastExported*math.Ceil(frame.Side()/exported/leastExported), 0),
		}
	}
	return nil
}

func (t *travels) add(v *variant, r *run, trips []*journey) {
	if t == nil {
		return
	}
	for _, j := range trips {
		t.traffic.Add(j.route, 1/float64(len(v.runs)))
		t.squares.Add(j.route, 1/float64(len(v.runs)))
	}
	if r == v.runs[0] {
		t.strands = strandsOf(trips)
	}
}
