// Package desire finds where paths are missing, by holding the shortest routes of a day's trips against the paths that there are.
package desire

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/clip"
	"github.com/paulmach/orb/planar"
)

// Line is the shortest route of some trips. It has two points or more.
type Line struct {
	Route orb.LineString
	Trips int
}

// Link is a stretch of a shortest route that lies off the paths.
type Link struct {
	Route  orb.LineString
	Metres float64
	Trips  int     // that it would shorten
	Saved  float64 // metres, by all of them together, if it alone were laid and everybody kept to the paths
}

// Result is what [Find] found.
type Result struct {
	Lines int    // how many of the first were used
	Off   []Line // their stretches off the paths
	Links []Link // the most saving first; none runs along a better one
}

const (
	mostEnds    = 150 // each costs a search
	margin      = 150 // metres beyond the lines, within which a way round by the paths is looked for
	leastLink   = 8   // metres
	leastSaving = 5   // metres a trip; and a twentieth of the link, since the grid errs by less than that
	sameLink    = 12  // metres
)

// Find takes the paved ground, as rings to be filled by the non-zero rule, and lines with the most walked first. It returns at most so many links.
func Find(ctx context.Context, paving []orb.LineString, lines []Line, most int) (Result, error) {
	ends := map[orb.Point]int{}
	var box orb.Bound
	for i, l := range lines {
		if len(ends) >= mostEnds {
			lines = lines[:i]
			break
		}
		for _, end := range [...]orb.Point{l.Route[0], last(l.Route)} {
			if _, known := ends[end]; !known {
				ends[end] = len(ends)
			}
		}
		if i == 0 {
			box = l.Route.Bound()
		}
		box = box.Union(l.Route.Bound())
	}
	if len(lines) == 0 {
		return Result{}, nil
	}
	n := newNetwork(paving, box.Pad(margin))
	result := Result{Lines: len(lines), Off: n.leave(lines)}
	links := candidates(result.Off)
	table, err := n.survey(ctx, ends, links)
	if err != nil {
		return Result{}, err
	}
	for i := range links {
		table.value(&links[i], len(ends)+2*i, lines, ends)
	}
	result.Links = best(links, most)
	return result, nil
}

func last(line orb.LineString) orb.Point { return line[len(line)-1] }

func clipped(ring orb.LineString, box orb.Bound) orb.Ring {
	return clip.Ring(box, orb.Ring(ring.Clone()))
}

// leave returns the stretches of the lines that are not paved, each from paving to paving or to an end, and opens their squares.
func (n *network) leave(lines []Line) (off []Line) {
	for _, l := range lines {
		var stretch orb.LineString
		before := l.Route[0]
		n.walk(l.Route, func(at orb.Point, corner bool) {
			square := &n.squares[n.square(at)]
			if *square = max(*square, open); *square == open && stretch == nil {
				stretch = orb.LineString{before}
			}
			if stretch != nil && (corner || *square == paved) {
				stretch = append(stretch, at)
			}
			if before = at; stretch != nil && *square == paved {
				off, stretch = append(off, Line{stretch, l.Trips}), nil
			}
		})
		if stretch != nil {
			off = append(off, Line{stretch, l.Trips})
		}
	}
	return off
}

// candidates takes one of the stretches whose ends are much the same.
func candidates(stretches []Line) (links []Link) {
	const grain = 4 // metres
	rough := func(p orb.Point) orb.Point { return orb.Point{math.Round(p[0] / grain), math.Round(p[1] / grain)} }
	seen := map[[2]orb.Point]bool{}
	for _, s := range stretches {
		a, b := rough(s.Route[0]), rough(last(s.Route))
		if metres := planar.Length(s.Route); metres >= leastLink && !seen[[2]orb.Point{a, b}] {
			seen[[2]orb.Point{a, b}], seen[[2]orb.Point{b, a}] = true, true
			links = append(links, Link{Route: s.Route, Metres: metres})
		}
	}
	return links
}

// ways holds those from each end of a line: to each such end, and then to both ends of each link.
type ways [][]way

func (n *network) survey(ctx context.Context, ends map[orb.Point]int, links []Link) (ways, error) {
	squares := make([]int, len(ends))
	for end, i := range ends {
		squares[i] = n.square(end)
	}
	for _, link := range links {
		squares = append(squares, n.square(link.Route[0]), n.square(last(link.Route)))
	}
	table, all := make(ways, len(ends)), make([]way, len(n.squares))
	for i := range table {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		n.spread(squares[i], all)
		for _, square := range squares {
			table[i] = append(table[i], all[square])
		}
	}
	return table, nil
}

// value adds up what a link, whose ends are in a column and the next, saves each line's trips.
func (w ways) value(link *Link, column int, lines []Line, ends map[orb.Point]int) {
	for _, l := range lines {
		from, to := ends[l.Route[0]], ends[last(l.Route)]
		now, saved := w[from][to], 0.0
		for end := range 2 {
			there, on := w[from][column+end], w[to][column+1-end]
			if float64(there.cost)+link.Metres+float64(on.cost) < float64(now.cost) {
				saved = max(saved, float64(now.metres-there.metres-on.metres)-link.Metres)
			}
		}
		if saved >= max(leastSaving, link.Metres/20) {
			link.Trips, link.Saved = link.Trips+l.Trips, link.Saved+saved*float64(l.Trips)
		}
	}
}

func best(links []Link, most int) (chosen []Link) {
	slices.SortStableFunc(links, func(a, b Link) int { return cmp.Compare(b.Saved, a.Saved) })
	for _, link := range links {
		repeats := func(better Link) bool { return along(link.Route, better.Route) || along(better.Route, link.Route) }
		if link.Saved > 0 && len(chosen) < most && !slices.ContainsFunc(chosen, repeats) {
			chosen = append(chosen, link)
		}
	}
	return chosen
}

// along reports whether half of a line or more lies near another.
func along(line, other orb.LineString) bool {
	const samples = 16
	near := 0.0
	for i, to := range line[1:] {
		from := line[i]
		for k := 0.5; k < samples; k++ {
			if planar.DistanceFrom(other, orb.Point{from[0] + (to[0]-from[0])*k/samples, from[1] + (to[1]-from[1])*k/samples}) < sameLink {
				near += planar.Distance(from, to) / samples
			}
		}
	}
	return near >= planar.Length(line)/2
}
