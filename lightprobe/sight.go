package lightprobe

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"
)

// sight is what a probe remembers of the geometry round it, so that sampling needs none: how far it
// sees in each direction of a coarse grid, and the planes of the surfaces that fill most of its view.
//
// Depths alone would blur a wall by a metre. A plane says exactly where the wall is, and the depths
// then say where rays get through that plane: at a door, or past a corner.
type sight struct {
	depths [sightSide * sightSide]uint8 // see depthOf
	walls  []wall
}

// wall is the plane of points p, relative to the probe, at which normal·p is the distance.
type wall struct {
	Normal   [3]int16 // away from the probe, times 32767
	Distance uint16   // millimetres
}

const (
	sightSide = 15 // directions along a side of the octahedral map; those on its border repeat
	mostWalls = 12
	wallReach = 30.0 // metres

	thinnestWall = 0.09 // metres behind a surface over which a probe fades out
)

// depthOf is the distance for which each byte stands: 5 cm to 77 m, in steps of 3%.
var depthOf = func() (table [256]float64) {
	for i := range table {
		table[i] = 0.05 * math.Exp(float64(i)/depthSteps)
	}
	return table
}()

const depthSteps = 34.75

// sightDirections is the direction of each node of the map, and firstSight the first node with that direction.
var sightDirections, firstSight = func() (dirs [sightSide * sightSide]r3.Vec, first [sightSide * sightSide]int) {
	const half = sightSide / 2
	for i := range dirs {
		x, z := float64(i%sightSide-half), float64(i/sightSide-half)
		y := half - math.Abs(x) - math.Abs(z)
		if y < 0 {
			x, z = math.Copysign(half-math.Abs(z), x), math.Copysign(half-math.Abs(x), z)
		}
		dirs[i] = unit(r3.Vec{X: x, Y: y, Z: z})
		first[i] = slices.Index(dirs[:], dirs[i])
	}
	return dirs, first
}()

// survey looks round from a point.
func survey(g Geometry, at r3.Vec) sight {
	var s sight
	planes := make([]seenPlane, 0, 64)
	for i, dir := range sightDirections {
		if firstSight[i] < i {
			s.depths[i] = s.depths[firstSight[i]]
			continue
		}
		hit, ok := g.Cast(at, dir)
		if !ok {
			s.depths[i] = math.MaxUint8
			continue
		}
		s.depths[i] = uint8(max(0, min(math.MaxUint8, depthSteps*math.Log(hit.Distance/depthOf[0]))))
		if hit.Distance < wallReach {
			planes = tally(planes, dir, hit)
		}
	}
	slices.SortStableFunc(planes, func(a, b seenPlane) int { return b.rays - a.rays })
	for _, p := range planes[:min(len(planes), mostWalls)] {
		n := r3.Scale(math.MaxInt16, p.normal)
		s.walls = append(s.walls, wall{[3]int16{int16(n.X), int16(n.Y), int16(n.Z)}, uint16(p.distance*1000 + 0.5)})
	}
	return s
}

type seenPlane struct {
	normal   r3.Vec
	distance float64
	rays     int
}

// tally counts a hit towards the plane that it lies in.
func tally(planes []seenPlane, dir r3.Vec, hit Hit) []seenPlane {
	const tolerance = 0.02 // metres
	normal := r3.Scale(math.Copysign(1, r3.Dot(hit.Normal, dir)), hit.Normal)
	for i := range planes {
		p := &planes[i]
		if r3.Dot(p.normal, normal) > 0.99 && math.Abs(hit.Distance*r3.Dot(p.normal, dir)-p.distance) < tolerance {
			p.rays++
			return planes
		}
	}
	return append(planes, seenPlane{normal, hit.Distance * r3.Dot(normal, dir), 1})
}

// bearing is a direction as a blend of the four nodes of the map round it.
type bearing [4]struct {
	node   int
	weight float64
}

func bearingOf(dir r3.Vec) bearing {
	const half = sightSide / 2
	scale := half / (math.Abs(dir.X) + math.Abs(dir.Y) + math.Abs(dir.Z))
	x, z := dir.X*scale, dir.Z*scale
	if dir.Y < 0 {
		x, z = math.Copysign(half-math.Abs(z), x), math.Copysign(half-math.Abs(x), z)
	}
	column, row := max(0, min(sightSide-2, int(x+half))), max(0, min(sightSide-2, int(z+half)))
	u, v, node := x+half-float64(column), z+half-float64(row), row*sightSide+column
	return bearing{{node, (1 - u) * (1 - v)}, {node + 1, u * (1 - v)}, {node + sightSide, (1 - u) * v}, {node + sightSide + 1, u * v}}
}

// sees returns how surely the probe sees the point at an offset of length d, from 0 to 1, and is continuous.
func (s *sight) sees(offset r3.Vec, d float64) float64 {
	if d < lift {
		return 1
	}
	b := bearingOf(offset)
	within := 0.0
	for _, corner := range b {
		within += corner.weight * (1 - ease(1.15, 1.5, d/depthOf[s.depths[corner.node]]))
	}
	// Depths are unsure at grazing angles, so what they hide still outweighs what a wall hides.
	seen := 1e-3 + (1-1e-3)*ease(0, 0.6, within)
	for _, w := range s.walls {
		normal := r3.Scale(1.0/math.MaxInt16, r3.Vec{X: float64(w.Normal[0]), Y: float64(w.Normal[1]), Z: float64(w.Normal[2])})
		distance := float64(w.Distance) * 0.001
		if behind := r3.Dot(normal, offset) - distance; behind > lift {
			seen *= 1 - ease(lift, thinnestWall, behind)*(1-s.open(&b, normal, distance))
		}
	}
	return seen
}

// open returns how surely rays on a bearing pass through a plane. Rays that run along it have no say.
func (s *sight) open(b *bearing, normal r3.Vec, distance float64) float64 {
	const margin = 0.025 // metres; more than the tolerance of a plane
	through, all := 0.0, 1e-9
	for _, corner := range b {
		slope := r3.Dot(sightDirections[corner.node], normal)
		weight := corner.weight * clamp(20*(slope-(distance+margin)/depthOf[math.MaxUint8]))
		all += weight
		if depthOf[s.depths[corner.node]]*slope > distance+margin {
			through += weight
		}
	}
	// Near a silhouette the rays disagree, and a probe that may be on the wrong side had better keep quiet.
	sure := ease(0.3, 1, through/all)
	sure *= sure
	return sure * sure * sure
}
