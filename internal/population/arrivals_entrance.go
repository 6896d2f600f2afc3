package population

import (
	"maps"
	"slices"

	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/person"
	"github.com/throng-crowd/throng/internal/place"
	"github.com/throng-crowd/throng/internal/rng"
)

// entrance is a place at which people appear, first come first served, and those who wait to.
type entrance struct {
	*place.Place
	index int32
	mesh  *navmesh.Mesh
	spots []navmesh.Point
	way   geom.Vec2 // in

	queue    []waiter
	admitted int    // how many at the head of the queue have gone in
	tries    uint64 // the ticks for which the first in line has found no room
	leader   int32  // the slot of the last to enter who was no companion, or −1
}

type waiter struct {
	ordinal uint64
	kind    int32
	led     bool // by the last before them who is not
}

func (a *Arrivals) layEntrances(at diag.Scope, w *World) (entrances []entrance, shares []float64) {
	places := w.Places.FindAll(at.In("at"), a.At)
	if a.At == nil {
		if places = w.Places.Find(place.Entrance); len(places) == 0 {
			places = w.Places.Find(place.Exit)
		}
		if !w.Places.Knows(place.Entrance) && !w.Places.Knows(place.Exit) {
			at.In("at").Errorf(`the world has no entrance; add a place with "kind": "entrance", or name any place under "at"`)
		}
	}
	var names []string
	for _, i := range places {
		e := newEntrance(i, w)
		share, given := a.Weights[e.Name]
		if !given {
			share = 1
		}
		entrances, shares, names = append(entrances, e), append(shares, share), append(names, e.Name)
	}
	for _, name := range slices.Sorted(maps.Keys(a.Weights)) {
		if !slices.Contains(names, name) && len(names) > 0 {
			at.In("weights", name).Unknown("entrance", name, names)
		}
	}
	if len(shares) > 0 && slices.Max(shares) == 0 {
		at.In("weights").Errorf("every entrance has a weight of 0, so nobody can arrive; raise one")
	}
	return entrances, shares
}

func newEntrance(i int32, w *World) entrance {
	const usualQueue, sight = 64, 30 // people; metres
	e := entrance{Place: &w.Places.Places[i], index: i, mesh: w.Mesh, queue: make([]waiter, 0, usualQueue), leader: -1}
	e.spots = slices.Clone(e.Goals)
	if !e.IsArea() && len(e.Goals) < len(rosette) { // they are its points alone
		for _, goal := range e.Goals {
			for _, step := range rosette {
				if spot, ok := w.Mesh.Ray(goal, goal.Pos.Flat().Add(step)); ok && e.Contains(spot.Pos) {
					e.spots = append(e.spots, spot)
				}
			}
		}
	}
	middle, _ := e.Nearest(e.Middle)
	e.way = place.MostOpen(w.Mesh, middle, sight)
	return e
}

func (e *entrance) outside() []waiter { return e.queue[e.admitted:] }

// join allocates only when more wait than ever before.
func (e *entrance) join(w waiter) {
	if len(e.queue) == cap(e.queue) && e.admitted >= len(e.queue)/2 {
		e.queue, e.admitted = e.queue[:copy(e.queue, e.outside())], 0
	}
	e.queue = append(e.queue, w)
}

// admit lets in as many as there is room for, on the ground and in the pool.
func (e *entrance) admit(p *population) {
	if len(e.outside()) == 0 || slices.Contains(p.manager.closed, e.index) {
		return
	}
	for _, w := range e.outside() {
		a := Arrival{Kind: int(w.kind), Leader: -1}
		if p.plan.pool.Room(a.Kind) <= 0 {
			return
		}
		if w.led {
			a.Leader = e.leader
		}
		dice := p.stream(w.ordinal, person.ForPlace).Sub(e.tries)
		if !e.findRoom(p, &a, &dice) {
			e.tries++
			return
		}
		slot, _ := p.plan.pool.CheckOut(a.Kind)
		if a.Slot = int32(slot); a.Leader < 0 {
			e.leader = a.Slot
		}
		e.admitted, e.tries, p.entered = e.admitted+1, 0, w.ordinal
		p.enter(a)
	}
}

// findRoom sets where somebody appears, and which way they set out. A companion keeps beside their leader if
// there is room. Others look for elbow room first, and fan out, so that those who come at once do not stay in a clump.
func (e *entrance) findRoom(p *population, a *Arrival, dice *rng.Stream) bool {
	const looks, elbow, fan = 8, 0.5, 35 * degree
	m, radius := p.manager, float32(p.plan.catalog.Kinds[a.Kind].Radius)
	free := func(at navmesh.Point, room float32) bool {
		a.At = at
		return (len(m.closed) == 0 || !m.overlay.Closed(at)) && !m.host.Taken(at, room)
	}
	if a.Facing = geom.Facing(e.way.Heading() + dice.Between(-fan, fan)); a.Leader >= 0 {
		beside, _ := e.nearestSpot(m.host.Position(a.Leader))
		for _, step := range rosette[:len(rosette)/2] {
			if at, ok := e.mesh.Ray(beside, beside.Pos.Flat().Add(step)); ok && free(at, radius) {
				return true
			}
		}
	}
	for _, room := range [...]float32{radius + elbow, radius} {
		for range looks {
			if free(e.spots[dice.IntN(len(e.spots))], room) {
				return true
			}
		}
	}
	return false
}

func (e *entrance) nearestSpot(p geom.Vec3) (navmesh.Point, float32) {
	return (&place.Place{Goals: e.spots}).Nearest(p)
}
