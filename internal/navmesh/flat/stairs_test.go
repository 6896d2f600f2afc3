package flat_test

import (
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/throng-crowd/throng/internal/navmesh/flat/flattest"
	"github.com/throng-crowd/throng/internal/scene/plan"
)

func TestStairsKeepTheirWidthAndAreEnteredAtTheirEnds(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p, half, top := anyPose(t), between(t, 0.5, 3, "width")/2, between(t, 2.2, 5, "height")
		// The storeys either end at the stairs, or lie over one another with the stairs in the middle.
		lower, upper := p.room(-5, -5, 0, 5, 0), p.room(6, -half, 11, half, top)
		stacked := rapid.Bool().Draw(t, "stacked")
		if stacked {
			lower, upper = p.room(-5, -5, 11, 5, 0), p.room(-5, -5, 11, 5, top)
		}
		m := flattest.Mesh(t, lower+upper+p.flight(0, -half, 6, half, 0, top))
		if checkSound(t, m); len(m.Components()) != 1 {
			t.Fatalf("%d floors", len(m.Components()))
		}
		for _, x := range []float64{0.01, 3, 5.99} {
			if got := width(t, m, p.at(x, 0, top*x/6), p.at(x, -4, 0), p.at(x, 4, 0)); math.Abs(got-2*half) > 0.006 {
				t.Fatalf("stairs of %.4f m are %.4f m wide at %g", 2*half, got, x)
			}
		}
		for _, y := range []float64{0.17 - half, 0, half - 0.17} {
			if from, to := point(t, m, p.at(-1, y, 0)), point(t, m, p.at(7, y, top)); !m.Sees(from, to) {
				t.Fatalf("no straight way up at %g", y)
			}
		}
		if holds(m, p.at(-0.05, half+0.05, 0)) {
			t.Fatalf("the mesh touches the corner of the stairs")
		}
		if stacked && (holds(m, p.at(5, 0, 0)) || holds(m, p.at(1, 0, top)) || routeLength(t, m, p.at(1, half+0.2, 0), p.at(1, 0, top/6)) < 2) {
			t.Fatalf("one can walk under the stairs, over their well, or through their side")
		}
	})
}

func TestASwitchbackJoinsThreeStoreys(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p, well := anyPose(t), rapid.SampledFrom([]float64{0, 0.1}).Draw(t, "well")
		text := p.room(0, 0, 22, 14, 6)
		for _, h := range []float64{0, 3} {
			text += p.room(0, 0, 22, 14, h) + p.flight(17, 10, 20, 12-well, h, h+1.5) + p.room(20, 10, 22, 14, h+1.5) + p.flight(20, 12+well, 17, 14, h+1.5, h+3)
		}
		m := flattest.Mesh(t, text)
		if checkSound(t, m); len(m.Components()) != 1 {
			t.Fatalf("%d floors", len(m.Components()))
		}
		// Four flights of 3 m, three turns round the middle wall, and the way to and from them.
		if got := routeLength(t, m, p.at(16, 11.5, 0), p.at(16, 12.5, 6)); got < 15 || got > 16.5 {
			t.Fatalf("the way up is %.2f m", got)
		}
	})
}

func TestFlightsMayLieOverEachOther(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := anyPose(t)
		m := flattest.Mesh(t, p.room(0, 0, 12, 8, 0)+p.room(0, 0, 12, 8, 3)+p.room(0, 0, 12, 8, 6)+p.flight(3, 3, 9, 5, 0, 3)+p.flight(3, 3.5, 9, 4.5, 3, 6))
		checkSound(t, m)
		if !m.Sees(point(t, m, p.at(2, 3.5, 0)), point(t, m, p.at(10, 3.5, 3))) {
			t.Fatalf("the upper flight's corner is in the way on the lower one")
		}
		if got := routeLength(t, m, p.at(2, 4, 0), p.at(10, 4, 6)); got < 20 {
			t.Fatalf("the way up is %.2f m, and so does not go back round the well", got)
		}
	})
}

func TestAKerbIsClimbedAndAStageIsNot(t *testing.T) {
	p := pose{angle: 1}
	for height, floors := range map[float64]int{0.15: 1, -0.4: 1, 0.8: 2} {
		m := flattest.Mesh(t, p.room(0, 0, 12, 8, 0)+p.room(2, 2, 5, 5, height))
		if point(t, m, p.at(3, 3, height)); len(m.Components()) != floors {
			t.Errorf("a step of %g m gives %d floors, want %d", height, len(m.Components()), floors)
		}
	}
}

// Whatever lies over whatever else, a plan is refused for a reason or gives a sound mesh.
func TestAJumbleOfStoreysIsSound(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := pose{}.room(-9, -9, 9, 9, 0)
		for range rapid.IntRange(1, 4).Draw(t, "pieces") {
			p := pose{rapid.SampledFrom([]float64{0, 0.001, 0.5, math.Pi / 2, 2}).Draw(t, "angle"), between(t, -4, 4, "east"), 0}
			low := rapid.SampledFrom([]float64{0, 0.2, 1.5, 3}).Draw(t, "height")
			text += p.flight(0, 0, between(t, 3, 9, "length"), between(t, 0.2, 6, "width"), low, low+rapid.SampledFrom([]float64{0, 0, 0.3, 3}).Draw(t, "rise"))
		}
		if _, err := plan.Parse(text); err == nil {
			checkSound(t, flattest.Mesh(t, text))
		} else if !strings.Contains(err.Error(), "between them") {
			t.Fatalf("%v", err)
		}
	})
}
