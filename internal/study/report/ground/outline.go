package ground

import (
	"slices"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/simplify"
	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throng-crowd/throng/internal/study/record"
)

// outline is a floor as it is built: the navmesh, grown back out to the walls.
type outline struct {
	floor []orb.LineString // closed; to be filled by the non-zero rule
	walls []orb.LineString // all of the rim but where a stair or a ramp leads on to another floor
}

type edge = [2]record.XY

func newOutline(floor record.Floor, inset float64) (o outline) {
	isWall := map[edge]bool{}
	for _, e := range floor.Rim {
		isWall[e], isWall[edge{e[1], e[0]}] = true, true
	}
	for _, loop := range loops(boundary(floor.Polygons)) {
		// Start where a wall starts, so that no wall is cut in two.
		if open := slices.IndexFunc(loop, func(e edge) bool { return !isWall[e] }); open >= 0 {
			loop = slices.Concat(loop[open+1:], loop[:open+1])
		}
		o.add(loop, isWall, inset)
	}
	return o
}

// boundary returns the polygons' edges that no other polygon shares, with the floor on their left.
func boundary(polygons [][]record.XY) []edge {
	var edges []edge
	count := map[edge]int{}
	for _, corners := range polygons {
		clockwise := len(corners) > 2 && closed(corners).Orientation() == orb.CW
		for i, from := range corners {
			e := edge{from, corners[(i+1)%len(corners)]}
			if clockwise {
				e = edge{e[1], e[0]}
			}
			count[e]++
			count[edge{e[1], e[0]}]--
			edges = append(edges, e)
		}
	}
	return slices.DeleteFunc(edges, func(e edge) bool {
		count[e]--
		return count[e] < 0
	})
}

func closed(corners []record.XY) orb.Ring {
	ring := orb.Ring(path(corners))
	if len(ring) > 0 && ring[0] != ring[len(ring)-1] {
		ring = append(ring, ring[0])
	}
	return ring
}

func path(corners []record.XY) (line orb.LineString) {
	for _, c := range corners {
		line = append(line, c)
	}
	return line
}

// loops joins edges end to end. As many start at a corner as end there, so every chain closes.
func loops(edges []edge) (all [][]edge) {
	from := map[record.XY][]edge{}
	for _, e := range edges {
		from[e[0]] = append(from[e[0]], e)
	}
	for _, e := range edges {
		var loop []edge
		for at := e[0]; len(from[at]) > 0; at = loop[len(loop)-1][1] {
			loop, from[at] = append(loop, from[at][0]), from[at][1:]
		}
		if len(loop) > 0 {
			all = append(all, loop)
		}
	}
	return all
}

func (o *outline) add(loop []edge, isWall map[edge]bool, inset float64) {
	push := func(e edge) float64 {
		if isWall[e] {
			return inset
		}
		return 0
	}
	var ring, wall orb.LineString
	for i := range len(loop) + 1 {
		before, after := loop[(i+len(loop)-1)%len(loop)], loop[i%len(loop)]
		corner := moved(before, after, push(before), push(after))
		ring = append(ring, corner...)
		if len(wall) > 0 || isWall[after] {
			wall = append(wall, corner...)
		}
		if !isWall[after] || i == len(loop) {
			if len(wall) > len(corner) {
				o.walls = append(o.walls, wall)
			}
			wall = nil
		}
	}
	o.floor = append(o.floor, ring)
}

// moved returns where two edges meet once each is pushed outwards; or, if that is far away, the end of each.
func moved(before, after edge, first, second float64) []orb.Point {
	corner, m, n := vec(after[0]), outward(before), outward(after)
	point := func(by r2.Vec) orb.Point { return orb.Point{corner.X + by.X, corner.Y + by.Y} }
	mitre := r2.Scale(1/r2.Cross(m, n), r2.Vec{X: first*n.Y - second*m.Y, Y: second*m.X - first*n.X})
	if r2.Norm(mitre) <= 2*max(first, second) {
		return []orb.Point{point(mitre)}
	}
	return []orb.Point{point(r2.Scale(first, m)), point(r2.Scale(second, n))}
}

func vec(p record.XY) r2.Vec { return r2.Vec{X: p[0], Y: p[1]} }

func outward(e edge) r2.Vec {
	along := r2.Unit(r2.Sub(vec(e[1]), vec(e[0])))
	return r2.Vec{X: along.Y, Y: -along.X}
}

// thinned returns the lines without detail finer than the tolerance, or than a greater one if too many points remain.
func thinned(lines []orb.LineString, tolerance float64, most int) []orb.LineString {
	for ; ; tolerance *= 2 {
		points := 0
		lines = slices.DeleteFunc(lines, func(line orb.LineString) bool {
			b := line.Bound()
			return max(b.Right()-b.Left(), b.Top()-b.Bottom()) < tolerance
		})
		for i, line := range lines {
			lines[i] = simplify.DouglasPeucker(tolerance).LineString(line)
			points += len(lines[i])
		}
		if points <= most {
			return lines
		}
	}
}
