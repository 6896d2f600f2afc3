package report

import (
	"slices"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/planar"

	"github.com/throng-crowd/throng/internal/study/record"
)

// change is how a trip differs from the same one in another variant.
type change int

const (
	unchanged change = iota
	otherWay
	otherEnds
	added
	dropped
)

// changes compares two runs of one seed.
type changes struct {
	trips [dropped + 1]int
	extra float64 // metres more, on the trips that took another way or had other ends
}

func (c *changes) all() int {
	return c.trips[otherWay] + c.trips[otherEnds] + c.trips[added] + c.trips[dropped]
}

// sameWay is how far two routes may part and still be one, in metres. Walkers who make room for one another stray by less.
const sameWay = 8

// errand is what makes a trip the same in two variants.
type errand struct {
	population, purpose string
	ordinal             uint64
	lecture, repeat     int
}

func byErrand(trips []*journey) map[errand]*journey {
	all := make(map[errand]*journey, len(trips))
	repeats := map[errand]int{}
	for _, j := range trips {
		first := errand{j.Population, j.Purpose, j.Ordinal, j.Lecture, 0}
		e := first
		if all[first] != nil {
			repeats[first]++
			e.repeat = repeats[first]
		}
		all[e] = j
	}
	return all
}

// compare also marks each of the trips with its change.
func compare(base, trips map[errand]*journey) *changes {
	c := &changes{}
	var millimetres int64 // whole, so that the order of the map does not show in the sum
	for e, j := range trips {
		j.change = j.changeFrom(base[e])
		if c.trips[j.change]++; j.change == otherWay || j.change == otherEnds {
			millimetres += int64(1000 * (j.Metres - base[e].Metres))
		}
	}
	c.trips[dropped], c.extra = len(base)-len(trips)+c.trips[added], float64(millimetres)/1000
	return c
}

func (j *journey) changeFrom(base *journey) change {
	switch {
	case base == nil:
		return added
	case j.From != base.From || j.Goal != base.Goal || j.To != base.To || j.Outcome != base.Outcome:
		return otherEnds
	case j.Rerouted != base.Rerouted || j.Outcome != record.Unfinished && apart(j.route, base.route, sameWay):
		return otherWay
	}
	return unchanged
}

// apart reports whether a corner of either route is more than so many metres from the other.
func apart(a, b orb.LineString, metres float64) bool {
	strays := func(line, from orb.LineString) bool {
		return slices.ContainsFunc(line, func(p orb.Point) bool {
			for i := range from[1:] {
				if planar.DistanceFromSegmentSquared(from[i], from[i+1], p) <= metres*metres {
					return false
				}
			}
			return true
		})
	}
	return strays(a, b) || strays(b, a)
}
