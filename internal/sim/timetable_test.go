package sim

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/throng-crowd/throng/internal/bake"
	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/files"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/note"
	"github.com/throng-crowd/throng/internal/population"
	"github.com/throng-crowd/throng/internal/world"
)

// quad is 60 by 30 m, parted by a wall with a gap at either end. The stop is west of it, and the doors east.
const quad = `POLYGON((0 0, 60 0, 60 30, 0 30, 0 0), (29 4, 31 4, 31 26, 29 26, 29 4))`

const quadWorld = `{"scene": {"file": "quad.wkt"}, "start": [5, 0, -5], "clock": "08:30",
	"places": {
		"bus": {"kind": "stop", "at": [2, 0, -3]},
		"hall south": {"kind": "door", "tags": ["1", "Hall"], "at": [58, 0, -3]},
		"hall north": {"kind": "door", "tags": ["1", "Hall"], "at": [58, 0, -27]},
		"lab door": {"kind": "door", "tags": ["2"], "at": [40, 0, -28]},
		"mensa": {"kind": "door", "tags": ["canteen"], "at": [10, 0, -28]},
		"gap": {"area": "POLYGON((28 -1, 32 -1, 32 5, 28 5, 28 -1))"},
		"far gap": {"area": "POLYGON((28 25, 32 25, 32 31, 28 31, 28 25))"},
		"steps": {"area": "POLYGON((54 -1, 61 -1, 61 7, 54 7, 54 -1))"}},
	"populations": {"s": {"kind": "timetable", "lectures": "t.csv", "count": 12, "early": ["1m", "2m"], "linger": [0, 20], "lunch": {"until": "11:35"}}}}`

const quadLectures = "faculty,building,seats,start,end,door\na,hall,12,9:00,10:00,hall south\na,2,12,10:15,11:00,\n"

func loadQuad(t *testing.T, lectures, patch string, at *config.Clock) (*world.World, *bake.Level, error) {
	t.Helper()
	return loadQuadOn(t, quad, lectures, patch, at)
}

func loadQuadOn(t *testing.T, floor, lectures, patch string, at *config.Clock) (*world.World, *bake.Level, error) {
	t.Helper()
	dir := t.TempDir()
	for name, text := range map[string]string{"quad.wkt": floor, "t.csv": lectures} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return openQuad(t, files.Disk(filepath.Join(dir, "world.json")), patch, at)
}

func openQuad(t *testing.T, file files.Ref, patch string, at *config.Clock) (*world.World, *bake.Level, error) {
	w, err := world.Parse(file, []byte(quadWorld), world.Options{Patch: []byte(patch), At: at})
	if err != nil {
		return nil, nil, err
	}
	level, err := bake.Open(t.Context(), w, bake.Options{Until: bake.Navmesh, NoCache: true, Workers: 1})
	return w, level, err
}

// schoolDay is a sim, and what has been seen of it.
type schoolDay struct {
	Coaster
	*Frame
	notes  map[string][]note.Note
	bodies []Entrant
	exits  []string
	steps  int
}

