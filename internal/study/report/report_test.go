package report

import (
	"encoding/csv"
	"encoding/xml"
	"errors"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/throng-crowd/throng/internal/atomicfile"
	"github.com/throng-crowd/throng/internal/study/record"
)

// awkward is a name that means something in HTML, in XML, in a spreadsheet and in a path.
const awkward = `=1+1,"</script><img id=planted src=x>&amp; ../../é`

// sample writes a report with every section: two variants, in one of which people are stuck.
func sample(t *testing.T) *Written {
	root := t.TempDir()
	march{variant: "base", inputs: "a", seed: 1, walkers: 10, gap: 1, fps: 10, name: awkward}.write(t, root)
	march{variant: awkward + "\x01\n", inputs: "c", seed: 1, walkers: 5, stuck: 2, gap: 1, fps: 10, name: awkward}.write(t, root)
	ablaze := march{variant: "base", inputs: "b", seed: 2, walkers: 10, gap: 2, name: awkward}.write(t, root, func(s *record.Summary) {
		s.Hazards, s.Evacuation = []string{awkward}, &record.Evacuation{Refuges: map[string]int{awkward: 1}}
	})
	put(t, string(csvOf(3, func(i int) record.Danger {
		return record.Danger{Hazard: awkward, From: float64(i), Until: 20, X: 105 + float64(i), Y: 202, Size: 1}
	})), ablaze, record.HazardsFile)
	written, err := Write(t.Context(), []string{root}, filepath.Join(t.TempDir(), "report.html"), nil)
	must(t, err)
	return written
}

func TestReport(t *testing.T) {
	written := sample(t)
	t.Run("page", func(t *testing.T) { checkPage(t, read(t, written.Page)) })
	t.Run("files", func(t *testing.T) { checkFiles(t, written) })
	t.Run("browser", func(t *testing.T) { checkInBrowser(t, written.Page) })
}

func checkPage(t *testing.T, html string) {
	for _, section := range sections {
		if has := strings.Contains(html, `<section id="`+section.id+`">`); has == slices.Contains(daySections, section.id) {
			t.Errorf("with no trips, the section %s is there: %v", section.id, has)
		}
	}
	holds(t, html, "differ in their inputs", `title="sha256:c"`, "throng 1.0")
	checkEscaping(t, html)
}

func checkEscaping(t *testing.T, html string) {
	// ZgotmplZ is what the templates write in place of a value that they distrust.
	if bad := regexp.MustCompile(`<img id=planted|ZgotmplZ|>[^<]*\bNaN|(src|href|srcset)="[^#d]|https?:|@import`).FindString(html); bad != "" {
		t.Errorf("the page holds %q", bad)
	}
}

func checkFiles(t *testing.T, written *Written) {
	there, _ := filepath.Glob(filepath.Join(filepath.Dir(written.Page), "report-files", "*"))
	if !slices.Equal(there, slices.Sorted(slices.Values(written.Files))) {
		t.Errorf("the folder holds %v, but Write lists %v", there, written.Files)
	}
	holds(t, strings.Join(there, " "), "people-remaining.png", "people-remaining.svg", "flow-at-1-1-script", "usage-base-floor-at-0-m.png")
	var svgText, cells []string
	for _, file := range written.Files {
		in := strings.NewReader(read(t, file))
		switch filepath.Ext(file) {
		case ".png":
			_, err := png.DecodeConfig(in)
			must(t, err)
		case ".svg":
			svgText = append(svgText, textOf(t, in)...)
		default:
			rows, err := csv.NewReader(in).ReadAll()
			must(t, err)
			cells = append(cells, slices.Concat(rows...)...)
		}
	}
	if !slices.Contains(svgText, "Flow at "+awkward) {
		t.Errorf("no plot has the line's name as text: %q", svgText)
	}
	if !slices.Contains(cells, "'"+awkward) || slices.ContainsFunc(cells, func(c string) bool { return strings.HasPrefix(c, "=") }) {
		t.Error("a table lacks the name, or has it as a formula")
	}
}

func textOf(t *testing.T, svg io.Reader) (text []string) {
	for decoder := xml.NewDecoder(svg); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return text
		}
		must(t, err)
		if data, ok := token.(xml.CharData); ok {
			text = append(text, string(data))
		}
	}
}

func TestAnEmptyRunGivesTheSameReportTwice(t *testing.T) {
	run := ten("base", 1, 1).write(t, t.TempDir(), func(s *record.Summary) {
		*s = record.Summary{Version: record.Version, Variant: "base", Ended: record.EndedEmpty}
	})
	put(t, "seconds,present,left\n0,0,0\n", run, record.TimelineFile)
	put(t, string(csvOf(0, func(int) record.Cell { panic("no rows") })), run, record.CellsFile)
	out := filepath.Join(t.TempDir(), "report.html")
	var pages [2]string
	for i := range pages {
		_, err := Write(t.Context(), []string{run}, out, nil)
		must(t, err)
		pages[i] = read(t, out)
	}
	if pages[0] != pages[1] || strings.Contains(pages[0], "NaN<") {
		t.Error("the pages differ, or show NaN")
	}
}

func TestOnlyTheLastReportsFilesAreCleared(t *testing.T) {
	root := t.TempDir()
	f := &folder{path: filepath.Join(root, "files"), entries: []entry{{File: "kept.png"}}}
	put(t, "file,title\nkept.png,\nstale.png,\n../outside.png,\n", f.path, indexFile)
	for _, name := range []string{"kept.png", "stale.png", "../outside.png", "notes.txt"} {
		put(t, "", f.path, name)
	}
	must(t, atomicfile.Together(func(b *atomicfile.Batch) error {
		f.batch = b
		return f.finish()
	}))
	for name, want := range map[string]bool{"kept.png": true, "stale.png": false, "../outside.png": true, "notes.txt": true} {
		if _, err := os.Stat(filepath.Join(f.path, name)); (err == nil) != want {
			t.Errorf("%s: %v", name, err)
		}
	}
	f.entries = []entry{{File: "flow-at-a-b.png"}}
	if got := f.stem("Flow at A/b", ".png"); got != "flow-at-a-b_2" {
		t.Errorf("a second line of much the same name goes to %q", got)
	}
}

func BenchmarkWrite(b *testing.B) {
	root := b.TempDir()
	march{variant: "base", walkers: 2000, gap: 0.1, fps: 10, name: "door"}.write(b, root)
	for b.Loop() {
		_, err := Write(b.Context(), []string{root}, filepath.Join(root, "report.html"), nil)
		must(b, err)
	}
}
