// Package page lays out a report as one HTML file that needs nothing else.
//
// Every string in a [Page] is text, and is escaped as such.
package page

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"slices"
	"strings"

	"github.com/throng-crowd/throng/internal/study/report/chart"
)

var (
	//go:embed *.html
	templates embed.FS
	//go:embed report.css
	style string
	//go:embed maps.js
	mapsScript string
	//go:embed replay.js
	replayScript string
)

// Page is a whole report.
type Page struct {
	Title, Subtitle, Footer string
	Warnings                []string
	Sections                []Section
}

// Section is blocks under a title, with a link at the top of the page.
type Section struct {
	ID, Title string
	Blocks    []Block
}

// A Block is a value of a type of this package that has a template of the same name.
type Block interface{ template() string }

type (
	// Text is a paragraph.
	Text string
	// Note is a paragraph in small print, on how to read what precedes it.
	Note string
	// Heading begins a part of a section.
	Heading string
	// Legend explains the colours of what follows it.
	Legend []chart.Key
	// Cards are headline figures, side by side.
	Cards []Card
)

// With adds the keys that the legend lacks.
func (l Legend) With(keys []chart.Key) Legend {
	for _, key := range keys {
		if !slices.ContainsFunc(l, func(k chart.Key) bool { return k.Label == key.Label }) {
			l = append(l, key)
		}
	}
	return l
}

// Card is one large figure and some lesser ones.
type Card struct {
	chart.Key
	Lead  Fact
	Facts []Fact
}

// Fact is a named figure.
type Fact struct {
	Name string
	Cell
}

// Table is rows under a header. A long one scrolls.
type Table struct {
	Header []Cell
	Rows   [][]Cell
	Wordy  bool // its details are too long to stand beside their numbers
}

// Cell is a value, and small print beneath it.
type Cell struct {
	Text, Detail string
	Whole        string       // what Text is short for
	Swatch       *chart.Style // stands before the text
	Number       bool         // set to the right
	Strong       bool
	Alert        bool
	Code         bool
}

func (Text) template() string    { return "Text" }
func (Note) template() string    { return "Note" }
func (Heading) template() string { return "Heading" }
func (Legend) template() string  { return "Legend" }
func (Cards) template() string   { return "Cards" }
func (Table) template() string   { return "Table" }

// Write writes the page.
func (p *Page) Write(w io.Writer) error {
	var shapes shapes
	t := template.New("page.html")
	t.Funcs(template.FuncMap{
		"show": func(b Block) (template.HTML, error) {
			var html strings.Builder
			err := t.ExecuteTemplate(&html, b.template(), b)
			return template.HTML(html.String()), err
		},
		"style":   func() template.CSS { return template.CSS(style) },
		"scripts": func() []template.HTML { return []template.HTML{module(mapsScript), module(replayScript)} },
		"policy":  policy,
		"paint":   paint,
		"shape":   shapes.id,
		"shapes":  func() []shape { return shapes.all },
	})
	if _, err := t.ParseFS(templates, "*.html"); err != nil {
		return err
	}
	return t.Execute(w, p)
}

func module(source string) template.HTML {
	return template.HTML(`<script type="module">` + source + `</script>`)
}

// policy has the browser fetch nothing, and run no script but ours.
func policy() string {
	text := "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src"
	for _, source := range []string{mapsScript, replayScript} {
		// A browser hashes a script after it has made its line ends alike.
		sum := sha256.Sum256([]byte(strings.ReplaceAll(source, "\r\n", "\n")))
		text += fmt.Sprintf(" 'sha256-%s'", base64.StdEncoding.EncodeToString(sum[:]))
	}
	return text
}
