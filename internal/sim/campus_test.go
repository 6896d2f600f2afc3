package sim

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	"github.com/throng-crowd/throng/internal/bake"
	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/note"
	"github.com/throng-crowd/throng/internal/realdata"
	"github.com/throng-crowd/throng/internal/world"
)

func openCampus(t testing.TB, name string, options world.Options) (*world.World, *bake.Level) {
	w, err := world.Load(name, options)
	if err != nil {
		t.Fatal(err)
	}
	level, err := bake.Open(t.Context(), w, bake.Options{Until: bake.Navmesh, NoCache: true})
	if err != nil {
		t.Fatal(err)
	}
	return w, level
}

// changeOfLectures returns how far each of a few students walks on the bundled campus from 10:58 until 11:20.
func changeOfLectures(t *testing.T, variant string) (metres [80]float32, d *schoolDay) {
	patch := fmt.Appendf(nil, `{"populations": {"students": {"count": %d}}}`, len(metres))
	w, level := openCampus(t, "campus", world.Options{Variant: variant, Patch: patch, At: new(config.Clock(10*3600 + 58*60))})
	s, err := New(w, level, study)
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	if problems := slices.Concat(w.Warnings, level.Report.Warnings, s.Warnings()); len(problems) > 0 {
		t.Errorf("%s: %v", variant, problems)
	}
	d = &schoolDay{Coaster: Coaster{Sim: s}, notes: map[string][]note.Note{}}
	var last [len(metres)]geom.Vec3
	d.runFor(22, func() {
		for _, e := range d.Entered {
			last[e.Ordinal] = e.At
		}
		for _, p := range d.People {
			who := d.bodies[p.ID-1].Ordinal
			metres[who], last[who] = metres[who]+p.Pos.Dist(last[who]), p.Pos
			if d.Tick%100 != 0 {
				continue
			}
			if _, thwarted := s.Plight(p.ID); thwarted {
				t.Fatalf("%s: student %d is stuck at %v", variant, who, p.Pos)
			}
		}
	})
	return metres, d
}

func TestEachScenarioOfTheCampusChangesSomeTrips(t *testing.T) {
	base, _ := changeOfLectures(t, world.Base)
	for _, variant := range []string{"crossing-closed", "building-site", "emergency", "new-stop"} {
		metres, d := changeOfLectures(t, variant)
		changed := 0
		for i := range metres {
			if geom.Abs(metres[i]-base[i]) > 5 {
				changed++
			}
		}
		if rerouted := len(d.notes[note.Rerouted]); changed == 0 || changed > len(base)/2 || (rerouted > 0) != (variant == "emergency") {
			t.Errorf("%s changes the way of %d students, and %d reroute on the way", variant, changed, rerouted)
		}
	}
}

func openNeuenheim(t testing.TB, students int) (*world.World, *bake.Level) {
	file := func(name string) string {
		path, err := filepath.Abs(realdata.Path(t, name))
		if err != nil {
			t.Fatal(err)
		}
		return path
	}
	type object = map[string]any
	patch, _ := json.Marshal(object{
		"scene":       object{"file": file("osm/neuenheim-merged.osm.pbf"), "doors": file("campus/doors.csv")},
		"populations": object{"students": object{"count": students, "lectures": file("campus/timetable.json")}},
	})
	return openCampus(t, "../../examples/neuenheim", world.Options{Patch: patch})
}

// BenchmarkNeuenheim times the planning of a day with its routes, and then the day itself.
func BenchmarkNeuenheim(b *testing.B) {
	for _, students := range []int{100, 1000, 10_000} {
		b.Run(fmt.Sprint(students), func(b *testing.B) {
			w, level := openNeuenheim(b, students)
			for b.Loop() {
				began, steps := b.Elapsed(), 0
				s, err := New(w, level, Options{Headless: true})
				if err != nil {
					b.Fatal(err)
				}
				planned := b.Elapsed()
				for c := (Coaster{Sim: s}); !s.Finished() && float64(s.tick)*TickSeconds < config.Day.Seconds(); {
					steps += c.Next().Live
				}
				s.Close()
				b.ReportMetric((planned - began).Seconds(), "s-planning")
				b.ReportMetric(float64(steps), "walker-steps")
				b.ReportMetric(float64(b.Elapsed()-planned)/float64(steps), "ns/walker-step")
			}
		})
	}
}
