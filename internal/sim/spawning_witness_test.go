package sim_test

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/scene"
)

// witness says who is visible, with none of the spawner's code: it has its own index of the level's
// triangles, its own ray test, and its own points on a body.
type witness struct {
	squares map[[2]int][]*[3]r3.Vec
	last    *[3]r3.Vec // the triangle that stopped the last ray
}

const (
	witnessSquare = 2.0 // metres
	witnessStep   = 0.5 // along a ray; a triangle is filed under every square within half of that
	sightDistance = 60
)

func wideVec(p geom.Vec3) r3.Vec { return p.World(r3.Vec{}) }

func squareOf(x float64) int { return int(math.Floor(x / witnessSquare)) }

func newWitness(level *scene.Scene) *witness {
	w := &witness{squares: map[[2]int][]*[3]r3.Vec{}, last: &[3]r3.Vec{}}
	for _, mesh := range level.Meshes {
		for i := 0; i < mesh.Triangles() && !mesh.Hidden && !mesh.Clear; i++ {
			p, q, r := mesh.Triangle(i)
			a, b, c := wideVec(p), wideVec(q), wideVec(r)
			triangle := &[3]r3.Vec{a, b, c}
			for x := squareOf(min(a.X, b.X, c.X) - witnessStep/2); x <= squareOf(max(a.X, b.X, c.X)+witnessStep/2); x++ {
				for z := squareOf(min(a.Z, b.Z, c.Z) - witnessStep/2); z <= squareOf(max(a.Z, b.Z, c.Z)+witnessStep/2); z++ {
					w.squares[[2]int{x, z}] = append(w.squares[[2]int{x, z}], triangle)
				}
			}
		}
	}
	return w
}

// sees reports whether any of 60 points, in a spiral over a body 1.8 m tall and 0.5 m wide, shows from the eye.
func (w *witness) sees(eye, look, feet geom.Vec3, fov float64) bool {
	const points = 60
	from := wideVec(eye)
	for i := range points {
		sin, cos := math.Sincos(2.4 * float64(i))
		to := r3.Add(wideVec(feet), r3.Vec{X: 0.25 * sin, Y: 0.1 + 1.7*float64(i)/(points-1), Z: 0.25 * cos})
		if line := r3.Sub(to, from); r3.Norm(line) < sightDistance && r3.Cos(line, wideVec(look)) > math.Cos(fov/2) && !w.blocked(from, line) {
			return true
		}
	}
	return false
}

func (w *witness) blocked(from, line r3.Vec) bool {
	if crosses(w.last, from, line) {
		return true
	}
	steps, tried := math.Ceil(r3.Norm(line)/witnessStep), [2]int{math.MaxInt}
	for i := 0.0; i <= steps; i++ {
		at := r3.Add(from, r3.Scale(i/steps, line))
		if square := [2]int{squareOf(at.X), squareOf(at.Z)}; square != tried {
			tried = square
			for _, triangle := range w.squares[square] {
				if crosses(triangle, from, line) {
					w.last = triangle
					return true
				}
			}
		}
	}
	return false
}

// crosses compares signed volumes: the segment's ends lie on either side of the triangle, and it passes each edge the same way.
func crosses(t *[3]r3.Vec, from, line r3.Vec) bool {
	a, b, c := r3.Sub(t[0], from), r3.Sub(t[1], from), r3.Sub(t[2], from)
	normal := r3.Cross(r3.Sub(b, a), r3.Sub(c, a))
	if r3.Dot(normal, a)*r3.Dot(normal, r3.Sub(a, line)) >= 0 {
		return false
	}
	u, v, w := r3.Dot(line, r3.Cross(a, b)), r3.Dot(line, r3.Cross(b, c)), r3.Dot(line, r3.Cross(c, a))
	return min(u, v, w) >= 0 || max(u, v, w) <= 0
}
