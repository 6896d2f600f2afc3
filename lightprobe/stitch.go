package lightprobe

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"
)

// tap is a filtered reading of a chart.
type tap struct {
	chart   *chart
	nodes   [4]int
	weights [4]float64
}

func (c *chart) tap(p r3.Vec) tap {
	first, b := c.cellAt(c.project(p))
	return tap{c, c.cell(first), [4]float64{(1 - b.x) * (1 - b.y), b.x * (1 - b.y), (1 - b.x) * b.y, b.x * b.y}}
}

func (t *tap) read() (light Texel) {
	for i, node := range t.nodes {
		light = light.plus(t.chart.light[node], t.weights[i])
	}
	return light
}

func (t *tap) nudge(by Texel, k float64) {
	for i, node := range t.nodes {
		light := t.chart.light[node].plus(by, k*t.weights[i])
		c := light.Irradiance
		t.chart.light[node] = Texel{RGB{max(0, c.R), max(0, c.G), max(0, c.B)}, float32(clamp(float64(light.Openness))), light.Normal}
	}
}

// stitch makes charts agree along the edges at which a smooth surface passes from one to
// another, by nudging each pair of readings towards one another (Kaczmarz's method).
func (b *baker) stitch() {
	const rounds = 6
	var pairs [][2]tap
	for i := range b.charts {
		for _, one := range b.charts[i].sides {
			for nth := range 3 {
				pairs = b.appendSeam(pairs, one, nth)
			}
		}
	}
	for range rounds {
		for i := range pairs {
			p, q := &pairs[i][0], &pairs[i][1]
			gap := q.read().plus(p.read(), -1)
			p.nudge(gap, 0.4)
			q.nudge(gap, -0.4)
		}
	}
}

// appendSeam appends pairs of readings along the edge from a side's nth corner, if that is a seam.
func (b *baker) appendSeam(pairs [][2]tap, one side, nth int) [][2]tap {
	s, face, own := b.surfaces, one.face(), b.chartOf[one]
	end := (nth + 1) % 3
	// A face beyond the edge meets both its ends, of which one may be the hub of a fan.
	meeting, step := s.meeting[s.vertices[face][nth]], int8(0)
	if fewer := s.meeting[s.vertices[face][end]]; len(fewer) < len(meeting) {
		meeting, step = fewer, 1
	}
	for _, other := range meeting {
		other.nth = (other.nth + step) % 3
		otherEnd := corner{other.face, (other.nth + 2) % 3}
		beyond := b.chartOf[sideOf(int(other.face), one.back())]
		if int(other.face) <= face || beyond == own || beyond == nil || beyond.light == nil || own.light == nil ||
			s.vertices[other.face][other.nth] != s.vertices[face][nth] || s.vertices[other.face][otherEnd.nth] != s.vertices[face][end] ||
			!s.continuous(corner{int32(face), int8(nth)}, other) || !s.continuous(corner{int32(face), int8(end)}, otherEnd) {
			continue
		}
		from := s.triangles[face].Corners[nth]
		edge := r3.Sub(s.triangles[face].Corners[end], from)
		n := math.Ceil(2 * length(edge) / max(own.step.x, own.step.y))
		for i := 0.5; i < n; i++ {
			at := along(from, edge, i/n)
			p, q := own.tap(at), beyond.tap(at)
			// A wall may stand on the seam.
			if a, b := p.read().Irradiance.mean(), q.read().Irradiance.mean(); max(a, b) <= leakContrast*min(a, b) {
				pairs = append(pairs, [2]tap{p, q})
			}
		}
	}
	return pairs
}
