package export

import (
	"fmt"
	"image"
	"image/png"
	"io"
	"math"

	"git.sr.ht/~sbinet/gg"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"

	"github.com/throng-crowd/throng/internal/geom"
)

// Sizes in the picture, in pixels.
const (
	textSize   = 17
	lineHeight = 26
	leftMargin = 70 // of a panel, for the north coordinates
	padding    = 24
	leastWidth = 1000
)

// sheet is bake.png in the making: a legend, and under it a panel for each storey, north up.
type sheet struct {
	source
	*gg.Context
	storeys       storeys
	box           geom.Box // what a panel shows
	scale         float64  // pixels a metre
	width, height float64  // of a panel's frame
	columns       int
}

func (s source) plan(w io.Writer) error {
	p := &sheet{source: s, storeys: s.storeys(), box: s.extent()}
	size := p.arrange()
	face, err := textFace()
	if err != nil {
		return err
	}
	p.Context = gg.NewContext(size.X, size.Y)
	p.SetFontFace(face)
	p.SetHexColor(paper)
	p.Clear()
	p.legend()
	floors, probes := p.floors(), p.probeColumns()
	p.backdrops(floors)
	for storey, own := range floors {
		p.Push()
		p.Translate(p.corner(storey))
		p.panel(storey, own, probes[storey])
		p.Pop()
	}
	return png.Encode(w, p.Image())
}

func textFace() (font.Face, error) {
	parsed, err := opentype.Parse(goregular.TTF)
	if err != nil {
		return nil, err
	}
	return opentype.NewFace(parsed, &opentype.FaceOptions{Size: textSize, DPI: 72, Hinting: font.HintingFull})
}

// extent returns a box round the navmesh and every point, with a little to spare.
func (s source) extent() geom.Box {
	box := s.Mesh.Bounds()
	for _, r := range s.Points.Rejected {
		box = box.With(r.At)
	}
	spare := 0.02*max(box.Size().X, box.Size().Z) + 0.5
	return box.With(box.Min.Sub(geom.Vec3{X: spare, Z: spare})).With(box.Max.Add(geom.Vec3{X: spare, Z: spare}))
}

// arrange chooses a scale at which points stay apart, if the picture can afford it, and returns the picture's size.
func (p *sheet) arrange() image.Point {
	const pixelsASpacing, leastSide, mostSide, mostPixels = 9, 700, 3000, 24e6
	size, panels := p.box.Size(), float64(len(p.storeys)+1)
	longer := float64(max(size.X, size.Z))
	p.scale = max(pixelsASpacing/float64(p.Points.Spacing), leastSide/longer)
	p.scale = min(p.scale, mostSide/longer, math.Sqrt(mostPixels/panels/float64(size.X*size.Z)))
	p.width, p.height = math.Ceil(p.scale*float64(size.X)), math.Ceil(p.scale*float64(size.Z))
	across, down := p.pitch()
	p.columns = int(max(1, min(panels, math.Round(math.Sqrt(1.5*panels*down/across)))))
	rows := math.Ceil(panels / float64(p.columns))
	p.columns = int(math.Ceil(panels / rows))
	return image.Pt(int(max(leastWidth, float64(p.columns)*across+padding)), int(legendHeight+rows*down))
}

// pitch returns the room that a panel takes with its labels.
func (p *sheet) pitch() (across, down float64) {
	const leastAcross = 520 // for its title
	return max(p.width, leastAcross) + leftMargin + padding, p.height + 3*lineHeight + padding
}

// corner returns the top left of a storey's frame.
func (p *sheet) corner(storey int) (x, y float64) {
	across, down := p.pitch()
	return leftMargin + float64(storey%p.columns)*across, legendHeight + 1.5*lineHeight + float64(storey/p.columns)*down
}

// place returns where a position is drawn within a frame.
func (p *sheet) place(at geom.Vec3) (x, y float64) {
	return float64(at.X-p.box.Min.X) * p.scale, float64(at.Z-p.box.Min.Z) * p.scale
}

// axes frames a panel, rules it with the level's own plan coordinates, and gives it a scale bar.
func (p *sheet) axes() {
	step := roundLength(110 / p.scale)
	corner := p.box.Min.World(p.Origin)
	p.SetLineWidth(1)
	for east := math.Ceil(corner.X/step) * step; (east-corner.X)*p.scale < p.width; east += step {
		x := math.Floor((east-corner.X)*p.scale) + 0.5
		p.line(rule, x, 0, x, p.height+4)
		p.label(fmt.Sprintf("%.8g", east+0), x, p.height+lineHeight/2, 0.5)
	}
	for south := math.Ceil(corner.Z/step) * step; (south-corner.Z)*p.scale < p.height; south += step {
		y := math.Floor((south-corner.Z)*p.scale) + 0.5
		p.line(rule, -4, y, p.width, y)
		p.label(fmt.Sprintf("%.8g", 0-south), -8, y, 1)
	}
	p.DrawRectangle(0.5, 0.5, p.width, p.height)
	p.Stroke()
	y := p.height + 1.5*lineHeight
	p.SetLineWidth(4)
	p.SetLineCapButt()
	p.line(ink, 0, y, step*p.scale, y)
	p.label(fmt.Sprintf("%g m", step), step*p.scale+8, y, 0)
}

// roundLength returns the least of 1, 2 and 5 times a power of ten that is no shorter.
func roundLength(metres float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(metres)))
	for _, k := range [...]float64{1, 2, 5} {
		if k*power >= metres {
			return k * power
		}
	}
	return 10 * power
}

func (p *sheet) line(color string, x0, y0, x1, y1 float64) {
	p.SetHexColor(color)
	p.DrawLine(x0, y0, x1, y1)
	p.Stroke()
}

// label writes text centred on y, with so large a share of it to the left of x.
func (p *sheet) label(text string, x, y, share float64) {
	p.SetHexColor(ink)
	width, _ := p.MeasureString(text)
	p.DrawString(text, math.Round(x-share*width), math.Round(y+0.35*textSize))
}
