package page

import (
	"encoding/base64"
	"html/template"

	"github.com/throng-crowd/throng/internal/study/report/chart"
)

// Gallery is figures in as many columns, up to Columns, as the window has room for.
type Gallery struct {
	Columns int
	Figures []Figure
}

// Figure is a plot or a map under a title.
type Figure struct {
	Title   string
	Picture Block
	Legend  Legend
}

// Plot is a chart, as SVG.
type Plot struct {
	Description  string
	Narrow, Wide template.URL // Wide, if there is one, is shown where it has room
}

// NewPlot embeds a drawing, and perhaps a wider one of the same.
func NewPlot(description string, narrow chart.Drawing, wide *chart.Drawing) Plot {
	p := Plot{Description: description, Narrow: dataURL("image/svg+xml", narrow.SVG())}
	if wide != nil {
		p.Wide = dataURL("image/svg+xml", wide.SVG())
	}
	return p
}

// WideSource returns Wide as an attribute, since the templates would turn down a data URL in a srcset.
func (p Plot) WideSource() template.HTMLAttr { return template.HTMLAttr(`srcset="` + p.Wide + `"`) }

func dataURL(kind string, data []byte) template.URL {
	return template.URL("data:" + kind + ";base64," + base64.StdEncoding.EncodeToString(data))
}

func (Gallery) template() string { return "Gallery" }
func (Plot) template() string    { return "Plot" }
