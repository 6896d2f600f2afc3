package crowd

import (
	"math"
	"testing"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh/meshtest"
	"github.com/throng-crowd/throng/internal/rng"
	"github.com/throng-crowd/throng/internal/scene/shape"
)

func TestOneAloneWalksStraightAtTheirSpeed(t *testing.T) {
	r := newRig(t)
	slot := r.walker(-20, 0, 20, 0)
	r.finish(31)
	if at := r.flat(slot); r.seconds < 29.5 || at.Z != 0 || geom.Abs(r.Heading(slot)-math.Pi/2) > 1e-3 {
		t.Errorf("at %v facing %g after %g s", at, r.Heading(slot), r.seconds)
	}
}

func TestTwoPassWithoutTouchingAtAnyAngle(t *testing.T) {
	for degrees := 15; degrees <= 180; degrees += 15 {
		for _, lead := range []float32{0, 0.02, -0.1, 0.3} {
			r := newRig(t)
			way := geom.Facing(float32(degrees) * math.Pi / 180).Scale(8)
			r.walker(lead, -8, lead, 8)
			r.walker(-way.X, -way.Z, way.X, way.Z)
			r.finish(14)
			if r.closest < 2*body {
				t.Errorf("%d°, off by %g: they came within %.2f m", degrees, lead, r.closest)
			}
		}
	}
}

func TestTwoWhoMeetKeepRightAndTurnEarly(t *testing.T) {
	r := newRig(t)
	a, b := r.walker(-10, 0, 10, 0), r.walker(10, 0, -10, 0)
	for r.flat(b).X-r.flat(a).X > 1.5 {
		r.step()
	}
	if r.flat(a).Z < 0.1 || r.flat(b).Z > -0.1 || r.Vel(a).X < 0.9*pace {
		t.Errorf("1.5 m apart they are at %v and %v, at %v", r.flat(a), r.flat(b), r.Vel(a))
	}
}

func TestTheFastOvertakeTheSlow(t *testing.T) {
	r := newRig(t)
	fast, slow := r.walker(-20, 0, 20, 0), r.walker(-17, 0, 25, 0)
	r.Intent(slow).Speed = 0.7
	for r.Status(fast) != Arrived && r.seconds < 60 {
		r.step()
	}
	if r.wantApart(2 * body); r.seconds > 32 {
		t.Errorf("40 m took %g s", r.seconds)
	}
}

func TestACircleSwapsSides(t *testing.T) {
	r := newRig(t)
	for i := range 60 {
		p := geom.Facing(float32(i) * 2 * math.Pi / 60).Scale(12)
		r.walker(p.X, p.Z, -p.X, -p.Z)
	}
	r.finish(45)
	r.wantApart(body)
}

func TestTwoStreamsShareACorridor(t *testing.T) {
	r, random := newRig(t, shape.Floor(-50, -2.3, 50, 2.3, 0)), rng.New(1)
	for i := range 160 {
		side, x, z := float32(i%2*2-1), 3+float32(i/8)*1.1+random.Between(0, 0.4), float32(i/2%4)-1.7+random.Between(0, 0.4)
		r.Intent(r.walker(side*x, z, -side*(50-x), z)).Within = 1
	}
	r.finish(70)
	r.wantApart(body)
}

func TestTwoPassInAPassageOneWide(t *testing.T) {
	r := newRig(t, shape.Floor(-10, -0.6, 10, 0.6, 0))
	r.walker(-8, 0, 8, 0)
	r.walker(8, 0, -8, 0)
	r.finish(22)
}

func TestARoomEmptiesThroughADoor(t *testing.T) {
	r := newRig(t, shape.Floor(-15, -8, 15, 8, 0), shape.Box(0, -9, 0.3, -0.6, 0, 3), shape.Box(0, 0.6, 0.3, 9, 0, 3))
	for i := range 150 {
		r.walker(-2-float32(i/15)*0.8, float32(i%15)*0.8-5.6, 10, 0)
	}
	for r.Len() > 0 && r.seconds < 300 {
		r.step()
		for slot := range r.n {
			if r.walkers[slot].live && r.flat(slot).X > 4 {
				r.Remove(slot)
			}
		}
	}
	// A door of 1.2 m passes about two people a second, and a clogged one none.
	if r.wantApart(body); r.seconds > 150 {
		t.Errorf("%d are left after %g s", r.Len(), r.seconds)
	}
}

