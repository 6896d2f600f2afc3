package hazard

import (
	"cmp"
	"maps"
	"slices"
	"sort"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
)

// Hazard is one hazard, laid onto the navmesh. Its front is the metres that it has spread.
type Hazard struct {
	Settings
	Name string
	Size float32 // the width of the squares that its spots stand for, metres

	spread *navmesh.Spread
	stages []float32
	zone   int     // of the first stage
	rings  []uint8 // by polygon: in how many of the stages it lies

	points []navmesh.Point // in the order in which it reaches them
	spots  []geom.Vec3     // the same
}

// Lay returns the hazards in the order of their names. The zones are all that the mesh was cut by, and end with [Zones].
func Lay(hazards map[string]Settings, mesh *navmesh.Mesh, zones []navmesh.Zone) []Hazard {
	laid, end := make([]Hazard, len(hazards)), len(zones)
	for i, name := range slices.Backward(slices.Sorted(maps.Keys(hazards))) {
		s := hazards[name]
		h := Hazard{Settings: s, Name: name, stages: s.stages(), rings: make([]uint8, mesh.Polys())}
		h.zone = end - len(h.stages)
		for stage := range h.stages {
			for _, poly := range mesh.ZonePolys(h.zone + stage) {
				h.rings[poly] = max(h.rings[poly], uint8(len(h.stages)-stage))
			}
		}
		whole := zones[end-1]
		whole.Reach += Relief + 1
		h.spread = mesh.Spread(&whole)
		h.scatter(mesh)
		laid[i], end = h, h.zone
	}
	return laid
}

// Relief is how far beyond a hazard's margin somebody must get to feel safe again, in metres.
const Relief = 1

// scatter lays the spots. A hazard that is too small for any, or lies off the floor, gets the floor that is nearest.
func (h *Hazard) scatter(mesh *navmesh.Mesh) {
	const most, leastSize = 2000, 0.5
	polys, area := h.spread.Polys(), float32(0)
	for _, poly := range polys {
		if h.rings[poly] > 0 {
			area += mesh.Poly(poly).Area
		}
	}
	h.Size = max(leastSize, geom.Sqrt(area/most))
	h.points = mesh.Lattice(polys, h.Size)
	slices.SortStableFunc(h.points, func(a, b navmesh.Point) int { return cmp.Compare(h.Metres(a), h.Metres(b)) })
	h.points = h.Points(h.reach())
	for _, p := range h.points {
		h.spots = append(h.spots, p.Pos)
	}
}

// Front returns how far the hazard has spread after so many seconds.
func (h *Hazard) Front(seconds float64) float32 { return min(h.reach(), float32(h.Spread*seconds)) }

// Growing reports whether the hazard has yet to spread further.
func (h *Hazard) Growing(front float32) bool { return front < h.reach() }

// Metres returns how far p is from the hazard's place, round the walls. Well beyond its reach and margin that is infinite.
func (h *Hazard) Metres(p navmesh.Point) float32 { return h.spread.Metres(p) }

// Points returns points spread over the floor that the hazard covers. The caller must not change them.
func (h *Hazard) Points(front float32) []navmesh.Point {
	if len(h.points) == 0 {
		return nil
	}
	if nearest := h.Metres(h.points[0]); nearest > 0 {
		front = max(front, nearest+h.Size)
	}
	return h.points[:sort.Search(len(h.points), func(i int) bool { return h.Metres(h.points[i]) > front })]
}

// Spots is [Hazard.Points] as positions. A later front's start with an earlier one's.
func (h *Hazard) Spots(front float32) []geom.Vec3 { return slices.Clip(h.spots[:len(h.Points(front))]) }

// Stage returns the first stage that holds the hazard and its margin.
func (h *Hazard) Stage(front float32) int {
	stage, _ := slices.BinarySearch(h.stages, front+float32(h.Margin)-0.001)
	return min(stage, len(h.stages)-1)
}

// Zone returns the zone to keep out of, for somebody at p who knows of a stage: the widest that they are not in already.
func (h *Hazard) Zone(stage int, p navmesh.Point) (zone int, ok bool) {
	stage = min(stage, len(h.stages)-1-int(h.rings[p.Poly]))
	return h.zone + stage, stage >= 0
}
