package export

import (
	"fmt"
	"image"
	"image/draw"
	"slices"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/spawnpoint"
)

// batch is how many shapes are painted at once. Painting has a fixed cost, and another that grows faster than their number.
const batch = 64

// floor is the navmesh of one storey.
type floor struct {
	reached, unreached [][3]geom.Vec3
	rim                [][2]geom.Vec3
}

// floors sorts the navmesh into storeys. A ramp may pass through several.
func (p *sheet) floors() []floor {
	floors := make([]floor, len(p.storeys)+1)
	edge := max(longestEdge/2, float32(6/p.scale))
	for i := range int32(p.Mesh.Polys()) {
		reached := p.reachable(i)
		p.Mesh.Triangles(i, edge, func(a, b, c geom.Vec3) {
			low, high := p.storeys.of(min(a.Y, b.Y, c.Y)), p.storeys.of(max(a.Y, b.Y, c.Y))
			for storey := low; storey <= high; storey++ {
				if f := &floors[storey]; reached {
					f.reached = append(f.reached, [3]geom.Vec3{a, b, c})
				} else {
					f.unreached = append(f.unreached, [3]geom.Vec3{a, b, c})
				}
			}
		})
		poly := p.Mesh.Poly(i)
		for n, from := range poly.Corners {
			if to := poly.Corners[(n+1)%len(poly.Corners)]; poly.Neighbours[n] < 0 {
				f := &floors[p.storeys.of(p.Mesh.Height(i, from.Lerp(to, 0.5)))]
				f.rim = append(f.rim, [2]geom.Vec3{from.At(0), to.At(0)})
			}
		}
	}
	return floors
}

// backdrops draws every storey faintly in the first frame, and copies that to the others.
func (p *sheet) backdrops(floors []floor) {
	frame := func(storey int) image.Rectangle {
		x, y := p.corner(storey)
		return image.Rect(int(x), int(y), int(x+p.width), int(y+p.height))
	}
	p.Push()
	p.Translate(p.corner(0))
	for _, f := range floors {
		p.fill(otherStorey, f.reached)
	}
	p.Pop()
	canvas := p.Image().(draw.Image)
	for storey := 1; storey < len(floors); storey++ {
		draw.Draw(canvas, frame(storey), canvas, frame(0).Min, draw.Src)
	}
}

func (p *sheet) panel(storey int, own floor, probes [][2]float64) {
	p.fill(unreached, own.unreached)
	p.fill(reached, own.reached)
	p.SetLineWidth(1)
	for _, wall := range own.rim {
		x0, y0 := p.place(wall[0])
		x1, y1 := p.place(wall[1])
		p.line(rim, x0, y0, x1, y1)
	}
	p.axes()
	p.markProbes(probes, p.pointRadius())
	kept, rejected := p.points(storey)
	if p.storeys.of(p.Start.Pos.Y) == storey {
		p.markStart(p.place(p.Start.Pos))
	}
	p.label(fmt.Sprintf("%s: %d kept, %d rejected", p.title(storey), kept, rejected), 0, -0.6*lineHeight, 0)
}

// fill draws triangles a few at a time, with an outline that closes the cracks which antialiasing leaves between them.
func (p *sheet) fill(color string, triangles [][3]geom.Vec3) {
	p.SetHexColor(color)
	p.SetLineWidth(0.7)
	p.SetLineJoinBevel()
	for some := range slices.Chunk(triangles, batch) {
		for _, t := range some {
			p.MoveTo(p.place(t[0]))
			p.LineTo(p.place(t[1]))
			p.LineTo(p.place(t[2]))
			p.ClosePath()
		}
		p.FillPreserve()
		p.Stroke()
	}
}

func (p *sheet) pointRadius() float64 {
	return max(0.7, min(5, 0.27*float64(p.Points.Spacing)*p.scale))
}

// points draws a storey's points, the kept ones on top, and counts them.
func (p *sheet) points(storey int) (kept, rejected int) {
	radius := p.pointRadius()
	draw := func(s spawnpoint.Symbol, positions []geom.Vec3) int {
		positions = slices.DeleteFunc(positions, func(at geom.Vec3) bool { return p.storeys.of(at.Y) != storey })
		for some := range slices.Chunk(positions, batch) {
			for _, at := range some {
				x, y := p.place(at)
				p.outline(s, x, y, radius)
			}
			p.Fill()
		}
		return len(positions)
	}
	for _, why := range spawnpoint.Reasons {
		var positions []geom.Vec3
		for _, r := range p.Points.Rejected {
			if r.Why == why {
				positions = append(positions, r.At)
			}
		}
		rejected += draw(spawnpoint.RejectedSymbols[why], positions)
	}
	return draw(spawnpoint.KeptSymbol, p.Points.Positions()), rejected
}

func (p *sheet) title(storey int) string {
	height := func(cut int) float64 { return float64(p.storeys[cut]) + p.Origin.Y }
	switch {
	case len(p.storeys) == 0:
		return "All heights"
	case storey == 0:
		return fmt.Sprintf("Storey 1, below %.1f m", height(0))
	case storey == len(p.storeys):
		return fmt.Sprintf("Storey %d, above %.1f m", storey+1, height(storey-1))
	}
	return fmt.Sprintf("Storey %d, %.1f to %.1f m", storey+1, height(storey-1), height(storey))
}
