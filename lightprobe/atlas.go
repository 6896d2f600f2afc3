package lightprobe

import (
	"cmp"
	"math"
	"slices"
)

// mostSide is the greatest width or height of a lightmap.
const mostSide = 4096

// shelve packs charts in rows, tallest first, and returns each one's first column and row.
// The first texel of the atlas is kept for triangles that nobody can see.
func shelve(charts []chart, wanted func(*chart) bool) (at [][2]int, width, height int) {
	var order []int
	nodes := 1
	for i := range charts {
		if c := &charts[i]; wanted(c) {
			order, nodes, width = append(order, i), nodes+c.columns*c.rows, max(width, c.columns+1)
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(charts[b].rows, charts[a].rows) })
	width = min(mostSide, (max(width, int(1.2*math.Sqrt(float64(nodes))))+3)&^3)
	at, height = make([][2]int, len(charts)), 1
	x, y := 1, 0
	for _, i := range order {
		if x+charts[i].columns > width {
			x, y = 0, height
		}
		at[i], x, height = [2]int{x, y}, x+charts[i].columns, max(height, y+charts[i].rows)
	}
	return at, width, height
}

// atlas copies the charts into one picture.
func (b *baker) atlas(m *Lightmap) {
	var at [][2]int
	at, m.Width, m.Height = shelve(b.charts, func(c *chart) bool { return c.light != nil })
	m.Texels = make([]Texel, m.Width*m.Height)
	uv := func(x, y float64) [2]float32 {
		return [2]float32{float32((x + 0.5) / float64(m.Width)), float32((y + 0.5) / float64(m.Height))}
	}
	m.Texels[0].Openness = 0.5
	m.Front = slices.Repeat([][3][2]float32{{uv(0, 0), uv(0, 0), uv(0, 0)}}, len(b.Triangles))
	m.Back = slices.Clone(m.Front)
	for i := range b.charts {
		c := &b.charts[i]
		if c.light == nil {
			continue
		}
		for row := range c.rows {
			copy(m.Texels[(at[i][1]+row)*m.Width+at[i][0]:], c.light[row*c.columns:][:c.columns])
		}
		for _, one := range c.sides {
			corners := &m.Front[one.face()]
			if one.back() {
				corners = &m.Back[one.face()]
			}
			for nth, position := range b.Triangles[one.face()].Corners {
				p := c.project(position)
				corners[nth] = uv(float64(at[i][0])+p.x, float64(at[i][1])+p.y)
			}
		}
		c.light = nil
	}
}
