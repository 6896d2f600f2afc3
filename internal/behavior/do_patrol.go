package behavior

import (
	"math"

	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/place"
)

type patrol struct {
	Place string         `json:"place" doc:"The name, tag or kind of a place that has a route; of several, the nearest."`
	Route []config.Point `json:"route" doc:"Or the points themselves, each [x, y, z] in metres."`
	Order string         `json:"order" enum:"loop,back_and_forth,once" doc:"What follows the last point. With once it starts at the first and is then done; otherwise it joins the route where that is nearest."`
	Pause Span           `json:"pause" doc:"How long it stands at each point: seconds, or [least, most]."`
}

// SetDefaults sets what the action gets when it says nothing.
func (a *patrol) SetDefaults() { a.Order = "loop" }

func (a *patrol) compile(c *compiler, at diag.Scope, _ *state) task {
	task := &patrolling{patrol: a}
	switch {
	case (a.Place == "") == (len(a.Route) == 0):
		at.In("route").Errorf(`"patrol" needs one of "place" and "route"`)
	case a.Place != "":
		task.places = c.placesWith(at.In("place"), a.Place, "route", func(pl *place.Place) bool { return len(pl.Route) > 0 })
	case c.mesh != nil:
		for i, p := range a.Route {
			task.points = append(task.points, c.Level.Snap(at.In("route").Index(i), p))
		}
	}
	return task
}

type patrolling struct {
	*patrol
	places []int32
	points []navmesh.Point
}

func (p *patrolling) route(t *thought) []navmesh.Point {
	if p.places == nil {
		return p.points
	}
	return t.place(t.memory.place).Route
}

func (p *patrolling) start(t *thought) result {
	if p.places != nil {
		if outcome := t.choosePlace(&Choice{}, p.places); outcome != running {
			return outcome
		}
	}
	if t.memory.index = 0; p.Order != "once" {
		t.memory.index = p.joinAt(t)
	}
	return p.walk(t)
}

// joinAt returns the end of the nearest leg, so that someone who was interrupted does not turn back.
func (p *patrolling) joinAt(t *thought) (index int32) {
	const storeyWeight = 3 // a metre up counts as so many across
	route, least := p.route(t), float32(math.MaxFloat32)
	for i, to := range route {
		from := route[(i+len(route)-1)%len(route)]
		if i == 0 && p.Order != "loop" {
			from = to
		}
		on := t.at.Pos.Flat().OnSegment(from.Pos.Flat(), to.Pos.Flat())
		above := max(0, t.at.Pos.Y-max(from.Pos.Y, to.Pos.Y), min(from.Pos.Y, to.Pos.Y)-t.at.Pos.Y)
		if d := on.Dist(t.at.Pos.Flat()) + storeyWeight*above; d < least {
			index, least = int32(i), d
		}
	}
	return index
}

// walk is never done, since arriving at a point does not end a patrol.
func (p *patrolling) walk(t *thought) result {
	if outcome := t.walkTo(p.route(t)[t.memory.index], place.Arrival); outcome.failed() {
		return outcome
	}
	return running
}

func (p *patrolling) update(t *thought) result {
	if t.tick < t.memory.resume {
		return running
	}
	last := int32(len(p.route(t)) - 1)
	ends := p.Order == "once" && t.memory.index == last
	if t.intent.Go {
		progress := t.progress()
		if progress != done && (p.Pause.Most > 0 || ends || last == 0 || !t.passes()) {
			return progress
		}
		if p.Pause.Most > 0 {
			t.pause(p.Pause)
			return running
		}
	}
	if ends {
		return done
	}
	p.advance(&t.memory, last)
	return p.walk(t)
}

func (p *patrolling) advance(m *memory, last int32) {
	if p.Order == "back_and_forth" && last > 0 {
		m.back = m.index == last || m.back && m.index > 0
	}
	if m.back {
		m.index--
	} else {
		m.index = (m.index + 1) % (last + 1)
	}
}
