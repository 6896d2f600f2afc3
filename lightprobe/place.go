package lightprobe

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"
)

// Columns says how [Place] stands probes over the ground, in metres.
type Columns struct {
	// Heights are those of a column's probes above the ground, in any order.
	Heights []float64
	// Spacing leaves a ground point without a column if it can see one so near on its own floor, so
	// every room keeps its own. Zero gives each point a column.
	Spacing float64
}

// Place returns positions for probes in columns over points on the ground, each from the bottom up.
// Under a low ceiling a column is squeezed to fit. No position is inside a solid.
func Place(g Geometry, ground []r3.Vec, c Columns) []r3.Vec {
	heights, spacing := slices.Sorted(slices.Values(c.Heights)), c.Spacing
	if len(heights) == 0 {
		return nil
	}
	var placed []r3.Vec
	feet := map[cell][]r3.Vec{} // the lowest probe of each column
	for _, p := range ground {
		foot := along(p, up, heights[0])
		if spacing > 0 && served(g, feet, foot, spacing) {
			continue
		}
		if probes := column(g, p, heights); len(probes) > 0 {
			placed = append(placed, probes...)
			if spacing > 0 {
				home := cellOf(probes[0], spacing)
				feet[home] = append(feet[home], probes[0])
			}
		}
	}
	return placed
}

var up = r3.Vec{Y: 1}

func served(g Geometry, feet map[cell][]r3.Vec, foot r3.Vec, spacing float64) bool {
	near := 0.95 * spacing // so that a grid at exactly the spacing is kept whole
	for c := range cellOf(foot, spacing).around {
		for _, other := range feet[c] {
			if distance2(foot, other) < near*near && math.Abs(foot.Y-other.Y) < spacing/2 && !g.Blocked(foot, other) {
				return true
			}
		}
	}
	return false
}

func column(g Geometry, ground r3.Vec, heights []float64) []r3.Vec {
	const headroom = 0.1 // metres between the top probe and a ceiling
	squeeze := 1.0
	if ceiling, ok := g.Cast(along(ground, up, heights[0]), up); ok {
		squeeze = max(0.25, min(1, (heights[0]+ceiling.Distance-headroom)/heights[len(heights)-1]))
	}
	probes := make([]r3.Vec, len(heights))
	for i, height := range heights {
		probes[i] = along(ground, up, height*squeeze)
	}
	return slices.DeleteFunc(probes, g.Inside)
}

// Fill returns positions for probes on a grid that spans a box from corner to corner, at most
// the spacing apart along each axis. The box may be flat. No position is inside a solid.
func Fill(g Geometry, box r3.Box, spacing float64) []r3.Vec {
	var placed []r3.Vec
	for _, x := range stations(box.Min.X, box.Max.X, spacing) {
		for _, z := range stations(box.Min.Z, box.Max.Z, spacing) {
			for _, y := range stations(box.Min.Y, box.Max.Y, spacing) {
				if p, ok := clearOfSurfaces(g, r3.Vec{X: x, Y: y, Z: z}); ok {
					placed = append(placed, p)
				}
			}
		}
	}
	return placed
}

func stations(low, high, spacing float64) []float64 {
	if !(high > low && spacing > 0) {
		return []float64{low}
	}
	all := make([]float64, int(math.Ceil((high-low)/spacing-1e-6))+1)
	for i := range all {
		all[i] = low + (high-low)*float64(i)/float64(max(1, len(all)-1))
	}
	return all
}

// clearOfSurfaces moves p just in front of any surface that it lies on. Boxes are drawn to
// floors and walls, and a probe in the plane of one would see both of its sides.
func clearOfSurfaces(g Geometry, p r3.Vec) (r3.Vec, bool) {
	const touching, clear = 0.01, 0.05 // metres
	for _, axis := range [...]r3.Vec{up, {X: 1}, {Z: 1}} {
		if hit, ok := g.Cast(along(p, axis, -touching), axis); ok && hit.Distance < 2*touching {
			p = along(p, hit.Normal, clear)
		}
	}
	return p, !g.Inside(p)
}
