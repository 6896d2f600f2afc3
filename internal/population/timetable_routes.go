package population

import (
	"runtime"
	"slices"
	"sync"
	"weak"

	"github.com/throng-crowd/throng/internal/crowd"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/parallel"
	"github.com/throng-crowd/throng/internal/population/timetable"
)

// findRoutes joins each of the hubs with every site, both ways. One search of the whole mesh serves a hub,
// and is let go at once: on a map, all of them together would take hundreds of megabytes.
func (a *atlas) findRoutes(hubs []timetable.Site) {
	const mostWorkers = 8
	slices.Sort(hubs)
	hubs = slices.Compact(hubs)
	a.routes = make([]route, len(a.sites)*len(a.sites))
	known := routesOn(a.mesh)
	pool := parallel.NewPool(min(runtime.GOMAXPROCS(0), mostWorkers))
	defer pool.Close()
	pool.For(len(hubs), 1, func(_, i, _ int) {
		hub := hubs[i]
		to := ways{mesh: a.mesh, goal: a.sites[hub].At, known: known}
		for from := range timetable.Site(len(a.sites)) {
			if !slices.Contains(hubs[:i+1], from) {
				both := to.from(a.sites[from].At)
				*a.route(from, hub), *a.route(hub, from) = both[0], both[1]
			}
		}
	})
}

// ways finds the routes to one goal. It searches only once it is asked for one that is not known.
type ways struct {
	mesh     *navmesh.Mesh
	goal     navmesh.Point
	known    *sync.Map
	field    *navmesh.Field
	searcher *navmesh.Searcher
}

// from returns the route there, and the same one back.
func (w *ways) from(start navmesh.Point) (both [2]route) {
	ends := [2]navmesh.Point{start, w.goal}
	if found, ok := w.known.Load(ends); ok {
		return found.([2]route)
	}
	if w.field == nil {
		w.field, w.searcher = navmesh.NewField(w.mesh, ends[1:]), crowd.NewSearcher(w.mesh)
	}
	corners, metres, ok := w.searcher.Follow(w.field, start, nil)
	if !ok {
		corners, metres, ok = w.searcher.Route(start, w.goal, nil)
	}
	if back := slices.Clone(corners); ok {
		slices.Reverse(back)
		both = [2]route{newRoute(corners, metres), newRoute(back, metres)}
	}
	w.known.Store(ends, both)
	return both
}

// foundRoutes holds the routes on each mesh for as long as that lives, so that variants, seeds and reloads
// do not search again. A route depends on nothing but its mesh and its ends, and never changes.
var foundRoutes sync.Map

func routesOn(m *navmesh.Mesh) *sync.Map {
	key := weak.Make(m)
	routes, had := foundRoutes.LoadOrStore(key, new(sync.Map))
	if !had {
		runtime.AddCleanup(m, func(key weak.Pointer[navmesh.Mesh]) { foundRoutes.Delete(key) }, key)
	}
	return routes.(*sync.Map)
}
