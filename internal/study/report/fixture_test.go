package report

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/throng-crowd/throng/internal/atomicfile"
	"github.com/throng-crowd/throng/internal/study/record"
	"github.com/throng-crowd/throng/internal/study/report/page"
)

// march is a made-up run whose results can be worked out by hand. Its level is a room of 20 m by 10 at
// (100, 200), with a gallery 3 m above. People start on the room's west wall, one after another, and
// walk east along y = 205 at 1 m/s: over a line at 10 m, and out at 20 m. The stuck stand on the gallery.
type march struct {
	variant, inputs string
	seed            uint64
	walkers, stuck  int
	gap             float64 // seconds between walkers
	fps             float64
	name            string // of everything else that has one
}

func (m march) seconds() float64 { return 20 + m.gap*float64(m.walkers-1) }

func square(x0, y0, x1, y1 float64) []record.XY {
	return []record.XY{{x0, y0}, {x1, y0}, {x1, y1}, {x0, y1}}
}

func (m march) plan() record.Plan {
	floor := func(from float64) record.Floor {
		c := square(100, 200, 120, 210)
		return record.Floor{From: from - 0.3, Height: from, Polygons: [][]record.XY{c}, Rim: [][2]record.XY{{c[0], c[1]}, {c[1], c[2]}, {c[2], c[3]}, {c[3], c[0]}}}
	}
	return record.Plan{
		Version: record.Version, Cell: 0.5, Floors: []record.Floor{floor(0), floor(3)},
		Places: []record.Shape{
			{Name: m.name, Kind: "exit", Floors: []int{0}, Rings: [][]record.XY{square(119, 204, 120, 206)}},
			{Name: "gallery", Floors: []int{1}, Rings: [][]record.XY{square(100, 200, 120, 210)}},
		},
		Lines: []record.Shape{{Name: m.name, Floors: []int{0}, Rings: [][]record.XY{{{110, 210}, {110, 200}}}}},
		Areas: []record.Shape{{Name: m.name, Floors: []int{0}, Rings: [][]record.XY{square(102, 204, 104, 206)}}},
	}
}

func (m march) summary() record.Summary {
	s := record.Summary{
		Version: record.Version, Program: "throng 1.0", Inputs: "sha256:" + m.inputs, World: m.name, Variant: m.variant, Seed: m.seed,
		Model: "anticipate", Clock: "10:30", FPS: m.fps, People: m.walkers + m.stuck, Left: m.walkers, Remaining: m.stuck, Stuck: m.stuck,
		Seconds: m.seconds(), Ended: record.EndedStill, Out50: new(20 + m.gap*float64(m.walkers/2)),
		Exits:  map[string]int{m.name: m.walkers},
		Lines:  map[string]record.Flow{m.name: {Crossings: m.walkers, First: 10, Last: m.seconds() - 10, Width: 10, Flow: 1 / m.gap, Specific: 0.1 / m.gap}},
		Areas:  map[string]record.Load{m.name: {Size: 4, MeanDensity: 0.25, PeakDensity: 0.5, MeanSpeed: 1}},
		Events: []record.Event{{Name: m.name, Seconds: 12}},
	}
	if m.stuck == 0 {
		s.Ended, s.Out80, s.Out100 = record.EndedEmpty, new(m.seconds()-m.gap), new(m.seconds())
	}
	return s
}

// walking returns the first walker who is there at a time, and the first who is yet to come.
func (m march) walking(seconds float64) (first, end int) {
	return max(0, int(math.Floor((seconds-20)/m.gap+1e-9))+1), min(m.walkers, int(seconds/m.gap+1e-9)+1)
}

func (m march) trajectories() []byte {
	var file bytes.Buffer
	out := record.NewTrajectories(&file, m.fps)
	for frame := 0; float64(frame) <= m.seconds()*m.fps; frame++ {
		now := float64(frame) / m.fps
		for i, end := m.walking(now); i < end; i++ {
			out.Add(record.Sample{ID: uint32(1 + i), Frame: frame, X: 100 + now - m.gap*float64(i), Y: 205})
		}
		for i := range m.stuck {
			out.Add(record.Sample{ID: uint32(1 + m.walkers + i), Frame: frame, X: 103, Y: 208, Z: 3})
		}
	}
	_ = out.Flush()
	return file.Bytes()
}

func csvOf[T any](n int, row func(i int) T) []byte {
	var file bytes.Buffer
	table := record.NewTable[T](&file)
	for i := range n {
		table.Add(row(i))
	}
	_ = table.Flush()
	return file.Bytes()
}

