package crowd

import (
	"testing"

	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/navmesh/meshtest"
	"github.com/throng-crowd/throng/internal/scene"
	"github.com/throng-crowd/throng/internal/scene/shape"
)

func TestRoutesObeyTheViewAndMovementTheClosures(t *testing.T) {
	for _, how := range []string{"own route", "destination", "trail"} {
		r := twoDoors(t)
		slot := r.walker(-12, 0, 10, 0)
		switch in := r.Intent(slot); how {
		case "destination":
			in.To = r.NewDestinations([]navmesh.Point{in.Goal})[0]
		case "trail":
			corners, _, _ := NewSearcher(r.mesh).Route(r.At(slot), in.Goal, nil)
			in.Along = TrailOf(corners)
		}
		r.SetView(slot, r.View(nil))
		r.SetClosed(r.mesh.Closing([]int{0}))
		for r.step(); !r.ZoneAhead(slot, 5, 0); r.step() {
			if r.seconds > 10 {
				t.Fatalf("%s: it never saw the door", how)
			}
		}
		if at := r.flat(slot); at.X < -5.6 || at.X > -5.3 || r.ZoneAhead(slot, 50, 1) {
			t.Errorf("%s: it saw the door from %v", how, at)
		}
		for range 200 {
			r.step()
		}
		if at := r.flat(slot); at.X < -1 || at.X > -0.5 {
			t.Errorf("%s: knowing nothing, it came to %v and not to the closed door", how, at)
		}
		r.SetView(slot, r.View([]int{0}))
		r.finish(36)
	}
}

func TestAViewMayShunWhatIsOpen(t *testing.T) {
	r := twoDoors(t)
	wary, d := r.walker(-6, 0, 6, 0), r.NewDestinations([]navmesh.Point{r.point(6, 0)})[0]
	v := r.View([]int{0})
	if v != r.View([]int{0, 0}) {
		t.Error("one set of zones has two views")
	}
	direct, _ := d.DistanceIn(nil, r.At(wary))
	if round, _ := d.DistanceIn(v, r.At(wary)); direct > 12.01 || round < 22 {
		t.Errorf("it is %g m, and %g round", direct, round)
	}
	for r.SetView(wary, v); r.Status(wary) != Arrived; r.step() {
		if v.Mesh().Closed(r.At(wary)) || r.seconds > 20 {
			t.Fatalf("at %v after %g s", r.flat(wary), r.seconds)
		}
	}
}

func TestThoseOnATrailNeedNoSearchOfTheirOwn(t *testing.T) {
	slalom := []scene.Mesh{shape.Floor(-2, -5, 64, 5, 0)}
	for i := range 20 {
		x, side := float32(3*i+2), float32(i%2*2-1)
		slalom = append(slalom, shape.Box(x, min(-side, 6*side), x+0.4, max(-side, 6*side), 0, 3))
	}
	work := map[bool]int{}
	for _, along := range []bool{false, true} {
		r := rigOn(t, meshtest.Bake(t, slalom...), Settings{})
		corners, metres, _ := NewSearcher(r.mesh).Route(r.point(0, 0), r.point(62, 0), nil)
		trail := TrailOf(corners)
		if len(corners) < 2*len(path{}.corners) {
			t.Fatalf("the trail has only %d corners", len(corners))
		}
		for _, x := range []float32{0, 1, 30.7} {
			if slot := r.walker(x, 0, 62, x/20); along {
				r.Intent(slot).Along = trail
			}
		}
		r.finish(1.25 * metres / pace)
		work[along] = r.router.work()
	}
	if work[true] > work[false]/10 {
		t.Errorf("they searched %d steps on the trail, and %d without", work[true], work[false])
	}
}

func TestGhostsPassThroughPeople(t *testing.T) {
	for name := range models {
		r := rigOn(t, newRig(t).mesh, withModel(name))
		stander := r.stander(0, 0)
		r.Intent(r.walker(-3, 0, 3, 0)).Ghost = true
		if r.finish(6); r.closest > 0.1 || r.flat(stander).Len() > 1e-3 {
			t.Errorf("%s: it came within %g m, and moved the other to %v", name, r.closest, r.flat(stander))
		}
	}
}

func TestPressureIsTheForceRoundABody(t *testing.T) {
	r := rigOn(t, newRig(t).mesh, withModel("social-force"))
	const overlap = 0.02
	r.Intent(r.stander(overlap-2*body, 0)).Pinned = true
	r.Intent(r.stander(2*body-overlap, 0)).Pinned = true
	between, alone := r.stander(0, 0), r.stander(5, 0)
	r.step()
	// Twice 1.2e5 × 0.02 newtons, over 2π × 0.22 metres.
	if got := r.Pressure(between); got < 3455 || got > 3490 || r.Pressure(alone) != 0 {
		t.Errorf("the pressures are %g and %g, want 3472 and 0", got, r.Pressure(alone))
	}
}
