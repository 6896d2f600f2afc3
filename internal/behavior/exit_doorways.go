package behavior

import (
	"cmp"
	"slices"

	"github.com/throng-crowd/throng/internal/crowd"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/place"
)

// doorway is how a place is walked into by those who leave by it.
type doorway struct {
	points []navmesh.Point // none, if nobody leaves by the place
	within float32         // how near to one of them is near enough, metres
	depth  float32         // the farthest from them that one may already be in the place
}

func (c *compiler) openDoorways(places []int32) {
	if c.doorways == nil && c.Places != nil {
		c.doorways = make([]doorway, len(c.Places.Places))
	}
	for _, i := range places {
		way, pl := &c.doorways[i], &c.Places.Places[i]
		if way.points != nil {
			continue
		}
		if *way = (doorway{points: pl.Rim(c.mesh), depth: 1}); way.points == nil {
			*way = doorway{pl.Goals, place.Arrival, 3}
		}
	}
}

// exits is the state of the places that people leave by. Thoughts only read it.
type exits struct {
	of      []exit   // by place
	leavers []leaver // by exit and then by distance, as last counted
}

type exit struct {
	to    *crowd.Destination
	bound []leaver // those who head for it, the nearest first

	opened, last uint32  // the ticks of the first departure since it stood unused, and of the latest
	departures   float32 // since the last count
	rate         float32 // people a second, smoothed
}

type leaver struct {
	exit, slot int32
	metres     float32
}

// distanceFor returns how far it is on foot to a doorway, for all that a body's person knows.
func (r *Runner) distanceFor(slot, i int32, from navmesh.Point) (metres float32, ok bool) {
	if r.knowsClosed(slot, i) {
		return 0, false
	}
	return r.exits.of[i].to.DistanceIn(r.crowd.ViewOf(slot), from)
}

func (t *thought) distanceFrom(i int32, from navmesh.Point) (metres float32, ok bool) {
	return t.distanceFor(t.slot, i, from)
}

func (t *thought) leadsOut(i int32) bool {
	_, ok := t.distanceFrom(i, t.at)
	return ok
}

// flows reports whether anybody has left by the exit lately.
func (e *exit) flows(tick uint32) bool { return e.last != 0 && tick-e.last < 10*TicksPerSecond }

// openExits gives each doorway its destination. Those that kept says are unchanged go on as they were.
func (r *Runner) openExits(kept func(place int32) *exit) {
	all := make([]exit, len(r.doorways))
	var fresh []*exit
	var points [][]navmesh.Point
	for i, way := range r.doorways {
		if way.points == nil {
			continue
		}
		if old := kept(int32(i)); old != nil && old.to != nil {
			all[i], all[i].bound = *old, nil
		} else {
			fresh, points = append(fresh, &all[i]), append(points, way.points)
		}
	}
	for i, to := range r.crowd.NewDestinations(points...) {
		fresh[i].to = to
	}
	r.exits.of = all
}

// Departed notes that somebody has gone, so that others can judge how fast the exit's queue moves.
func (r *Runner) Departed(l Leaver) {
	if l.Exit == none {
		return
	}
	e := &r.exits.of[l.Exit]
	if !e.flows(r.tick) {
		e.opened = r.tick
	}
	e.last = r.tick
	e.departures++
}

// countLeavers lines up those who head for each exit. It is called once a second.
func (r *Runner) countLeavers() {
	const memory = 8 // seconds over which the rate is smoothed
	all := r.exits.leavers[:0]
	for _, slot := range r.crowd.Living() {
		if m := &r.minds[slot]; m.memory.place != none && r.crowd.Intent(slot).To != nil {
			if metres, ok := r.distanceFor(slot, m.memory.place, r.crowd.At(slot)); ok {
				all = append(all, leaver{m.memory.place, slot, metres})
			}
		}
	}
	slices.SortFunc(all, func(a, b leaver) int {
		return cmp.Or(cmp.Compare(a.exit, b.exit), cmp.Compare(a.metres, b.metres), cmp.Compare(a.slot, b.slot))
	})
	r.exits.leavers = all
	for i := range r.exits.of {
		e := &r.exits.of[i]
		n, _ := slices.BinarySearchFunc(all, int32(i)+1, func(l leaver, exit int32) int { return cmp.Compare(l.exit, exit) })
		e.bound, all = all[:n], all[n:]
		e.rate += (e.departures - e.rate) / min(memory, 1+float32(seconds(r.tick-e.opened)))
		e.departures = 0
	}
}
