// Package obj reads levels from Wavefront OBJ files and their MTL material libraries.
package obj

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/limit"
	"github.com/throng-crowd/throng/internal/scene"
)

// Format reads .obj files.
var Format = scene.Format{Extensions: []string{".obj"}, Read: read}

type reader struct {
	*scene.Source
	lines   *lines
	points  []r3.Vec
	colours [][3]float32 // one a point, once any point has one
	uvs     [][2]float32
	normals []geom.Vec3

	current   owner
	groups    []*group
	byOwner   map[owner]*group
	triangles int
	library   library
	last      string // the keyword of the last statement that gave or used vertices
	strokes   bool   // whether there are points, lines or curves
}

func read(source *scene.Source, _ scene.Settings, rules *scene.Rules) (*scene.Draft, error) {
	r := &reader{Source: source, lines: newLines(source.File, source.Data), byOwner: map[owner]*group{}, library: newLibrary(source)}
	if err := r.checkText(); err != nil {
		return nil, err
	}
	for r.lines.next() {
		if err := r.statement(); err != nil && r.lines.unfinished() {
			return nil, r.errCutShort()
		} else if err != nil {
			return nil, err
		}
	}
	if err := r.checkWhole(); err != nil {
		return nil, err
	}
	return r.draft(rules), nil
}

func (r *reader) statement() (err error) {
	l := r.lines
	switch l.keyword {
	case "v":
		err = r.vertex()
	case "vt":
		var uv [2]float64
		err = l.numbers(uv[:max(1, min(2, len(l.words)))])
		r.uvs = append(r.uvs, [2]float32{tame(uv[0]), tame(1 - uv[1])})
	case "vn":
		var n [3]float64
		err = l.numbers(n[:])
		r.normals = append(r.normals, geom.Vec3{X: tame(n[0]), Y: tame(n[1]), Z: tame(n[2])}.Unit())
	case "f", "fo":
		err = r.face()
	case "o":
		r.current.object, r.current.group = l.rest, ""
		return nil
	case "g":
		r.current.group = l.rest
		return nil
	case "usemtl":
		r.current.material = l.rest
		return nil
	case "mtllib":
		r.library.load(l)
		return nil
	case "l", "p", "curv", "surf":
		r.strokes = true
	default:
		return nil
	}
	if r.last = l.keyword; max(len(r.points), len(r.uvs), len(r.normals)) > limit.OBJVertices.Most() {
		return l.errorf(0, "%v", limit.OBJVertices.Passed("simplify the level"))
	}
	return err
}

func (r *reader) vertex() error {
	var all [6]float64
	v := all[:3]
	if len(r.lines.words) >= 6 {
		v = all[:]
	}
	if err := r.lines.numbers(v); err != nil {
		return err
	}
	for i, coordinate := range v[:3] {
		if !(math.Abs(coordinate) < 1e30) {
			return r.lines.errorf(i, "the coordinate %s is out of all range; delete the vertex, and export the file again", r.lines.words[i])
		}
	}
	if len(v) == 6 || r.colours != nil {
		for len(r.colours) <= len(r.points) {
			r.colours = append(r.colours, [3]float32{1, 1, 1})
		}
	}
	if len(v) == 6 {
		r.colours[len(r.points)] = vertexColour(v[3:])
	}
	r.points = append(r.points, r3.Vec{X: v[0], Y: v[1], Z: v[2]})
	return nil
}

// vertexColour converts from sRGB, out of 1 or out of 255.
func vertexColour(rgb []float64) (linear [3]float32) {
	white := 1.0
	if max(rgb[0], rgb[1], rgb[2]) > 1.5 {
		white = 255
	}
	for i := range linear {
		linear[i] = scene.Linear(max(0, min(1, tame(rgb[i]/white))))
	}
	return linear
}

// tame narrows a number that only affects looks. Exporters do leave NaN in those.
func tame(v float64) float32 {
	if !(math.Abs(v) < 1e9) {
		return 0
	}
	return float32(v)
}