func TestFiftySentToOneSpotSettle(t *testing.T) {
	for name, from := range map[string]func(i int) geom.Vec2{
		"from all round": func(i int) geom.Vec2 { return geom.Facing(float32(i) * 2.4).Scale(6 + float32(i)/5) },
		"from one side":  func(i int) geom.Vec2 { return geom.Vec2{X: float32(10 + i/5), Z: float32(i % 5)} },
	} {
		r := newRig(t)
		for i := range 50 {
			r.walker(from(i).X, from(i).Z, 0, 0)
		}
		r.finish(40)
		for range 60 {
			r.step()
		}
		before := append([]walker(nil), r.walkers[:r.n]...)
		for range 100 {
			r.step()
		}
		for slot := range r.n {
			if w := &r.walkers[slot]; w.at != before[slot].at || w.facing != before[slot].facing || r.Status(slot) != Arrived || r.flat(slot).Len() > 3.5 {
				t.Errorf("%s: %d went from %v to %v, and is %v", name, slot, before[slot].at.Pos, w.at.Pos, r.Status(slot))
			}
		}
	}
}

func TestWalkersGoRoundARowThatCannotMove(t *testing.T) {
	for _, z := range []float32{0, 0.25, 0.9} {
		r := newRig(t)
		for i := range 9 {
			r.Intent(r.stander(0, float32(i-4)*0.5)).Pinned = true
		}
		r.walker(-5, z, 5, z)
		r.finish(20)
		r.wantApart(1.3 * body)
		if r.flat(4) != (geom.Vec2{}) {
			t.Errorf("one who is pinned moved to %v", r.flat(4))
		}
	}
}

func TestWalkersPassOnTheOpenSideOfSomeoneByAWall(t *testing.T) {
	for _, side := range []float32{-1, 1} {
		r := newRig(t, shape.Floor(-10, -2.1, 10, 2.1, 0))
		r.Intent(r.stander(0, side*1.45)).Pinned = true
		r.walker(-6, side*1.6, 6, side*1.6)
		r.finish(10.5)
		r.wantApart(2 * body)
	}
}

func TestWalkersGetThroughPeopleWhoFillTheWay(t *testing.T) {
	r := newRig(t, shape.Floor(-10, -1.2, 10, 1.2, 0))
	for i := range 8 {
		r.stander(float32(i/4)*0.5, float32(i%4)*0.46-0.69)
	}
	r.walker(-5, 0, 5, 0)
	r.finish(25)
}

func TestPeopleAvoidAPlayer(t *testing.T) {
	for _, speed := range []float32{0, 1.6, 4.5} {
		r := newRig(t)
		slots := []int32{r.walker(6, 0, -25, 0)}
		if speed > 0 {
			slots = append(slots, r.stander(12, 0.05))
		}
		for r.seconds < 8 {
			at := geom.Vec2{X: min(speed*r.seconds*1.2, 25)}
			r.SetGuests([]Guest{{At: r.point(at.X, 0), Vel: geom.Vec2{X: speed * 1.2}, Radius: 0.3}})
			for _, slot := range slots {
				if d := r.flat(slot).Dist(at); d < 0.3+body-speed*0.06 {
					t.Fatalf("a player at %g m/s came within %.2f m of %d", speed, d, slot)
				}
			}
			r.step()
		}
	}
}

func TestNobodyIsFeltThroughAWallOrAFloor(t *testing.T) {
	walk := func(others bool) geom.Vec3 {
		r := newRig(t, shape.Floor(-15, -5, 15, 5, 0), shape.Box(-12, 0.3, 12, 0.35, 0, 1.9), shape.Box(-12, -3, 12, 3, 1.9, 2))
		slot := r.walker(-10, -0.1, 10, -0.1)
		r.SetRadius(slot, 0.3)
		for i := range 10 {
			if x := float32(i) - 5; others {
				r.SetRadius(r.stander(x, 0.8), 0.45)
				r.Add(r.n, Body{ID: uint32(r.n + 1), At: meshtest.At(t, r.mesh, x, 2, -0.1), Radius: 0.4})
				r.n++
			}
		}
		r.Intent(r.stander(14, 4)).Pinned = true
		for range 250 {
			r.step()
		}
		return r.At(slot).Pos
	}
	if alone, among := walk(false), walk(true); alone != among {
		t.Errorf("alone they got to %v, and with people behind the wall and overhead to %v", alone, among)
	}
}

func TestBodiesOnOneSpotPart(t *testing.T) {
	r := newRig(t)
	for range 12 {
		r.stander(0, 0)
	}
	for range 100 {
		r.step()
	}
	r.closest = 100
	r.step()
	r.wantApart(1.9 * body)
}

func TestAWideBodyKeepsOutOfTheWall(t *testing.T) {
	r := newRig(t, shape.Floor(-10, -10, 10, 10, 0), shape.Box(-8, 0, 8, 1, 0, 3))
	slot := r.stander(0, -0.35)
	r.SetRadius(slot, 0.8)
	for range 60 {
		r.step()
	}
	if z := r.flat(slot).Z; z > -0.75 || z < -1 {
		t.Errorf("it stands %g m from the wall", -z)
	}
}
