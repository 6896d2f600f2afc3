package behavior

import (
	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/place"
)

type goTo struct {
	Place string        `json:"place" doc:"A place's name, tag or kind. In a wide place each person takes a spot of their own."`
	At    *config.Point `json:"at" doc:"Or a point, [x, y, z] in metres."`
	Choice
	Distance float64 `json:"distance" min:"0" max:"1000" doc:"How near is near enough, metres on foot."`
}

// SetDefaults sets what the action gets when it says nothing.
func (a *goTo) SetDefaults() { a.Distance = place.Arrival }

func (a *goTo) compile(c *compiler, at diag.Scope, _ *state) task {
	task := &going{goTo: a}
	switch {
	case (a.Place == "") == (a.At == nil):
		at.In("at").Errorf(`"go_to" needs one of "place" and "at"`)
	case a.At == nil:
		task.places = c.placesAt(at.In("place"), a.Place)
	case c.mesh != nil:
		task.point = c.Level.Snap(at.In("at"), *a.At)
	}
	return task
}

type going struct {
	*goTo
	places []int32
	point  navmesh.Point
}

func (g *going) start(t *thought) result {
	if g.At != nil {
		return t.walkTo(g.point, float32(g.Distance))
	}
	if outcome := t.choosePlace(&g.Choice, g.places); outcome != running {
		return outcome
	}
	return t.walkTo(t.anyGoal(t.place(t.memory.place)), float32(g.Distance))
}

func (*going) update(t *thought) result { return t.progress() }
