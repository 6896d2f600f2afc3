package scenefile

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/limit"
	"github.com/throng-crowd/throng/internal/scene"
)

// outOfScale looks for a level whose parts are nothing like the size of people. Its width alone
// says little: a campus in metres is as wide as a room in centimetres.
func (v *survey) outOfScale(up int, scale *float64) *finding {
	const tiniest = 2.5
	given := 1.0
	if scale != nil {
		given = *scale
	}
	wide, tall := max(v.size[(up+1)%3], v.size[(up+2)%3]), v.size[up]
	if v.across() < tiniest {
		return &finding{
			cause: fmt.Sprintf("the level is only %.2g m across, too small to walk in, as when centimetres are converted twice", v.across()),
			cure:  setting("scale", 100*given),
		}
	}
	edge, wall := v.grain(up)
	walled := v.seen[(up+1)%3]+v.seen[(up+2)%3] > 0.5*v.seen[up]
	sure := wide > 250 && tall >= 90 && wall >= 90 || // walls higher than towers
		wide > 500 && tall >= 50 && edge >= 100 || // a landscape of fields for faces
		walled && (wide > 1000 && tall >= 200 && wall >= 20 || wide > 400 && tall >= 600) || // fine faces that add up to such walls
		tall >= 600 && wide < tall || // a spire beyond any that is built
		wide > 2500 && edge >= 500 || wide > 5000 && tall >= 60
	if !sure && !(wide >= 1500 && edge >= 500 || wide > 400 && tall >= 200 && walled) {
		return v.enveloped(up, given)
	}
	return &finding{
		cause: fmt.Sprintf("the level is %.0f m wide and %.0f m high, so it seems to be in centimetres", wide, tall),
		cure:  fmt.Sprintf("%s (%g for millimetres, %g for inches)", setting("scale", given/100), given/1000, given*254/10000),
		sure:  sure,
	}
}

// enveloped looks for a few huge faces round a finely modelled middle: a sky box, or a plain room in centimetres round its furniture.
func (v *survey) enveloped(up int, scale float64) *finding {
	size := byAxis(widen(v.bounds.Size()))
	wide, tall := max(size[(up+1)%3], size[(up+2)%3]), size[up]
	if wide < 400 || tall < 200 || tall < 2*v.size[up] {
		return nil
	}
	return &finding{
		cause: fmt.Sprintf("a few of the level's solid faces make it %.0f m wide and %.0f m high", wide, tall),
		cure:  `if they are a sky box, mark it "decoration" in scene.markup; if it is in centimetres, ` + setting("scale", scale/100),
	}
}

// grain returns the length of a typical triangle, and the height of a tall one among those of walls.
func (v *survey) grain(up int) (edge, wall float64) {
	var edges, walls []float64
	for _, f := range v.sample {
		a, b, c := f.corners[0], f.corners[1], f.corners[2]
		edges = append(edges, float64(max(a.Dist(b), b.Dist(c), c.Dist(a))))
		if math.Abs(byAxis(r3.Unit(f.front))[up]) < 0.3 {
			p, q, r := byAxis(widen(a))[up], byAxis(widen(b))[up], byAxis(widen(c))[up]
			walls = append(walls, max(p, q, r)-min(p, q, r))
		}
	}
	return quantile(edges, 0.5), quantile(walls, 0.8)
}

// strayed looks for something so far off that it has taken the origin, and so the precision, away from the level.
func (v *survey) strayed(s *scene.Scene) *finding {
	const farthest = 20_000 // metres, where float32 has steps of 2 mm
	middle := r3.Vec{X: v.low[axisX] + v.size[axisX]/2, Y: v.low[axisY] + v.size[axisY]/2, Z: v.low[axisZ] + v.size[axisZ]/2}
	if r3.Norm(middle) < max(farthest, 10*slices.Max(v.size[:])) {
		return nil
	}
	culprit, distance := "", 0.0
	for _, m := range s.Meshes {
		for _, p := range m.Positions {
			if d := r3.Norm(r3.Sub(widen(p), middle)); d > distance {
				culprit, distance = m.Name, d
			}
		}
	}
	return &finding{
		cause: fmt.Sprintf("%s lies %.0f km from the rest of the level", partOf(culprit), distance/1000),
		cure:  `delete that part, or mark its mesh "ignore" in scene.markup`,
	}
}

func partOf(mesh string) string {
	if mesh == "" {
		return "part of a mesh with no name"
	}
	return fmt.Sprintf("part of the mesh %q", mesh)
}

// checkExtent refuses a level too wide for float32, which is what a stray vertex or a wrong scale makes of any.
func checkExtent(source *scene.Source, s *scene.Scene) error {
	box, reach, outermost := geom.EmptyBox(), 0.0, 0
	for f := range solidFaces(s) {
		box = box.With(f.corners[0]).With(f.corners[1]).With(f.corners[2])
		if far := r3.Norm2(f.middle().World(s.Origin)); far > reach {
			reach, outermost = far, f.mesh
		}
	}
	size := box.Size()
	return source.Check(limit.LevelExtent, float64(max(size.X, size.Y, size.Z)), fmt.Sprintf(
		`check "scale" under "scene" in the world file, or, as %s lies farthest out, delete that or mark it "decoration"`, partOf(s.Meshes[outermost].Name)))
}
