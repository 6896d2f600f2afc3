package population

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/place"
	"github.com/throng-crowd/throng/spawn"
)

// zoning parts the points into zones, within each of which the same rules apply.
type zoning struct {
	density float64
	chances []float64
	rules   []laidRule // the most particular last
	zones   []zone
	closed  []int32 // the places, as last applied
	applied bool
	scratch []float64
}

type laidRule struct {
	Rule
	covered []bool    // by point
	ground  float64   // m²
	byKind  []float64 // see [Rule.chanceOf]
	held    bool      // at the last tick
}

// zone is known by one of its points.
type zone struct {
	point    int
	filled   bool    // it lies in the population's places
	closable []int32 // the places round it that may be closed
}

// newZoning returns the zones, still with no density, and the world's points with theirs.
func newZoning(at diag.Scope, a *Ambient, w *World) (*zoning, []spawn.Point) {
	z := &zoning{chances: a.chances(w.Catalog)}
	filled, _ := cover(at.In("in"), a.In, w)
	for _, name := range slices.Sorted(maps.Keys(a.Vary)) {
		r := laidRule{Rule: a.Vary[name]}
		r.covered, r.ground = cover(at.In("vary", name, "in"), r.In, w)
		for kind := range w.Catalog.Kinds {
			r.byKind = append(r.byKind, r.chanceOf(&w.Catalog.Kinds[kind]))
		}
		z.rules = append(z.rules, r)
	}
	slices.SortStableFunc(z.rules, func(p, q laidRule) int {
		_, long := p.hours()
		_, short := q.hours()
		return cmp.Or(cmp.Compare(q.ground, p.ground), cmp.Compare(short, long))
	})

	points := make([]spawn.Point, len(filled))
	numbers := map[string]int{}
	var key []byte
	for i := range points {
		closable := slices.DeleteFunc(slices.Clone(w.Closable), func(n int32) bool { return !w.Places.Places[n].Contains(w.Points.Points[i].Pos) })
		if key = z.key(key[:0], i, filled[i]); len(closable) > 0 {
			key = fmt.Append(key, closable)
		}
		number, known := numbers[string(key)]
		if !known {
			number, numbers[string(key)] = len(z.zones), len(z.zones)
			z.zones = append(z.zones, zone{i, filled[i], closable})
		}
		p := w.Points.Points[i]
		points[i] = spawn.Point{Spot: spawn.Spot{At: wide(p.Pos), Polygon: int(p.Poly)}, Ground: float64(p.Ground), Zone: number}
	}
	return z, points
}

// key appends what a point shares with all those of its zone: the numbers of its rules.
func (z *zoning) key(key []byte, point int, filled bool) []byte {
	if !filled {
		return append(key, "unfilled"...)
	}
	for i := range z.rules {
		if z.rules[i].covered[point] {
			key = append(strconv.AppendInt(key, int64(i), 10), ' ')
		}
	}
	return key
}

// cover returns which points lie in the named places, or in the level if none is named, and their ground in m².
func cover(at diag.Scope, names []string, w *World) (covered []bool, ground float64) {
	places := 0
	for i, name := range names {
		if !w.Places.Knows(name) {
			at.Index(i).Unknown("place", name, w.Places.Names())
		}
		places += len(w.Places.Find(name))
	}
	if w.Points == nil {
		return nil, 0
	}
	covered = make([]bool, len(w.Points.Points))
	for i, p := range w.Points.Points {
		if covered[i] = len(names) == 0 || inPlaces(w.Places, names, p.Pos); covered[i] {
			ground += float64(p.Ground)
		}
	}
	if ground == 0 && places > 0 {
		at.Warnf(`no spawn point lies here, so this has no effect; enlarge the place, or lower "spacing" under "spawn_points"`)
	}
	return covered, ground
}

func inPlaces(m *place.Map, names []string, p geom.Vec3) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		return slices.ContainsFunc(m.Find(name), func(i int32) bool { return m.Places[i].Contains(p) })
	})
}

// follow tells the spawner of the rules that have begun or ended by that time, and of the places that are closed.
func (z *zoning) follow(clock float64, closed []int32, s *spawn.Spawner) {
	if !slices.Equal(closed, z.closed) {
		z.closed, z.applied = closed, false
	}
	for i := range z.rules {
		if r := &z.rules[i]; r.holds(clock) != r.held {
			r.held, z.applied = !r.held, false
		}
	}
	if z.applied {
		return
	}
	z.applied = true
	for number, zone := range z.zones {
		density := z.mix(zone)
		s.SetZone(number, spawn.Zone{Factor: density, Chances: z.scratch})
	}
}

// mix returns a zone's density as the rules stand, and leaves its chances in scratch.
func (z *zoning) mix(zone zone) float64 {
	z.scratch = append(z.scratch[:0], z.chances...)
	if !zone.filled || slices.ContainsFunc(zone.closable, func(i int32) bool { return slices.Contains(z.closed, i) }) {
		return 0
	}
	density, factor := z.density, 1.0
	for i := range z.rules {
		r := &z.rules[i]
		if !r.held || !r.covered[zone.point] {
			continue
		}
		if factor *= r.Factor; r.Density != nil {
			density = *r.Density
		}
		for kind, chance := range r.byKind {
			if chance >= 0 {
				z.scratch[kind] = chance
			}
		}
	}
	return density * factor
}