func (m march) files() map[string][]byte {
	plan, _ := json.Marshal(m.plan())
	files := map[string][]byte{
		record.PlanFile: plan,
		record.PeopleFile: csvOf(m.walkers+m.stuck, func(i int) record.Person {
			if i < m.walkers {
				return record.Person{ID: uint32(1 + i), Outcome: record.Left, PathLength: 20, Displacement: 20}
			}
			return record.Person{ID: uint32(1 + i), Population: m.name, NPC: m.name, State: m.name, Outcome: record.Stuck, EndX: 103, EndY: 208, EndZ: 3}
		}),
		record.TimelineFile: csvOf(int(math.Ceil(m.seconds()))+1, func(i int) record.Moment {
			now := min(float64(i), m.seconds())
			first, end := m.walking(now)
			return record.Moment{Seconds: now, Present: end - first + m.stuck, Left: first}
		}),
		record.CrossingsFile: csvOf(m.walkers, func(i int) record.Crossing {
			return record.Crossing{Seconds: 10 + m.gap*float64(i), Line: m.name, ID: uint32(1 + i), Direction: 1, Count: 1}
		}),
		record.AreasFile: csvOf(int(m.seconds()), func(i int) record.Reading {
			return record.Reading{Seconds: float64(i + 1), Area: m.name, Density: 0.25, Speed: 1}
		}),
		record.CellsFile: csvOf(40, func(i int) record.Cell {
			return record.Cell{X: 100.25 + float64(i)/2, Y: 205.25, Visits: m.walkers, Time: float64(m.walkers) / 2, Peak: 1 / m.gap}
		}),
	}
	if m.fps > 0 {
		files[record.TrajectoriesFile] = m.trajectories()
	}
	return files
}

// write makes the run's folder under root, and returns it. Edits change the summary.
func (m march) write(t testing.TB, root string, edits ...func(*record.Summary)) string {
	t.Helper()
	folder := filepath.Join(root, fmt.Sprintf("%x", m.variant), fmt.Sprint(m.seed))
	files, summary := m.files(), m.summary()
	summary.Files = map[string]int64{}
	for name, data := range files {
		summary.Files[name] = int64(len(data))
	}
	for _, edit := range edits {
		edit(&summary)
	}
	files[record.SummaryFile], _ = json.Marshal(summary)
	must(t, os.MkdirAll(folder, 0o755))
	for name, data := range files {
		must(t, os.WriteFile(filepath.Join(folder, name), data, 0o644))
	}
	return folder
}

// ten is a run of ten walkers, without trajectories.
func ten(variant string, seed uint64, gap float64) march {
	return march{variant: variant, inputs: "of-" + variant, seed: seed, walkers: 10, gap: gap, name: "door"}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func loaded(t testing.TB, folders ...string) *study {
	t.Helper()
	s, err := load(t.Context(), folders)
	must(t, err)
	s.files = newFolder(new(atomicfile.Batch), t.TempDir())
	t.Cleanup(s.files.painters.Wait)
	return s
}

// words returns the text of a section, without its markup.
func words(t testing.TB, s *study, section func(*study) ([]page.Block, error)) string {
	t.Helper()
	var blocks []page.Block
	must(t, atomicfile.Together(func(b *atomicfile.Batch) (err error) {
		s.files.batch = b
		blocks, err = section(s)
		s.files.painters.Wait()
		return err
	}))
	var text strings.Builder
	cells := func(row ...page.Cell) {
		for _, c := range row {
			text.WriteString(strings.TrimSpace(c.Text+" "+c.Detail) + " | ")
		}
		text.WriteString("\n")
	}
	for _, block := range blocks {
		switch b := block.(type) {
		case page.Text, page.Note, page.Heading:
			fmt.Fprintln(&text, b)
		case page.Table:
			for _, row := range b.Rows {
				cells(row...)
			}
		case page.Cards:
			for _, card := range b {
				cells(page.Cell{Text: card.Label}, card.Lead.Cell)
			}
		}
	}
	return text.String()
}

func holds(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("want %q in:\n%.3000s", part, text)
		}
	}
}

func read(t testing.TB, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	must(t, err)
	return string(data)
}

func put(t testing.TB, text string, path ...string) {
	t.Helper()
	must(t, atomicfile.WriteBytes(filepath.Join(path...), []byte(text)))
}
