package export

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/throng-crowd/throng/internal/geom"
)

// storeys divides a level by height, so that little in one storey lies over anything else in it.
// It holds the heights between them, rising. Ground that only rolls is one storey.
type storeys []float32

func (s storeys) of(height float32) int {
	i, _ := slices.BinarySearch(s, height)
	return i
}

// layer is something to be drawn that lies on a vertical line.
type layer struct {
	height  float32
	reached bool // from the start
}

// gap is the space between two layers, and how much it matters that they are drawn apart.
type gap struct {
	low, high float32
	weight    float64
}

func (s source) storeys() storeys {
	const most = 24
	gaps, floors := s.gaps()
	worthwhile := max(1.5, float64(len(floors))/2000)
	var cuts storeys
	for len(cuts) < most-1 {
		cut, gain := bestCut(gaps, floors)
		if gain < worthwhile {
			break
		}
		cuts = append(cuts, cut)
		gaps = slices.DeleteFunc(gaps, func(g gap) bool { return g.low < cut && cut < g.high })
	}
	slices.Sort(cuts)
	return cuts
}

// gaps looks down the lines of the spawn points' grid. It also returns the heights of the reached floors, rising.
func (s source) gaps() (gaps []gap, floors []float32) {
	const headroom = 1.2 // metres; what is closer is one floor
	lines := map[[2]int][]layer{}
	add := func(p geom.Vec3, reached bool) {
		at := p.World(s.Origin)
		line := [2]int{int(math.Floor(at.X / float64(s.Points.Spacing))), int(math.Floor(at.Z / float64(s.Points.Spacing)))}
		lines[line] = append(lines[line], layer{p.Y, reached})
	}
	for _, p := range s.Points.Points {
		add(p.Pos, true)
		floors = append(floors, p.Pos.Y)
	}
	for _, r := range s.Points.Rejected {
		add(r.At, false)
	}
	for _, line := range slices.SortedFunc(maps.Keys(lines), func(a, b [2]int) int { return slices.Compare(a[:], b[:]) }) {
		layers := lines[line]
		slices.SortStableFunc(layers, func(a, b layer) int { return cmp.Compare(a.height, b.height) })
		for i, lower := range layers {
			above := layers[i+1:]
			clear := func(l layer) bool { return l.height > lower.height+headroom }
			if n := slices.IndexFunc(above, func(l layer) bool { return clear(l) && l.reached }); n >= 0 && lower.reached {
				gaps = append(gaps, gap{lower.height, above[n].height, 1})
			} else if n = slices.IndexFunc(above, clear); n >= 0 && lower.reached {
				gaps = append(gaps, gap{lower.height, above[n].height, 0.1})
			} else if n >= 0 {
				gaps = append(gaps, gap{lower.height, above[n].height, 0.03})
			}
		}
	}
	slices.Sort(floors)
	return gaps, floors
}

// bestCut returns the height that passes through most gaps and, of those that do about as well, through least floor.
func bestCut(gaps []gap, floors []float32) (best float32, gain float64) {
	const steps, clearance, slice = 512, 0.6, 0.5
	low, high := float32(math.Inf(1)), float32(math.Inf(-1))
	for _, g := range gaps {
		low, high = min(low, g.low), max(high, g.high)
	}
	bestScore := 0.0
	for step := range steps {
		cut, through := low+(high-low)*(float32(step)+0.5)/steps, 0.0
		for _, g := range gaps {
			if g.low+clearance/2 < cut && cut < g.high-clearance {
				through += g.weight
			}
		}
		under, _ := slices.BinarySearch(floors, cut-slice)
		over, _ := slices.BinarySearch(floors, cut+slice)
		if score := through * through / (through + 0.2*float64(over-under) + 1e-9); score >= bestScore {
			best, gain, bestScore = cut, through, score
		}
	}
	return best, gain
}
