package page

import (
	"bytes"
	"fmt"
	"html/template"
	"image/color"
	"image/png"
	"math"
	"strings"

	"github.com/paulmach/orb"

	"github.com/throng-crowd/throng/internal/study/report/chart"
	"github.com/throng-crowd/throng/internal/study/report/ground"
)

// Units is the length of a map's longer side in its SVG, whose coordinates are whole and run right and down.
const Units = 20_000

// Map is a floor as SVG, which the reader can enlarge.
type Map struct {
	Description   string
	Width, Height int
	Solid         template.CSS
	Credit        string
	Under         []shape
	Heat          template.URL
	Over          []shape
	Labels        []label
	Bar           float64 // the scale bar's metres
	BarWidth      float64 // in per cent of the map's
}

type label struct {
	Text  string
	Box   string // left, top, right and bottom of what it names, as shares of the map
	Style template.CSS
}

func (Map) template() string { return "Map" }

// NewMap embeds a map.
func NewMap(description string, m ground.Map) Map {
	width, _ := m.Plan.Size()
	page := Map{
		Description: description, Solid: template.CSS(css(ground.Solid)),
		Credit: m.Plan.Credit, Under: newShapes(m.Plan, m.Plan.Beneath(m.Floor)), Over: newShapes(m.Plan, m.Over()),
		Bar: m.Plan.ScaleBar(), BarWidth: math.Round(1e4*m.Plan.ScaleBar()/width) / 100,
	}
	page.Width, page.Height = Place(m.Plan, orb.Point{m.Plan.Box.Right(), m.Plan.Box.Bottom()})
	if m.Heat != nil {
		var file bytes.Buffer
		_ = png.Encode(&file, m.Heat) // a buffer takes everything
		page.Heat = dataURL("image/png", file.Bytes())
	}
	share := func(at orb.Point) (float64, float64) {
		x, y := Place(m.Plan, at)
		return float64(x) / float64(page.Width), float64(y) / float64(page.Height)
	}
	for _, l := range m.Labels {
		left, top := share(l.Beside.LeftTop())
		right, bottom := share(l.Beside.RightBottom())
		page.Labels = append(page.Labels, label{
			l.Label, fmt.Sprintf("%.4f %.4f %.4f %.4f", left, top, right, bottom),
			template.CSS(fmt.Sprintf("left:%.2f%%;top:%.2f%%;color:%s", 50*(left+right), 50*(top+bottom), css(l.Stroke))),
		})
	}
	return page
}

// Place returns where a point of a plan lies in the SVG of its maps.
func Place(p *ground.Plan, at orb.Point) (x, y int) {
	scale := Units / p.Side()
	return int(math.Round((at[0] - p.Box.Left()) * scale)), int(math.Round((p.Box.Top() - at[1]) * scale))
}

// shape is an SVG path.
type shape struct {
	Path  string
	Style template.CSS
}

func newShapes(p *ground.Plan, layers []ground.Layer) (all []shape) {
	for _, layer := range layers {
		all = append(all, newShape(p, layer))
	}
	return all
}

func newShape(p *ground.Plan, layer ground.Layer) shape {
	var d strings.Builder
	for _, line := range layer.Paths {
		var lastX, lastY int
		for i, at := range line {
			x, y := Place(p, at)
			switch {
			case layer.Dots:
				fmt.Fprintf(&d, "M%d %dh1", x, y)
			case i == 0:
				fmt.Fprintf(&d, "M%d %d", x, y)
			default:
				fmt.Fprintf(&d, "l%d %d", x-lastX, y-lastY)
			}
			lastX, lastY = x, y
		}
	}
	return shape{d.String(), paint(layer.Style)}
}

// shapes are written once, at the end of the page, however many maps show them.
type shapes struct {
	all []shape
	ids map[shape]int
}

func (s *shapes) id(of shape) int {
	if s.ids == nil {
		s.ids = map[shape]int{}
	}
	if _, known := s.ids[of]; !known {
		s.ids[of], s.all = len(s.all), append(s.all, of)
	}
	return s.ids[of]
}

func paint(s chart.Style) template.CSS {
	text := fmt.Sprintf("fill:%s;stroke:%s;stroke-width:%gpx", css(s.Fill), css(s.Stroke), s.Width)
	if len(s.Dashes) > 0 {
		text += ";stroke-dasharray:" + strings.Trim(fmt.Sprint(s.Dashes), "[]")
	}
	if s.Dots {
		text += ";stroke-linecap:round"
	}
	return template.CSS(text)
}

func css(c color.NRGBA) string {
	if c.A == 0 {
		return "none"
	}
	return fmt.Sprintf("#%02x%02x%02x%02x", c.R, c.G, c.B, c.A)
}
