package ground

import (
	"slices"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/simplify"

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
		var sides []side
		for _, e := range loop {
			sides = append(sides, newSide(e, isWall[e], inset))
			if !isWall[e] {
				o.floor = append(o.floor, sides[len(sides)-1].threshold())
			}
		}
		o.add(squared(sides, inset), inset)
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

func (o *outline) add(sides []side, inset float64) {
	// Start where a wall starts, so that no wall is cut in two.
	if open := slices.IndexFunc(sides, func(s side) bool { return !s.wall }); open >= 0 {
		sides = slices.Concat(sides[open+1:], sides[:open+1])
	}
	var ring, wall orb.LineString
	for i := range len(sides) + 1 {
		after := sides[i%len(sides)]
		corner := meet(sides[(i+len(sides)-1)%len(sides)], after, inset)
		ring, wall = append(ring, corner...), append(wall, corner...)
		if !after.wall || i == len(sides) {
			if len(wall) > len(corner) {
				o.walls = append(o.walls, wall)
			}
			wall = nil
		}
	}
	o.floor = append(o.floor, ring)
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
