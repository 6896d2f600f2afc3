package sheet

import (
	"math"
	"slices"

	"github.com/throng-crowd/throng/internal/geom/overlay"
)

// Margins returns, for each outline, the floor that is within width metres of a wall: its own, or one
// just beyond a joint. The shapes overlap themselves, and may stick out of the floor.
//
// Beside a wall the width is exact. Round a corner it is right to within tolerance, with as few
// points as that allows.
func Margins(outlines []Outline, width, tolerance float64) []overlay.Shape {
	m := margins{width: width / Unit, tolerance: tolerance / Unit, shapes: make([]overlay.Shape, len(outlines))}
	for _, o := range outlines {
		m.rims = append(m.rims, rimOf(o))
	}
	starts, ends := map[wall]overlay.Point{}, map[wall]overlay.Point{}
	for w := range m.walls {
		if next, fan := m.corner(w); fan != nil {
			ends[w], starts[next] = fan[0], fan[len(fan)-1]
			slices.Reverse(fan)
			m.add(w.sheet, overlay.Segment{From: w.To, To: w.To}, append(fan, w.To)...)
		}
	}
	for w := range m.walls {
		start, fanned := starts[w]
		if !fanned {
			start = beside(w.From, w.Angle()+math.Pi/2, m.width)
		}
		end, fanned := ends[w]
		if !fanned {
			end = beside(w.To, w.Angle()+math.Pi/2, m.width)
		}
		m.strip(w, overlay.Segment{From: start, To: end})
	}
	return m.shapes
}

// Square is the tolerance, as a share of the width, at which a margin has one point at a right angle.
const Square = 0.5

// Halo returns what lies within width metres outside a shape, with square corners.
// It overlaps itself, and may overlap the shape, whose outlines must not cross.
func Halo(shape overlay.Shape, width float64) overlay.Shape {
	return Margins([]Outline{OutlineOf(shape.Reversed())}, width, Square*width)[0]
}

type margins struct {
	width, tolerance float64
	rims             []rim
	shapes           []overlay.Shape
}

type wall struct {
	sheet int
	overlay.Segment
}

type rim struct {
	walls   []overlay.Segment
	joints  []Edge
	index   *overlay.Index // of joints
	leaving map[overlay.Point][]Edge
}

func rimOf(o Outline) rim {
	r := rim{leaving: map[overlay.Point][]Edge{}}
	var joints []overlay.Segment
	for _, e := range o {
		if e.Right != 0 {
			continue
		}
		if r.leaving[e.From] = append(r.leaving[e.From], e); e.Wall() {
			r.walls = append(r.walls, e.Segment)
		} else {
			r.joints, joints = append(r.joints, e), append(joints, e.Segment)
		}
	}
	r.index = overlay.NewIndex(joints)
	return r
}

func (m *margins) walls(yield func(wall) bool) {
	for sheet, r := range m.rims {
		for _, s := range r.walls {
			if !yield(wall{sheet, s}) {
				return
			}
		}
	}
}

// strip adds the margin between a wall and its offset. It is cut beyond each joint, so that the sheet
// there gets only the near part: the far end may be on another storey, right above it.
func (m *margins) strip(w wall, offset overlay.Segment) {
	r, cuts := &m.rims[w.sheet], []float64{0, 1}
	r.index.Near(w.Segment, int32(m.reach())+1, func(i int) {
		square, clear := float64(w.Along(w.To)), 2*m.reach()/w.Length()
		a, b := float64(w.Along(r.joints[i].From))/square, float64(w.Along(r.joints[i].To))/square
		cuts = append(cuts, min(a, b)-clear, max(a, b)+clear)
	})
	slices.Sort(cuts)
	cuts = slices.DeleteFunc(slices.Compact(cuts), func(t float64) bool { return t < 0 || t > 1 })
	part := overlay.Segment{To: w.From}
	for i := 1; i < len(cuts); i++ {
		// A cut starts just behind the wall, so that rounding leaves no sliver of floor along it.
		if part = (overlay.Segment{From: part.To, To: w.At(cuts[i])}); part.To != w.To {
			part.To = beside(part.To, w.Angle()-math.Pi/2, 2)
		}
		m.add(w.sheet, part, part.From, part.To, offset.At(cuts[i]), offset.At(cuts[i-1]))
	}
}

func (m *margins) reach() float64 { return m.width + m.tolerance }

// add gives the margin of a wall or a corner to its sheet, and to those that are joined to that nearby.
func (m *margins) add(sheet int, source overlay.Segment, corners ...overlay.Point) {
	r, sheets := &m.rims[sheet], []int{sheet}
	r.index.Near(source, int32(m.reach())+1, func(i int) {
		joint := r.joints[i]
		gap := min(joint.Distance(source.From), joint.Distance(source.To), source.Distance(joint.From), source.Distance(joint.To))
		if gap <= m.reach() && !slices.Contains(sheets, joint.Leads) {
			sheets = append(sheets, joint.Leads)
		}
	})
	for _, s := range sheets {
		m.shapes[s] = append(m.shapes[s], overlay.Ring(corners...)...)
	}
}

// corner returns the wall that follows w, and if the two jut into the floor, the points that lead round them.
func (m *margins) corner(w wall) (next wall, fan []overlay.Point) {
	floor := 0.0 // the angle of it between the two walls
	for arriving := w; floor < 4*math.Pi; {
		var nearest Edge
		least := math.Inf(1)
		for _, e := range m.rims[arriving.sheet].leaving[w.To] {
			if angle := math.Pi - turn(arriving.Segment, e.Segment); angle < least {
				nearest, least = e, angle
			}
		}
		if floor += least; !math.IsInf(least, 1) && nearest.Wall() {
			return wall{arriving.sheet, nearest.Segment}, m.fan(w, floor-math.Pi)
		}
		arriving = wall{nearest.Leads, nearest.Reversed()}
	}
	return wall{}, nil
}

// fan returns the points that stand for an arc round the end of a wall. They lie as far outside
// the arc as their chords lie inside it, and the first and last are in line with the walls' margins.
func (m *margins) fan(w wall, arc float64) (points []overlay.Point) {
	if arc <= 0 {
		return nil
	}
	outer, inner := m.reach(), max(m.width-m.tolerance, m.width/2)
	lead, step := math.Acos(m.width/outer), 2*math.Acos(inner/outer)
	chords := max(0, math.Ceil((arc-2*lead)/step))
	used := arc / (2*lead + chords*step)
	for i := 0.0; i <= chords; i++ {
		points = append(points, beside(w.To, w.Angle()+math.Pi/2-used*(lead+i*step), m.width/math.Cos(used*lead)))
	}
	return points
}

func beside(p overlay.Point, angle, distance float64) overlay.Point {
	sin, cos := math.Sincos(angle)
	return overlay.Round(float64(p.X)+distance*cos, float64(p.Z)+distance*sin)
}
