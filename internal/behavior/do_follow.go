package behavior

import (
	"math"

	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
)

type follow struct {
	Who      string   `json:"who" doc:"player, leader, sender (of the last signal), or the nearest NPC with that name or tag."`
	Within   float64  `json:"within" above:"0" max:"1000" doc:"How far to look for a player or an NPC, metres. It loses one who gets twice as far."`
	Distance *float64 `json:"distance" min:"0.3" max:"100" doc:"How far off it keeps, metres. Default: 1.5, or 0.7 beside."`
	Beside   bool     `json:"beside" doc:"Walk abreast where there is room, rather than behind."`
}

// SetDefaults sets what the action gets when it says nothing.
func (a *follow) SetDefaults() { *a = follow{Who: theLeader, Within: 20} }

func (a *follow) compile(c *compiler, at diag.Scope, _ *state) task {
	task := &following{follow: a, find: c.finder(at.In("who"), a.Who, a.Within), gap: 1.5}
	if a.Distance != nil {
		task.gap = float32(*a.Distance)
	} else if a.Beside {
		task.gap = 0.7
	}
	return task
}

type following struct {
	*follow
	find func(*thought) somebody
	gap  float32
}

func (f *following) start(t *thought) result {
	t.memory.other = f.find(t)
	return f.update(t)
}

func (f *following) update(t *thought) result {
	if f.Who == theLeader {
		if t.bereft {
			return t.goAfterLeader()
		}
		if t.isThere(t.leader) {
			t.memory.other = t.leader
		}
	}
	other := t.memory.other
	if !t.isThere(other) || other != t.leader && f.Who != theSender && t.distanceTo(other) > 2*f.Within {
		return missing
	}
	t.stayAlert()
	if outcome := f.keepUp(t, other); outcome.failed() {
		return outcome
	}
	return running
}

// keepUp aims at where its station will be in a moment, at the speed that gets it there just then.
func (f *following) keepUp(t *thought, other somebody) result {
	const (
		ahead  = 1.0 // s
		moving = 0.3 // m/s
		hurry  = 1.6 // times the faster of the two
	)
	at, vel := t.locate(other)
	rank := 0
	if other == t.leader {
		rank = int(t.rank)
	}
	if vel.Len() < moving {
		t.lookAt(at.Pos)
		near := f.gap + 0.3 + 0.25*float32(rank)
		if t.isWithin(at, near) || !t.intent.Go && t.isWithin(at, near+0.6) {
			t.intent.Go = false
			return running
		}
		return t.walkTo(at, near-0.2)
	}
	goal := f.station(t, at, vel.Unit(), vel.Len()*ahead, rank)
	t.intent.Face = geom.Vec2{}
	top := hurry * max(t.intent.Speed, vel.Len())
	if t.isDependent(t.slot) || t.isInjured(t.slot) { // these can be left behind
		top = hurry * t.intent.Speed
	}
	t.intent.Speed = min(goal.Pos.Dist(t.at.Pos)/ahead, top)
	return t.walkTo(goal, 0)
}

// station returns the follower's spot once the other has gone on by lead metres. Abreast, a group
// walks three to a row; where a wall takes its spot, or a turn hides it, a companion falls into file.
func (f *following) station(t *thought, at navmesh.Point, way geom.Vec2, lead float32, rank int) navmesh.Point {
	const rowGap = 0.9 // metres
	if f.Beside {
		row, side := float32((rank+1)/3), [...]float32{1, -1, 0}[rank%3]
		if rank == 0 && t.at.Pos.Sub(at.Pos).Flat().Dot(way.Perp()) < 0 && t.alone() {
			side = -1
		}
		abreast, clear := t.mesh.Ray(at, at.Pos.Flat().Add(way.Perp().Scale(side*f.gap)))
		if goal, reached := t.mesh.Ray(abreast, abreast.Pos.Flat().Add(way.Scale(lead-row*rowGap))); clear && reached {
			return goal
		}
	}
	goal, _ := t.mesh.Ray(at, at.Pos.Flat().Add(way.Scale(lead-max(f.gap, rowGap)-rowGap*float32(rank))))
	return goal
}

// alone reports whether the thinker has no fellow companions, and so may take either side.
func (t *thought) alone() bool { return t.memory.other != t.leader || t.minds[t.leader.slot].led == 1 }

// goAfterLeader leaves by the exit that the leader took.
func (t *thought) goAfterLeader() result {
	const near = 1.5 // metres
	t.stayAlert()
	outcome := t.walkTo(t.exit, near/2)
	if outcome == done || t.isWithin(t.exit, near) {
		t.departBy(t.exitNear(t.exit))
		return running
	}
	return outcome
}

// exitNear returns the nearest place that people leave by, if a point is at its threshold.
func (t *thought) exitNear(p navmesh.Point) int32 {
	nearest, least := none, float32(math.MaxFloat32)
	for i := range int32(len(t.doorways)) {
		if way := &t.doorways[i]; way.points != nil {
			if d := t.place(i).Distance(p.Pos); d <= way.depth && d < least {
				nearest, least = i, d
			}
		}
	}
	return nearest
}
