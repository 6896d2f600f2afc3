package behavior

import (
	"github.com/throng-crowd/throng/internal/crowd"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
)

// walkTo sets out for a goal, or goes on towards it, and says how that is going.
func (t *thought) walkTo(goal navmesh.Point, within float32) result {
	t.intent.Go, t.intent.Goal, t.intent.Within, t.intent.Pinned, t.intent.To = true, goal, within, false, nil
	return t.progress()
}

// progress says how the walk to the intent's goal is going.
func (t *thought) progress() result {
	switch t.status = t.crowd.Status(t.slot); t.status {
	case crowd.Arrived:
		return done
	case crowd.Unreachable:
		return unreachable
	case crowd.Stuck:
		return stuck
	}
	return running
}

// isWithin reports whether a point is so near, with nothing in the way.
func (t *thought) isWithin(p navmesh.Point, distance float32) bool {
	return t.at.Pos.Dist(p.Pos) <= distance && t.mesh.Sees(t.at, p)
}

// passes reports whether the walker is near enough to its goal to turn for another without slowing.
func (t *thought) passes() bool {
	near := 0.6 + 0.5*t.intent.Speed
	if t.at.Pos.Dist(t.intent.Goal.Pos) < near+t.intent.Speed {
		t.stayAlert()
	}
	return t.isWithin(t.intent.Goal, near)
}

func (t *thought) lookAt(p geom.Vec3) { t.intent.Face = p.Sub(t.at.Pos).Flat().Unit() }

// pause stands still for a while.
func (t *thought) pause(span Span) {
	t.intent.Go, t.memory.resume = false, t.tick+max(1, span.draw(&t.dice.actions))
}

// armsLength is how near one comes to somebody to take them along, in metres.
const armsLength = 1.2

// approach walks up to somebody, and at arm's length queues meet, which finds their slot in the effect's index.
func (t *thought) approach(other somebody, meet func(*Runner, *effect)) result {
	at, _ := t.locate(other)
	if t.at.Pos.Dist(at.Pos) < 4*armsLength {
		t.stayAlert()
	}
	outcome := t.walkTo(at, armsLength/2)
	if t.isWithin(at, armsLength) || outcome == done && t.isWithin(at, 2*armsLength) {
		t.queue(meet, effect{index: other.slot})
		t.wakeAt(t.tick + 1)
		return running
	}
	if outcome == unreachable {
		return outcome
	}
	return running
}

// cruise returns the speed at which the thinker walks in its state. A leader goes no faster than
// its slowest companion likes, and slows further for one who has fallen behind.
func (t *thought) cruise() float32 {
	const (
		together, apart = 2.5, 7 // metres
		dawdle          = 0.35   // of its speed, once they are apart
	)
	speed := t.speed
	if t.slowest > 0 && t.led > 0 && !t.state().source.Rush {
		slack := min(1, max(0, (t.lag-together-0.4*float32(t.led))/(apart-together)))
		speed = min(speed, t.slowest) * (1 - (1-dawdle)*slack)
	}
	return speed * t.state().pace
}
