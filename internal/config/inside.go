package config

import (
	"math"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/planar"
)

// insideOf returns [planar.RingContains] for many points. It sorts the ring's sides into bands from
// south to north, so that a point inside looks at one band; any other is put to the whole ring.
func insideOf(ring orb.Ring) func(orb.Point) bool {
	box, bands := ring.Bound(), make([][][2]orb.Point, int(math.Sqrt(float64(len(ring))))+1)
	band := func(p orb.Point) int {
		return max(0, min(len(bands)-1, int(float64(len(bands))*(p[1]-box.Min[1])/(box.Max[1]-box.Min[1]))))
	}
	for i := 1; i < len(ring); i++ {
		south, north := ring[i-1], ring[i]
		if south[1] > north[1] {
			south, north = north, south
		}
		for k := band(south); k <= band(north); k++ {
			bands[k] = append(bands[k], [2]orb.Point{south, north})
		}
	}
	return func(p orb.Point) (inside bool) {
		for _, edge := range bands[band(p)] {
			if edge[0][1] <= p[1] && p[1] < edge[1][1] && side(edge, p) > 0 {
				inside = !inside
			}
		}
		return inside || planar.RingContains(ring, p)
	}
}
