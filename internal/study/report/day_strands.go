package report

import (
	"cmp"
	"slices"

	"github.com/paulmach/orb"
)

// course is what the trips of one strand have in common, besides their way.
type course struct {
	from, to          string
	changed, rerouted bool
}

// strand is trips that went much the same way, and the route of the first.
type strand struct {
	course
	route  orb.LineString
	trips  int
	metres float64 // of them all
}

// strandsOf returns the most walked first.
func strandsOf(trips []*journey) (all []*strand) {
	const mostTried = 32 // of a course's latest
	known := map[course][]*strand{}
	for _, j := range trips {
		c := course{j.From, j.To, j.change == otherWay || j.change == otherEnds, j.Rerouted > 0}
		own := known[c][max(0, len(known[c])-mostTried):]
		i := slices.IndexFunc(own, func(s *strand) bool { return !apart(s.route, j.route, sameWay/2) })
		if i < 0 {
			all = append(all, &strand{course: c, route: j.route})
			known[c] = append(known[c], all[len(all)-1])
			own, i = all, len(all)-1
		}
		own[i].trips, own[i].metres = own[i].trips+1, own[i].metres+j.Metres
	}
	slices.SortStableFunc(all, func(a, b *strand) int { return cmp.Compare(b.trips, a.trips) })
	return all
}
