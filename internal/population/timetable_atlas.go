package population

import (
	"slices"

	"github.com/throng-crowd/throng/internal/behavior"
	"github.com/throng-crowd/throng/internal/crowd"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/place"
	"github.com/throng-crowd/throng/internal/population/timetable"
)

// atlas is a timetable's doors and stops, and the routes between them with nothing closed.
type atlas struct {
	mesh    *navmesh.Mesh
	places  *place.Map
	sites   []*site
	numbers map[int32]timetable.Site // by place
	routes  []route                  // by from and to
}

type site struct {
	behavior.Site
	name   string
	isStop bool
	spots  []navmesh.Point // round it, at which people appear in turn

	turn int
	free float64 // when the next may come out
}

type route struct {
	corners []navmesh.Point // none if it has not been looked for
	metres  float32
	trail   *crowd.Trail
}

func newRoute(corners []navmesh.Point, metres float32) route {
	return route{corners, metres, crowd.TrailOf(corners)}
}

// add returns the site of a place, which it makes if need be.
func (a *atlas) add(i int32) timetable.Site {
	if number, known := a.numbers[i]; known {
		return number
	}
	pl := &a.places.Places[i]
	at, _ := pl.Nearest(pl.Middle)
	a.numbers[i] = timetable.Site(len(a.sites))
	a.sites = append(a.sites, &site{Site: behavior.Site{Place: i, At: at}, name: pl.Name, spots: spotsRound(a.mesh, at)})
	return a.numbers[i]
}

// addGroup returns the sites of places that can stand in for each other.
func (a *atlas) addGroup(places []int32) (numbers []timetable.Site) {
	var group []*behavior.Site
	for _, i := range places {
		numbers = append(numbers, a.add(i))
		group = append(group, &a.sites[a.add(i)].Site)
	}
	for _, s := range group {
		if s.Others == nil {
			s.Others = group
		}
	}
	return numbers
}

// spotsRound returns points in sight of one, the nearest first, that are far enough apart for a body each.
func spotsRound(m *navmesh.Mesh, at navmesh.Point) []navmesh.Point {
	const wider, apart = 1.5, 0.65 // times the rosette; metres
	spots := []navmesh.Point{at}
	for _, step := range rosette {
		spot, _ := m.Ray(at, at.Pos.Flat().Add(step.Scale(wider)))
		if !slices.ContainsFunc(spots, func(p navmesh.Point) bool { return p.Pos.Dist(spot.Pos) < apart }) {
			spots = append(spots, spot)
		}
	}
	return spots
}

func (a *atlas) route(from, to timetable.Site) *route {
	return &a.routes[int(from)*len(a.sites)+int(to)]
}

// metres is as the crow flies for two sites of which neither is a hub.
func (a *atlas) metres(from, to timetable.Site) float64 {
	if r := a.route(from, to); r.corners != nil {
		return float64(r.metres)
	}
	return float64(a.sites[from].At.Pos.Dist(a.sites[to].At.Pos))
}

func (a *atlas) sameSites(b *atlas) bool {
	return slices.EqualFunc(a.sites, b.sites, func(x, y *site) bool { return x.name == y.name })
}

// along returns the point that lies a share of the way along a route, and the way on from it.
func (r *route) along(m *navmesh.Mesh, share float32) (at navmesh.Point, way geom.Vec2) {
	left := share * r.metres
	for i, corner := range r.corners[1:] {
		at = r.corners[i]
		leg := corner.Pos.Flat().Sub(at.Pos.Flat())
		if way = leg.Unit(); left < leg.Len() {
			at, _ = m.Ray(at, at.Pos.Flat().Add(way.Scale(left)))
			return at, way
		}
		left -= leg.Len()
	}
	return r.corners[len(r.corners)-1], way
}

// isOpen reports whether a route can be walked with a mesh's closures.
func (r *route) isOpen(m *navmesh.Mesh) bool {
	for i, corner := range r.corners[1:] {
		if !m.Sees(r.corners[i], corner) && m.Open().Sees(r.corners[i], corner) {
			return false
		}
	}
	return true
}
