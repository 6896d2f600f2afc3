package validation

import (
	"math"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/planar"
)

// tracks are where people were, in plan coordinates, at a steady rate: of a run, or of an experiment.
type tracks struct {
	rate    float64 // frames a second; frame 0 is at time 0
	walkers []walker
}

// walker is one person's positions in consecutive frames.
type walker struct {
	id    uint32
	first int // frame
	path  []orb.Point
}

func (w walker) at(frame int) (p orb.Point, present bool) {
	if i := frame - w.first; i >= 0 && i < len(w.path) {
		return w.path[i], true
	}
	return p, false
}

func (w walker) eastward() bool { return w.path[len(w.path)-1].X() > w.path[0].X() }

// window is a stretch of a run, in seconds.
type window struct{ from, until float64 }

func (t tracks) frames(during window) (from, until int) {
	if !(during.from < during.until) {
		return 0, 0
	}
	return int(math.Round(during.from * t.rate)), int(math.Round(during.until * t.rate))
}

// excerpt returns the parts of the walks that fall in a window.
func (t tracks) excerpt(during window) (parts []walker) {
	from, until := t.frames(during)
	for _, w := range t.walkers {
		if begin, end := max(0, from-w.first), min(len(w.path), until-w.first); begin+1 < end {
			parts = append(parts, walker{w.id, w.first + begin, w.path[begin:end]})
		}
	}
	return parts
}

// load measures as the corridor experiments were measured: density is heads in the area over its size, and speed is
// displacement over 0.8 s. Swaying on the spot would count as walking if speed were taken from step to step.
func (t tracks) load(area orb.MultiPolygon, during window) (density, speed float64) {
	half := int(math.Round(0.4 * t.rate))
	from, until := t.frames(during)
	bound := area.Bound()
	var heads, timed, distance float64
	for _, w := range t.walkers {
		for frame := max(from, w.first); frame < min(until, w.first+len(w.path)); frame++ {
			if p, _ := w.at(frame); !bound.Contains(p) || !planar.MultiPolygonContains(area, p) {
				continue
			}
			heads++
			before, was := w.at(frame - half)
			after, is := w.at(frame + half)
			if was && is {
				timed, distance = timed+1, distance+planar.Distance(before, after)
			}
		}
	}
	return heads / float64(until-from) / planar.Area(area), distance / timed * t.rate / float64(2*half)
}

// laneOrder is the mean, over people in an area of a corridor that runs east and west, of the share of those in line
// with them who go their way, less the share who do not.
func (t tracks) laneOrder(area orb.Bound, during window) float64 {
	const inLine = 0.25 // metres sideways
	type head struct{ y, way float64 }
	var sum, count float64
	var heads []head
	from, until := t.frames(during)
	for frame := from; frame < until; frame++ {
		heads = heads[:0]
		for _, w := range t.walkers {
			if p, present := w.at(frame); present && area.Contains(p) {
				heads = append(heads, head{p.Y(), map[bool]float64{true: 1, false: -1}[w.eastward()]})
			}
		}
		for i, a := range heads {
			var agreeing, others float64
			for j, b := range heads {
				if i != j && math.Abs(a.y-b.y) < inLine {
					agreeing, others = agreeing+a.way*b.way, others+1
				}
			}
			if others > 0 {
				sum, count = sum+agreeing/others, count+1
			}
		}
	}
	return sum / count
}

// departure returns when somebody was first so far from where they began, or NaN.
func (t tracks) departure(w walker, distance float64) float64 {
	for i, p := range w.path {
		if planar.Distance(p, w.path[0]) >= distance {
			return float64(w.first+i) / t.rate
		}
	}
	return math.NaN()
}

// closest returns the least distance between two people while both were present.
func closest(a, b walker) float64 {
	least := math.Inf(1)
	for i, p := range a.path {
		if q, present := b.at(a.first + i); present {
			least = min(least, planar.Distance(p, q))
		}
	}
	return least
}

// deviation returns the greatest distance between two walks at the same moment. One that ends early stays at its end.
func deviation(a, b walker) (most float64) {
	for i := range max(len(a.path), len(b.path)) {
		most = max(most, planar.Distance(a.path[min(i, len(a.path)-1)], b.path[min(i, len(b.path)-1)]))
	}
	return most
}

// lapSpeed returns the mean anticlockwise speed along a ring round the origin. It is NaN if anybody overtook.
func (t tracks) lapSpeed(circumference float64, during window) float64 {
	from, until := t.frames(during)
	var began, ended []float64 // in turns
	var laps float64
	for _, w := range t.walkers {
		if w.first > from || w.first+len(w.path) <= until {
			return math.NaN()
		}
		start := math.Atan2(w.path[0].Y(), w.path[0].X()) / (2 * math.Pi)
		began, ended = append(began, start), append(ended, start+turns(w.path[:until-w.first+1]))
		laps += turns(w.path[from-w.first : until-w.first+1])
	}
	for i := range began {
		for j := range i {
			if math.Floor(began[i]-began[j]) != math.Floor(ended[i]-ended[j]) {
				return math.NaN()
			}
		}
	}
	return laps / float64(len(began)) * circumference * t.rate / float64(until-from)
}

// turns returns how often a path winds anticlockwise round the origin.
func turns(path []orb.Point) (sum float64) {
	for i, b := range path[1:] {
		a := path[i]
		sum += math.Atan2(a.X()*b.Y()-a.Y()*b.X(), a.X()*b.X()+a.Y()*b.Y()) / (2 * math.Pi)
	}
	return sum
}