func beginDay(t *testing.T, patch string, at *config.Clock, options Options) *schoolDay {
	t.Helper()
	w, level, err := loadQuad(t, quadLectures, patch, at)
	if err != nil {
		t.Fatal(err)
	}
	s, err := New(w, level, options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	return &schoolDay{Coaster: Coaster{Sim: s}, notes: map[string][]note.Note{}}
}

func (d *schoolDay) see(f *Frame) {
	d.Frame, d.bodies, d.steps = f, append(d.bodies, f.Entered...), d.steps+len(f.People)
	for _, n := range f.Notes {
		d.notes[n.Kind] = append(d.notes[n.Kind], n)
	}
	for _, l := range f.Left {
		if l.Exit != "" {
			d.exits = append(d.exits, l.Exit)
		}
	}
}

func (d *schoolDay) runFor(minutes float64, watch func()) *schoolDay {
	for range int(minutes * 60 / TickSeconds) {
		if d.see(d.Next()); watch != nil && d.Live > 0 {
			watch()
		}
	}
	return d
}

// names returns those of one student's notes of a kind.
func (d *schoolDay) names(kind string, ordinal uint64) (names []string) {
	for _, n := range d.notes[kind] {
		if n.Who.Ordinal == ordinal {
			names = append(names, n.Name)
		}
	}
	return names
}

var study = Options{Headless: true, Workers: 1}

func TestStudentsGoThroughTheirDayOnTime(t *testing.T) {
	d := beginDay(t, `{"populations": {"s": {"count": 12}}}`, nil, study).runFor(200, nil)
	if !d.Finished() || len(d.bodies) != 48 || len(d.exits) != 12 || len(d.notes[population.NoteEnrolled]) != 12 {
		t.Fatalf("finished: %v, with %d bodies and the exits %v", d.Finished(), len(d.bodies), d.exits)
	}
	for ordinal := range uint64(12) {
		got := fmt.Sprint(d.names(note.TripEnded, ordinal), d.names(population.NotePurpose, ordinal))
		if want := "[hall south lab door mensa bus] [lecture lecture lunch home]"; got != want {
			t.Errorf("student %d: %s", ordinal, got)
		}
	}
	for _, n := range d.notes[note.TripEnded] {
		if n.Value > 0 && n.Name != "mensa" {
			t.Errorf("%+v is late", n)
		}
	}
	for _, b := range d.bodies {
		if first := d.bodies[slices.IndexFunc(d.bodies, func(e Entrant) bool { return e.Ordinal == b.Ordinal })]; b.Speed != first.Speed {
			t.Errorf("%+v is not who %+v was", b, first)
		}
	}
	const metres = 56 + 31 + 30 + 26 // of a day
	if walked := float64(d.steps) * TickSeconds / 12; walked < metres/1.7 || walked > metres/1.0 {
		t.Errorf("each had a body for %.0f s", walked)
	}
}

func TestThoseWithNoLectureAreNotedAndWarnedOf(t *testing.T) {
	d := beginDay(t, `{"populations": {"s": {"count": 30}}}`, nil, study).runFor(1, nil)
	if n := len(d.notes[population.NoteNoLecture]); n != 6 || !strings.Contains(d.Warnings().Error(), "6 of the 30 students get no lecture") {
		t.Errorf("%d are noted; %v", n, d.Warnings())
	}
}

func TestADayIsTheSameOnAnyNumberOfThreads(t *testing.T) {
	const friends = `{"populations": {"s": {"friends": 0.6}}}`
	var paths [2][]geom.Vec3
	for i, workers := range []int{1, 3} {
		d := beginDay(t, friends, nil, Options{Headless: true, Workers: workers})
		d.runFor(100, func() { paths[i] = append(paths[i], d.People[len(d.People)-1].Pos) })
	}
	if len(paths[0]) == 0 || !reflect.DeepEqual(paths[0], paths[1]) {
		t.Error("the paths differ")
	}
}

func TestALateStartFindsPeopleOnTheirWay(t *testing.T) {
	at := config.Clock(8*3600 + 58*60)
	whole := beginDay(t, "", nil, study).runFor(28, nil)
	late := beginDay(t, "", &at, Options{Workers: 1})
	if late.see(late.Step(Inputs{})); late.Live < 3 || math.Abs(float64(late.Live-whole.Live)) > 1 {
		t.Fatalf("%d are out, and %d if the day is run from its start", late.Live, whole.Live)
	}
	for _, b := range late.bodies {
		i := slices.IndexFunc(whole.bodies, func(e Entrant) bool { return e.Ordinal == b.Ordinal })
		for _, p := range whole.People {
			if i >= 0 && p.ID == whole.bodies[i].ID && p.Pos.Dist(b.At) > 5 {
				t.Errorf("student %d is at %v, and would have been at %v", b.Ordinal, b.At, p.Pos)
			}
		}
	}
}

func TestAServedDayComesRoundAgain(t *testing.T) {
	d := beginDay(t, `{"clock": "23:00"}`, nil, Options{Workers: 1}).runFor(10*60+5, nil)
	if d.Finished() || len(d.bodies) != 12 || len(d.notes[note.TripEnded]) != 12 {
		t.Errorf("%d bodies by %v", len(d.bodies), config.Clock(d.Clock))
	}
}

func TestFriendsWalkTogether(t *testing.T) {
	d := beginDay(t, `{"populations": {"s": {"count": 3, "friends": {"share": 1, "size": [3, 3]}}}}`, nil, study)
	together := 0
	d.runFor(200, func() {
		if p := d.People; len(p) == 3 && p[0].Pos.Dist(p[1].Pos) < 2.5 && p[0].Pos.Dist(p[2].Pos) < 2.5 {
			together += 3
		}
	})
	if !d.Finished() || len(d.notes[note.TripEnded]) != 12 || together < d.steps*85/100 {
		t.Errorf("together for %d of %d steps, in %d trips", together, d.steps, len(d.notes[note.TripEnded]))
	}
}

func closing(places ...string) string {
	list, _ := json.Marshal(places)
	return fmt.Sprintf(`{"events": {"e": {"at": "0s", "do": [{"close": %s}]}}}`, list)
}

func TestClosuresSendStudentsRoundToAnotherDoorOrBack(t *testing.T) {
	for _, c := range []struct {
		closed           []string
		ended, abandoned string
	}{
		{[]string{"gap"}, "[hall south lab door mensa bus]", "[]"},
		{[]string{"steps"}, "[hall north lab door mensa bus]", "[]"},
		{[]string{"gap", "far gap"}, "[mensa bus]", "[bus bus]"},
	} {
		d := beginDay(t, closing(c.closed...), nil, study).runFor(200, nil)
		ended, abandoned := fmt.Sprint(d.names(note.TripEnded, 5)), fmt.Sprint(d.names(population.NoteAbandoned, 5))
		if !d.Finished() || ended != c.ended || abandoned != c.abandoned {
			t.Errorf("with %v closed: ended at %s, abandoned at %s; %d remain", c.closed, ended, abandoned, d.Live)
		}
	}
}

func TestAnObstaclePlacedWhileServingMovesNobody(t *testing.T) {
	at := config.Clock(8*3600 + 58*60)
	d := beginDay(t, `{"populations": {"s": {"friends": 0.5}}}`, &at, Options{Workers: 1}).runFor(0.1, nil)
	w, level, err := openQuad(t, d.world.File, `{"populations": {"s": {"friends": 0.5}}, `+closing("gap")[1:], &at)
	if err != nil {
		t.Fatal(err)
	}
	reload, err := Prepare(w, level)
	if err != nil {
		t.Fatal(err)
	}
	before := slices.Clone(d.People)
	if d.see(d.Step(Inputs{Reload: reload})); len(before) == 0 || len(d.Left) > 0 || d.Closed == nil {
		t.Fatalf("of %d, %v left", len(before), d.Left)
	}
	for i, p := range before {
		if now := d.People[i]; now.Pos.Dist(p.Pos) > 0.2 || now.State != p.State {
			t.Errorf("%+v became %+v", p, now)
		}
	}
	if d.runFor(5, nil); d.Live > 0 || len(d.notes[note.TripBegan]) != len(d.notes[note.TripEnded]) {
		t.Errorf("%d are still out", d.Live)
	}
}

func TestAClosureThatWasFoundIsRememberedThroughAReloadIndoors(t *testing.T) {
	const patch = `{"places": {"lab door": {"at": [10, 0, -3]}}, "knowledge": {"sight": 8},
		"events": {"e": {"at": "0s", "do": [{"close": "gap", "known": false}]}}}`
	d := beginDay(t, patch, nil, study).runFor(60, nil)
	w, level, err := openQuad(t, d.world.File, patch, nil)
	if err != nil {
		t.Fatal(err)
	}
	reload, err := Prepare(w, level)
	if err != nil {
		t.Fatal(err)
	}
	found := len(d.notes[note.Rerouted])
	d.see(d.Step(Inputs{Reload: reload}))
	if d.runFor(60, nil); found != 12 || len(d.notes[note.Rerouted]) != 12 || len(d.notes[note.TripEnded]) != 24 {
		t.Errorf("%d found it on the way there, and %d by the end of %d trips", found, len(d.notes[note.Rerouted]), len(d.notes[note.TripEnded]))
	}
}

func TestAStudentKeepsTheirVariablesBetweenTrips(t *testing.T) {
	d := beginDay(t, `{"populations": {"s": {"behavior": "count"}}, "behaviors": {"count": {"vars": {"trips": 0}, "start": "add", "states": {
		"add": {"do": "set", "vars": {"trips": "vars.trips + 1"}, "then": "tell"},
		"tell": {"do": "note", "kind": "trips", "value": "vars.trips", "then": "go"}, "go": {"do": "travel"}}}}}`, nil, study).runFor(200, nil)
	if notes := d.notes["trips"]; len(notes) != 48 || notes[47].Value != 4 {
		t.Errorf("%+v", notes)
	}
}

func TestComingAndGoingAllocatesNothing(t *testing.T) {
	d := beginDay(t, `{"populations": {"s": {"friends": 0.5}}}`, nil, study).runFor(130, nil)
	entered := 0
	n := testing.AllocsPerRun(1, func() {
		for range int(28 * 60 / TickSeconds) {
			entered += len(d.Next().Entered)
		}
	})
	if n > 0 || entered != 24 {
		t.Errorf("%v allocations while %d entered", n, entered)
	}
}

func TestMistakesInATimetableNameTheirPlace(t *testing.T) {
	const days = "faculty,building,seats,start,end,day\na,1,5,9:00,10:00,Mon\na,9,5,9:00,10:00,Tue"
	for _, c := range []struct{ lectures, keys, want string }{
		{quadLectures + "a,Halle,5,12:00,13:00,", "", `t.csv:4:3: row 4: unknown building "Halle"; did you mean "Hall"?`},
		{quadLectures + "a,1,5,13:00,12:00,", "", "t.csv:4:13: row 4: this lecture ends at 12:00, before it starts"},
		{quadLectures + "a,1,5,12:00,13:00,lab door", "", `row 4: in building "1", unknown door "lab door"`},
		{days, "", `the lectures are on monday, tuesday; choose one`},
		{days, `"weekday": "Tuesday"`, `row 3: unknown building "9"`},
		{days, `"weekday": "Friday"`, `there is no lecture on friday`},
		{quadLectures, `"lectures": "none.csv"`, `none.csv: no such file`},
		{quadLectures, `"weights": {"buss": 1}`, `unknown stop "buss"; did you mean "bus"?`},
		{quadLectures, `"lunch": {"at": "3"}`, `unknown building "3"`},
		{quadLectures, `"faculties": {"a": 0}`, `no faculty has a share`},
	} {
		w, level, err := loadQuad(t, c.lectures, `{"populations": {"s": {`+c.keys+`}}}`, nil)
		if err == nil {
			err = Check(w, level).Err()
		}
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}
