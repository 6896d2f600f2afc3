package report

import (
	"encoding/json"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/planar"

	"github.com/throng-crowd/throng/internal/scene/geo"
	"github.com/throng-crowd/throng/internal/study/record"
)

var daySections = []string{"trips", "routes", "usage", "desire", "students", "doors", "day"}

// The made-up campus is a lawn of 100 m by 100, with a path along its south and east sides, from a stop to a door.
var (
	byPath   = orb.LineString{{2, 2}, {98, 2}, {98, 98}}
	jostled  = orb.LineString{{2, 3}, {50, 4}, {97, 3}, {98, 98}}
	overLawn = orb.LineString{{2, 2}, {98, 98}}
)

func commute(ordinal uint64, lecture int, route orb.LineString) record.Trip {
	return record.Trip{
		Population: "s", Ordinal: ordinal, Purpose: "lecture", Lecture: lecture, From: "bus", Goal: awkward, To: awkward, Outcome: record.Arrived,
		Began: float64(400*lecture) + float64(ordinal), Seconds: 120, Metres: planar.Length(route), Route: record.LineOf(route),
	}
}

// commutes are five students' trips: one each, and a second of the last.
func commutes() []record.Trip {
	return []record.Trip{commute(0, 1, byPath), commute(1, 1, byPath), commute(2, 1, byPath), commute(3, 1, byPath), commute(4, 1, byPath), commute(4, 2, byPath)}
}

func writeDay(t testing.TB, root, variant string, seed uint64, trips ...record.Trip) string {
	folder := ten(variant, seed, 1).write(t, root, func(s *record.Summary) {
		s.Trips, s.Seconds, s.Files, s.Lines, s.Areas = len(trips), 20_000, nil, nil, nil
	})
	c := square(0, 0, 100, 100)
	plan, _ := json.Marshal(record.Plan{
		Version: record.Version, Cell: 2, Credit: "© the surveyors",
		Floors: []record.Floor{{Polygons: [][]record.XY{c}, Rim: [][2]record.XY{{c[0], c[1]}, {c[1], c[2]}, {c[2], c[3]}, {c[3], c[0]}}}},
		Sites:  []record.Site{{Name: "bus", Kind: record.Stop, At: record.XY{2, 2}}, {Name: awkward, Kind: record.Door, Of: awkward, At: record.XY{98, 98}}},
		Map: &record.Map{Origin: record.XY{8.67, 49.41}, GroundCost: 1.7, Unmapped: 0.92, Surfaces: []record.Surface{
			{Kind: "footway", Cost: 1, Paved: true, Pieces: [][]record.XY{square(0, 0, 96, 4), square(96, 0, 100, 100)}},
		}},
	})
	put(t, string(plan), folder, record.PlanFile)
	put(t, string(csvOf(2, func(i int) record.Cell {
		return record.Cell{X: 1 + 98*float64(i), Y: 1 + 98*float64(i), Visits: 1, Peak: 1}
	})), folder, record.CellsFile)
	put(t, string(csvOf(len(trips), func(i int) record.Trip { return trips[i] })), folder, record.TripsFile)
	put(t, string(csvOf(1, func(int) record.Desire { return record.Desire{Trips: len(trips), Route: record.LineOf(overLawn)} })), folder, record.DesiresFile)
	return folder
}

// twoDays has, in its second variant, one trip of each kind of change, and one that was only jostled.
func twoDays(t *testing.T) (root string) {
	root = t.TempDir()
	costs, name := record.CostFile(writeDay(t, root, "base", 1, commutes()...))
	put(t, "seconds,ticks,walker_steps,milliseconds,threads\n420,1000,4000,2000,2\n", costs, name)
	trips := []record.Trip{commute(0, 1, jostled), commute(1, 1, overLawn), commute(2, 1, byPath), commute(3, 1, byPath), commute(4, 2, byPath), commute(5, 1, byPath)}
	trips[2].Rerouted, trips[2].Late, trips[3].From = 2, 90, "tram"
	writeDay(t, root, "works", 1, trips...)
	return root
}

func loadedDays(t *testing.T, root string) *study {
	s := loaded(t, root)
	must(t, s.readDays())
	return s
}

