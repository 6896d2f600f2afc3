package lightprobe

import "math"

// raster visits the nodes that lie in a triangle or within the margin of it, with the
// weights of the triangle's nearest point and the square of the distance to that, in nodes.
func (c *chart) raster(t *Triangle, margin float64, visit func(node int, u, v, gap2 float64)) {
	// Walls stand at round numbers, as nodes would, and a texel in the plane of a wall is on neither side of it.
	askew := point{0.031, 0.019}
	p := [3]point{c.project(t.Corners[0]).minus(askew), c.project(t.Corners[1]).minus(askew), c.project(t.Corners[2]).minus(askew)}
	top, bottom := min(p[0].y, p[1].y, p[2].y)-margin, max(p[0].y, p[1].y, p[2].y)+margin
	for y := max(0, int(math.Ceil(top))); y <= min(c.rows-1, int(bottom)); y++ {
		left, right := extentBetween(&p, float64(y)-margin, float64(y)+margin)
		if left > right {
			continue
		}
		for x := max(0, int(math.Ceil(left-margin))); x <= min(c.columns-1, int(right+margin)); x++ {
			if u, v, gap2 := nearestIn(&p, point{float64(x), float64(y)}); gap2 <= margin*margin {
				visit(y*c.columns+x, u, v, gap2)
			}
		}
	}
}

// extentBetween returns the range of x that a triangle covers between two values of y.
func extentBetween(p *[3]point, top, bottom float64) (left, right float64) {
	left, right = math.Inf(1), math.Inf(-1)
	for i, a := range p {
		b := p[(i+1)%3]
		if a.y > b.y {
			a, b = b, a
		}
		if b.y < top || a.y > bottom {
			continue
		}
		from, to := a.x, b.x
		if rise := b.y - a.y; rise > 0 {
			from, to = a.x+(b.x-a.x)*clamp((top-a.y)/rise), a.x+(b.x-a.x)*clamp((bottom-a.y)/rise)
		}
		left, right = min(left, from, to), max(right, from, to)
	}
	return left, right
}

// nearestIn returns the weights of the second and third corners at a triangle's nearest point to q.
func nearestIn(p *[3]point, q point) (u, v, gap2 float64) {
	first, second, offset := p[1].minus(p[0]), p[2].minus(p[0]), q.minus(p[0])
	area := first.cross(second)
	if u, v = offset.cross(second)/area, first.cross(offset)/area; u >= 0 && v >= 0 && u+v <= 1 {
		return u, v, 0
	}
	gap2 = math.Inf(1)
	for i, a := range p {
		edge, offset := p[(i+1)%3].minus(a), q.minus(a)
		t := clamp(offset.dot(edge) / edge.dot(edge))
		if gap := (point{offset.x - t*edge.x, offset.y - t*edge.y}); gap.dot(gap) < gap2 {
			var weights [3]float64
			weights[i], weights[(i+1)%3] = 1-t, t
			u, v, gap2 = weights[1], weights[2], gap.dot(gap)
		}
	}
	return u, v, gap2
}
