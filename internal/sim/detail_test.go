package sim

import (
	"testing"

	"github.com/throng-crowd/throng/internal/avatar"
	"github.com/throng-crowd/throng/internal/navmesh/meshtest"
	"github.com/throng-crowd/throng/internal/scene/shape"
)

const nearsighted = `{"movement": {"full_detail": 4}}`

func TestAStudyIgnoresDetailByDistance(t *testing.T) {
	w := parse(t, busy, "")
	level, options := bakeScene(t, w, plaza()), Options{Workers: 1, Headless: true}
	plain, limited := begin(t, w, level, options).Sim, begin(t, parse(t, busy, nearsighted), level, options).Sim
	for range 60 {
		if want, got := plain.Step(Inputs{}), limited.Step(Inputs{}); !same(want, got) || len(got.People) < 100 {
			t.Fatalf("tick %d has %d people, and %d without the setting", got.Tick, len(got.People), len(want.People))
		}
	}
}

func TestThoseFarOffAreTheSameOnAnyThreadsAndSurviveReloads(t *testing.T) {
	const lasting = `{"movement": {"full_detail": 4}, "populations": {"street": {"sight": 30}}}`
	w := parse(t, busy, lasting)
	level := bakeScene(t, w, plaza())
	one, three := begin(t, w, level, Options{Workers: 1}), begin(t, w, level, Options{Workers: 3})
	defer one.Close()
	defer three.Close()
	for range 300 {
		one.circle(1)
		three.circle(1)
		for _, e := range one.roster.order {
			if at := one.crowd.At(e.slot); at != three.crowd.At(e.slot) || !meshtest.Holds(level.Mesh, at) {
				t.Fatalf("tick %d: %d is at %v, and on three threads at %v", one.Tick, e.id, at, three.crowd.At(e.slot))
			}
		}
	}
	if len(one.People) > one.Live*3/4 {
		t.Fatalf("%d of %d are at full detail", len(one.People), one.Live)
	}
	one.step(avatar.Intent{})
	three.reloadTo(t, parse(t, busy, `{"populations": {"street": {"sight": 30}}}`), bakeScene(t, w, plaza(shape.Box(20, -24, 21, -23, 0, 3))))
	after, kept := three.byID(), 0
	for _, e := range one.roster.order {
		if p, ok := after[e.id]; ok && p.Pos.Dist(one.crowd.At(e.slot).Pos) < 3 {
			kept++
		}
	}
	if kept < one.Live-3 || len(after) != three.Live+1 {
		t.Errorf("of %d, %d are where they were; %d of %d are shown", one.Live, kept, len(after)-1, three.Live)
	}
}