func TestADaysFiguresAreThoseWorkedOutByHand(t *testing.T) {
	s := loadedDays(t, twoDays(t))
	holds(t, words(t, s, tripsSection), "Trips | 6 | 6 |", "Rerouted on the way | 0 | 1 |", "Trips changed | – | 5 |", "another way | – | 2 |",
		"elsewhere | – | 1 |", "new | – | 1 |", "no longer made | – | 1 |", "| – | −18.7 |")
	holds(t, words(t, s, studentsSection), "Distance, mean (m) | 230 |", "95th percentile (m) | 384 |", "Time on foot, mean (min) | 2.4 | 2.0 |",
		"Late arrivals | 0 | 1 |", "mean of those (s) | – | 90 |")
	holds(t, words(t, s, doorsSection), "bus | 6 peak 5 | 5 peak 4 |", "tram | 0 peak 0 | 1 peak 1 |")
	holds(t, words(t, s, throughSection), "Most walkers at once | 10 | 10 |", "A walker-step (µs) | 500.00 | – |", "dearest minute (ms) | 2.00 | – |")
	holds(t, words(t, s, desireSection), "#1 |", "| 6 | 5", "6 of its 6 trips")
	base, works := s.variants[0].travels, s.variants[1].travels
	if d := works.traffic.Less(base.traffic); base.traffic.At(98, 80) != 6 || d.At(50, 50) != 1 || d.At(98, 80) != -1 || d.At(20, 80) != 0 {
		t.Errorf("%v trips on the path; %v more over the lawn, and %v on the path", base.traffic.At(98, 80), d.At(50, 50), d.At(98, 80))
	}
	if _, keys := s.variants[1].routeMap(); len(base.strands) != 1 || keys[1].Label != changedKey.Label || keys[2].Label != reroutedKey.Label {
		t.Errorf("%d strands in the base, and %v in the variant", len(base.strands), keys)
	}
}

func TestOnlyRunsOfOneSeedAreCompared(t *testing.T) {
	root := t.TempDir()
	writeDay(t, root, "base", 1, commutes()...)
	writeDay(t, root, "same", 1, commutes()...)
	writeDay(t, root, "unpaired", 2, commutes()...)
	holds(t, words(t, loadedDays(t, root), tripsSection), "Trips changed | – | 0 | – |")
}

func TestADaysReport(t *testing.T) {
	written, err := Write(t.Context(), []string{twoDays(t)}, filepath.Join(t.TempDir(), "report.html"), nil)
	must(t, err)
	html := read(t, written.Page)
	checkEscaping(t, html)
	for _, id := range daySections {
		holds(t, html, `<section id="`+id+`">`)
	}
	holds(t, html, `<div class="credit">© the surveyors</div>`, "nothing of 92% of the open ground", "worth 1.7 m of footway", "works less base")
	holds(t, read(t, written.Folder, "usage-base.svg"), "© the surveyors")
	holds(t, strings.Join(written.Changes, "\n"), "“works” changed 5 trips")
	holds(t, read(t, written.Folder, "students.csv"), "base,1,s,4,2,0,384,240,0,0\n", "works,1,s,2,1,1,192,120,1,90\n")
	var routes, usage struct {
		Attribution string
		Features    []struct {
			Geometry   struct{ Coordinates json.RawMessage }
			Properties struct{ Trips float64 }
		}
	}
	must(t, json.Unmarshal([]byte(read(t, written.Folder, "routes-base.geojson")), &routes))
	must(t, json.Unmarshal([]byte(read(t, written.Folder, "usage-base.geojson")), &usage))
	var line orb.LineString
	must(t, json.Unmarshal(routes.Features[0].Geometry.Coordinates, &line))
	same := func(degrees, metres orb.Point) bool {
		return planar.Distance(geo.Around(orb.Point{8.67, 49.41}).Metres(degrees), metres) < 0.02
	}
	if !slices.EqualFunc(line, byPath, same) || routes.Features[0].Properties.Trips != 6 || routes.Attribution != "© the surveyors" {
		t.Errorf("the route is %v in %+v", line, routes)
	}
	if len(usage.Features) != 39 || usage.Features[0].Properties.Trips != 6 {
		t.Errorf("%d squares of 5 m lie along the path", len(usage.Features))
	}
}

func TestATripThatDoesNotFitItsRunIsAnError(t *testing.T) {
	for _, spoil := range []func(*record.Trip){
		func(trip *record.Trip) { trip.Route = "LINESTRING(2 2)" },
		func(trip *record.Trip) { trip.Route = "LINESTRING(2 2,1e30 2)" },
		func(trip *record.Trip) { trip.Metres = math.NaN() },
		func(trip *record.Trip) { trip.Seconds = 1e6 },
	} {
		trips := commutes()
		spoil(&trips[3])
		if err := loaded(t, writeDay(t, t.TempDir(), "base", 1, trips...)).readDays(); err == nil || !strings.Contains(err.Error(), "trips.csv: this file is damaged") {
			t.Errorf("%+v gives %v", trips[3], err)
		}
	}
}

func TestADifferenceHasTheColourOfItsKey(t *testing.T) {
	colors, keys, band := diverging(450)
	for difference, want := range map[float64]string{-450: "≤ −200", -20: "≤ −20", 49: "≥ +20", 100: "≥ +100"} {
		if i := band(difference); keys[i].Label != want || keys[i].Fill != colors[i] {
			t.Errorf("%v is shown as %q", difference, keys[i].Label)
		}
	}
	if band(19) != -1 || band(-19) != -1 {
		t.Error("a small difference is shown")
	}
}
