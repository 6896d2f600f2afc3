package validation

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/throng-crowd/throng/internal/atomicfile"
)

// The results stand between these lines of the page. The rest of it is prose, which is kept.
const (
	begin = "<!-- throng validate writes from here -->\n"
	end   = "<!-- to here -->\n"
)

// Write puts the results into dir/validation.md and their plots into dir/validation/, and returns the files' names.
func (rs Results) Write(dir string) (written []string, err error) {
	page := filepath.Join(dir, "validation.md")
	old, err := os.ReadFile(page)
	if errors.Is(err, fs.ErrNotExist) {
		old = []byte("# Validation\n")
	} else if err != nil {
		return nil, err
	}
	err = atomicfile.Together(func(b *atomicfile.Batch) error {
		for _, r := range rs {
			if draw, ok := plots[r.Name]; ok {
				name := filepath.Join(dir, filepath.FromSlash(r.plotName()))
				if err := writePlot(b, name, draw, r); err != nil {
					return err
				}
				written = append(written, name)
			}
		}
		return b.WriteBytes(page, splice(old, rs.markdown()))
	})
	return append(written, page), err
}

// splice replaces the marked part of a page, or adds one at its end.
func splice(page []byte, part string) []byte {
	before, rest, marked := bytes.Cut(bytes.ReplaceAll(page, []byte("\r\n"), []byte("\n")), []byte(begin))
	if !marked {
		return fmt.Appendf(nil, "%s\n%s%s%s", before, begin, part, end)
	}
	_, after, closed := bytes.Cut(rest, []byte(end))
	if !closed {
		after = rest // there is no telling where the prose resumes, so all of it stays
	}
	return fmt.Appendf(nil, "%s%s%s%s%s", before, begin, part, end, after)
}

func (r Result) plotName() string { return "validation/" + r.Name + ".png" }

func (rs Results) markdown() string {
	var page strings.Builder
	fmt.Fprintf(&page, "\n## Results\n\n**%s**\n\n| Case | Figure | Throng | Band | Result |\n|---|---|---|---|---|\n", rs.Verdict())
	for _, r := range rs {
		name := fmt.Sprintf("[%s](#%[1]s)", r.Name)
		for _, f := range r.Figures {
			result := mark(r.Holds(f))
			if !r.Holds(f) {
				result = "**" + result + "**"
			}
			fmt.Fprintf(&page, "| %s | %s | %s | %s | %s |\n", name, f.What, r.shown(f), f.Band, result)
			name = ""
		}
	}
	page.WriteString("\n## Cases\n\n")
	for _, r := range rs {
		fmt.Fprintf(&page, "### %s\n\n**%s** (%s). %s\n\n", r.Name, r.Title, r.seeds(), r.SetUp)
		if method := trials[r.Name].method; method != "" {
			fmt.Fprintf(&page, "%s\n\n", method)
		}
		fmt.Fprintf(&page, "Bands: %s\n\n", r.Basis)
		if _, ok := plots[r.Name]; ok {
			fmt.Fprintf(&page, "![%s](%s)\n\n", r.Title, r.plotName())
		}
	}
	return page.String()
}
