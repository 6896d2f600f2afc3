package behavior

import (
	"math"

	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/geom"
)

// Travel is the name of the built-in behaviour of those who have errands.
const Travel = "travel"

type travel struct{}

func (*travel) compile(c *compiler, _ diag.Scope, _ *state) task {
	c.openDoorways(nil) // any place may be left by
	return &travelling{beside: following{follow: &follow{Who: theLeader, Beside: true}, gap: 0.7}}
}

type travelling struct{ beside following }

const (
	threshold   = 1.2 // metres from a site at which a body goes in
	lastStretch = 5   // metres from it at which friends stop keeping abreast
)

func (v *travelling) start(t *thought) result {
	if t.errandOf(t.slot) == nil {
		return missing
	}
	return v.update(t)
}

func (v *travelling) update(t *thought) result {
	e := t.errandOf(t.slot)
	if t.isThere(t.leader) && e.instead == nil && t.at.Pos.Dist(e.To.At.Pos) > lastStretch {
		t.memory.other, t.intent.Along = t.leader, nil
		if t.stayAlert(); !v.beside.keepUp(t, t.leader).failed() {
			return running
		}
		t.intent.Speed = t.cruise()
	}
	t.memory.other = somebody{}
	outcome := t.pursue(e)
	if outcome == unreachable && t.divert(e) {
		outcome = t.pursue(e)
	}
	if outcome != done {
		return outcome
	}
	if e.Reached = e.goal(); e.Home && e.Reached != e.From {
		t.departBy(e.Reached.Place)
	} else {
		t.depart()
	}
	return running
}

func (t *thought) pursue(e *Errand) result {
	outcome := t.walkTo(e.goal().At, threshold)
	if t.intent.Along, t.intent.Face = e.Trail, (geom.Vec2{}); e.instead != nil {
		t.intent.Along = nil
	}
	return outcome
}

// divert settles for the nearest site that will do and that the thinker believes there is a way to,
// or else for turning back.
func (t *thought) divert(e *Errand) bool {
	e.instead = nil
	least := float32(math.MaxFloat32)
	for _, site := range e.To.Others {
		if d := site.At.Pos.Dist(t.at.Pos); d < least && t.mesh.Reachable(t.at, site.At) {
			e.instead, least = site, d
		}
	}
	if e.instead == nil && t.mesh.Reachable(t.at, e.From.At) {
		e.instead = e.From
	}
	return e.instead != nil
}
