package crowd

import "github.com/throng-crowd/throng/internal/navmesh"

const (
	// berth is how far beyond the mesh's own inset a route keeps from corners, in metres.
	berth = 0.25
	lane  = 0.7

	// A step searches until it has done this much of [navmesh.Searcher.Work].
	stepWork      = 250_000
	workPerWalker = 2
	workPerRoute  = 10 // what a route costs besides its search
	// batch is how many routes are found between two looks at the budget.
	batch = 16
)

// router finds routes for those who need them, first come first served, as many in a step as its budget allows.
// Each slot is queued at most once and gets the route that it needs when its turn comes, so none is lost or starved.
type router struct {
	crowd   *Crowd
	queue   []int32
	serving []int32
	workers []routeWorker
	serve   func(worker, from, to int)
}

type routeWorker struct {
	*navmesh.Searcher
	corners []navmesh.Point
	shared  int // the part of its work that went into trails
}

func (r *router) start(c *Crowd) {
	r.crowd = c
	for range c.pool.Workers() {
		s := NewSearcher(c.mesh)
		s.Lane = lane
		s.Hasten()
		r.workers = append(r.workers, routeWorker{Searcher: s, corners: make([]navmesh.Point, 0, 256)})
	}
	r.serve = func(worker, from, to int) {
		for _, slot := range r.serving[from:to] {
			r.route(&r.workers[worker], slot)
		}
	}
}

// needsRoute reports whether a body must join the queue, for it has a new goal or has lost its way.
func (w *walker) needsRoute() bool {
	if !w.intent.Go {
		if w.stage != Arrived {
			w.stage = unplanned
		}
		return false
	}
	if w.hasNewGoal() {
		w.plan = plan{goal: w.intent.Goal, end: w.intent.Goal, to: w.intent.To, stage: Routing, lost: true, aim: w.aim}
	}
	joins := w.lost && !w.queued
	w.queued = w.queued || joins
	return joins
}

func (r *router) run() {
	done, budget := 0, r.work()+stepWork+workPerWalker*len(r.crowd.grid.discs)
	for done < len(r.queue) && r.work()+workPerRoute*done < budget {
		r.serving = r.queue[done:min(done+batch, len(r.queue))]
		r.crowd.pool.For(len(r.serving), 2, r.serve)
		done += len(r.serving)
	}
	r.queue = r.queue[:copy(r.queue, r.queue[done:])]
}

func (r *router) work() (sum int) {
	for _, worker := range r.workers {
		sum += worker.Work() - worker.shared
	}
	return sum
}

func (r *router) route(with *routeWorker, slot int32) {
	w := &r.crowd.walkers[slot]
	if w.queued = false; !w.live || !w.lost || w.stage == unplanned {
		return
	}
	if w.lost = false; !with.find(r.crowd.from(w.view, w.at), w) {
		w.stage = Unreachable
		return
	}
	w.follow(&r.crowd.paths[slot], with.corners[1:])
}

// find lays a body's route in the worker's corners, if there is one.
func (r *routeWorker) find(v *View, w *walker) (ok bool) {
	if t := w.intent.Along; t != nil && w.to == nil && r.join(t.in(v, r), v.mesh, w) {
		return true
	}
	if r.Use(v.mesh); w.to != nil {
		r.corners, _, ok = r.Follow(w.to.field(v, w.at), w.at, r.corners)
	} else {
		r.corners, _, ok = r.Route(w.at, w.goal, r.corners)
	}
	return ok
}
