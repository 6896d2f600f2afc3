package ground

import (
	"image"
	"math"
	"reflect"

	"github.com/paulmach/orb"
	"golang.org/x/image/vector"
)

// mask returns how much of each pixel is floor, in a picture of some part of the plan.
func (p *Plan) mask(floor int, part orb.Bound, size image.Rectangle) *image.Alpha {
	across, down := float64(size.Dx())/(part.Right()-part.Left()), float64(size.Dy())/(part.Top()-part.Bottom())
	r := vector.NewRasterizer(size.Dx(), size.Dy())
	for _, ring := range p.outlines[floor].floor {
		for i, at := range ring {
			x, y := float32((at[0]-part.Left())*across), float32((part.Top()-at[1])*down)
			if i == 0 {
				r.MoveTo(x, y)
			}
			r.LineTo(x, y)
		}
		r.ClosePath()
	}
	mask := image.NewAlpha(size)
	r.Draw(mask, size, image.Opaque, image.Point{})
	return mask
}

// Like reports whether two plans look the same, however their floors are divided into polygons.
func (p *Plan) Like(q *Plan) bool {
	const side, tolerance = 1000, 32 // pixels; parts in 255 of one
	if p == q {
		return true
	}
	if len(p.Floors) != len(q.Floors) || !reflect.DeepEqual([]any{p.Places, p.Lines, p.Areas}, []any{q.Places, q.Lines, q.Areas}) {
		return false
	}
	both, size := p.Box.Union(q.Box), image.Rect(0, 0, side, side)
	for floor := range p.Floors {
		others := q.mask(floor, both, size).Pix
		for i, cover := range p.mask(floor, both, size).Pix {
			if max(cover, others[i])-min(cover, others[i]) > tolerance {
				return false
			}
		}
	}
	return true
}

// Room returns the share of a cell and the eight round it that is floor. The cell's centre is at (x, y).
// It is never under a third, lest one person in a nook should pass for a crowd.
func (p *Plan) Room(floor int, x, y float64) float64 {
	const mostCells = 32 << 20
	snap := func(metres float64, to func(float64) float64) float64 { return to(metres/p.Cell) * p.Cell }
	part := orb.Bound{
		Min: orb.Point{snap(p.Box.Left(), math.Floor), snap(p.Box.Bottom(), math.Floor)},
		Max: orb.Point{snap(p.Box.Right(), math.Ceil), snap(p.Box.Top(), math.Ceil)},
	}
	columns, rows := math.Round((part.Right()-part.Left())/p.Cell), math.Round((part.Top()-part.Bottom())/p.Cell)
	if floor < 0 || floor >= len(p.Floors) || columns*rows*float64(len(p.Floors)) > mostCells {
		return 1
	}
	if p.cells[floor] == nil {
		p.cells[floor] = p.mask(floor, part, image.Rect(0, 0, int(columns), int(rows)))
	}
	column, row, sum := int((x-part.Left())/p.Cell), int((part.Top()-y)/p.Cell), 0
	for i := range 9 {
		sum += int(p.cells[floor].AlphaAt(column+i%3-1, row+i/3-1).A)
	}
	return max(float64(sum)/(9*255), 1.0/3)
}
