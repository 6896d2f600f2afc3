package simplify

import "gonum.org/v1/gonum/spatial/r3"

// quadric is a weighted sum of squared distances from planes: p·Ap + 2b·p + c.
type quadric struct {
	a    [3]r3.Vec
	b    r3.Vec
	c    float64
	area float64 // of the surface that it stands for
}

func (q *quadric) addPlane(normal, through r3.Vec, weight float64) {
	d := -r3.Dot(normal, through)
	n := r3.Scale(weight, normal)
	q.add(&quadric{a: [3]r3.Vec{r3.Scale(normal.X, n), r3.Scale(normal.Y, n), r3.Scale(normal.Z, n)}, b: r3.Scale(d, n), c: weight * d * d})
}

func (q *quadric) addPoint(p r3.Vec, weight float64) {
	for _, axis := range [3]r3.Vec{{X: 1}, {Y: 1}, {Z: 1}} {
		q.addPlane(axis, p, weight)
	}
}

func (q *quadric) add(other *quadric) {
	for i := range q.a {
		q.a[i] = r3.Add(q.a[i], other.a[i])
	}
	q.b, q.c, q.area = r3.Add(q.b, other.b), q.c+other.c, q.area+other.area
}

func (q *quadric) at(p r3.Vec) float64 {
	ap := r3.Vec{X: r3.Dot(q.a[0], p), Y: r3.Dot(q.a[1], p), Z: r3.Dot(q.a[2], p)}
	return max(0, r3.Dot(p, ap)+2*r3.Dot(q.b, p)+q.c)
}

// solve returns the v for which Av is the given vector. It is not finite if there is no one such.
func (q *quadric) solve(given r3.Vec) r3.Vec {
	x, y, z := r3.Cross(q.a[1], q.a[2]), r3.Cross(q.a[2], q.a[0]), r3.Cross(q.a[0], q.a[1])
	return r3.Scale(1/r3.Dot(q.a[0], x), r3.Vec{X: r3.Dot(x, given), Y: r3.Dot(y, given), Z: r3.Dot(z, given)})
}

// least returns the point of least error.
func (q *quadric) least() r3.Vec { return q.solve(r3.Scale(-1, q.b)) }

// leastOn returns the point of least error among those where normal·p is offset.
func (q *quadric) leastOn(normal r3.Vec, offset float64) r3.Vec {
	free, along := q.least(), q.solve(normal)
	return r3.Add(free, r3.Scale((offset-r3.Dot(normal, free))/r3.Dot(normal, along), along))
}
