package behavior

import (
	"math"

	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
)

type flee struct {
	Subject
	Distance float64 `json:"distance" above:"0" max:"1000" doc:"It is done once it is this far off, or there is nobody to flee, metres."`
}

// SetDefaults sets what the action gets when it says nothing.
func (a *flee) SetDefaults() { a.Within, a.Distance = 30, 12 }

func (a *flee) compile(c *compiler, at diag.Scope, s *state) task {
	s.pace = 2
	subject := a.Subject
	subject.Within = max(a.Within, a.Distance)
	return &fleeing{subject.locator(c, at), float32(a.Distance)}
}

type fleeing struct {
	threat   locator
	distance float32
}

func (f *fleeing) start(t *thought) result { return f.update(t) }

func (f *fleeing) update(t *thought) result {
	threat, ok := f.threat(t)
	if !ok || threat.Dist(t.at.Pos) >= f.distance {
		return done
	}
	const (
		rays, elsewhere = 12, 4
		loyalty         = 1.5 // metres by which another goal must be better, so that it does not dither
	)
	reach := min(f.distance, 20) + 2
	best, most := t.at, safety(t.at.Pos, t.at.Pos, threat)
	if t.intent.Go && t.progress() == running {
		best, most = t.intent.Goal, safety(t.at.Pos, t.intent.Goal.Pos, threat)+loyalty
	}
	consider := func(goal navmesh.Point, handicap float32) {
		if score := safety(t.at.Pos, goal.Pos, threat) - handicap; score > most {
			best, most = goal, score
		}
	}
	away := t.at.Pos.Sub(threat).Flat().Heading()
	for i := range rays {
		end, _ := t.mesh.Ray(t.at, t.at.Pos.Flat().Add(geom.Facing(away+float32(i)*2*math.Pi/rays).Scale(reach)))
		consider(end, 0)
	}
	for range elsewhere { // round a corner or through a door, by a way that may be longer than it looks
		if goal, ok := t.mesh.RandomNear(t.at, reach, &t.dice.actions); ok {
			consider(goal, reach/3)
		}
	}
	if best == t.at {
		t.intent.Go = false
		t.lookAt(threat)
		return stuck
	}
	t.walkTo(best, 0.5)
	return running
}

// safety scores a run by how far from the threat it ends, less how much nearer it passes on the way.
func safety(from, to, threat geom.Vec3) float32 {
	nearest := threat.Flat().OnSegment(from.Flat(), to.Flat()).Dist(threat.Flat())
	return to.Dist(threat) - 2*(from.Flat().Dist(threat.Flat())-nearest)
}
