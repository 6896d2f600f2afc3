package server

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/protocol"
)

const errandWorld = `{
  "scene": {"file": "court.wkt"}, "light": {"quality": "off"},
  "game": {"actions": ["fetch"], "conditions": ["dusk"]},
  "npcs": {"runner": {"behavior": "plain"}},
  "behaviors": {
    "plain": {"states": {"wait": {"do": "idle", "for": [0.1, 1], "then": "errand"}}},
    "errand": {"start": "wait", "vars": {"trips": 0}, "states": {
      "wait":  {"do": "idle", "on": [{"when": "game('dusk')", "to": "fetch"}]},
      "fetch": {"do": "game", "name": "fetch", "with": {"east": 1030, "what": "lamp"}, "then": "rest", "else": "lost"},
      "rest":  {"do": "idle", "on": [{"when": "vars.trips != 1", "to": "lost"}]},
      "lost":  {"do": "idle"}
    }}
  },
  "populations": {"all": {"kind": "placed", "npc": "runner", "count": 600}}
}`

func writeErrand(t *testing.T, changes ...string) string {
	return writeWorld(t, map[string]string{"world.json": strings.NewReplacer(changes...).Replace(errandWorld), "court.wkt": courtPlan})
}

func TestAGamesFunctionsAreCalledInOneOrderOnAnyNumberOfWorkers(t *testing.T) {
	calls := func(workers int) (ids []uint32) {
		s := newStage(t, Options{World: writeErrand(t), Workers: workers, Conditions: map[string]Condition{
			"dusk": func(n NPC) bool { ids = append(ids, n.ID()); return false },
		}})
		for range 25 {
			before := len(ids)
			if s.step(1); !slices.IsSorted(ids[before:]) {
				t.Fatalf("a tick's calls were for %v", ids[before:])
			}
		}
		return ids
	}
	if one, four := calls(1), calls(4); len(one) < 600 || !slices.Equal(one, four) {
		t.Errorf("there were %d calls and %d, or they differ", len(one), len(four))
	}
}

func TestAGamesActionMovesAnNPC(t *testing.T) {
	dusk, starts := false, 0
	fetch := func(n NPC) Outcome {
		if n.Starting() {
			starts++
			n.Say(fmt.Sprintf("a %s in %s wants a %s", n.Config(), n.State(), n.Text("what")))
		}
		outcome := n.WalkTo(r3.Vec{X: n.Number("east"), Z: -10}, 0.3)
		if outcome == Done {
			n.SetVar("trips", n.Var("trips")+1)
		}
		return outcome
	}
	for _, c := range []struct {
		east, state string
		actions     map[string]Action
	}{{"1030", "errand/rest", map[string]Action{"fetch": fetch}}, {"2000", "errand/lost", map[string]Action{"fetch": fetch}}, {"1030", "errand/lost", nil}} {
		dusk, starts = false, 0
		s := newStage(t, Options{
			World: writeErrand(t, `"count": 600`, `"count": 1`, "1030", c.east), Actions: c.actions,
			Conditions: map[string]Condition{"dusk": func(NPC) bool { return dusk }},
		})
		s.step(1)
		s.do(command{Do: protocol.DoPin, ID: 1})
		if s.step(60); s.pose(1).State != "errand/wait" {
			t.Fatalf("before dusk it is %+v", s.pose(1))
		}
		dusk = true
		if s.step(800); s.pose(1).State != c.state || starts != len(c.actions) {
			t.Fatalf("after %d starts it is %+v, not in %s", starts, s.pose(1), c.state)
		}
		if c.state == "errand/rest" {
			s.near(1, court(30, 10), 0.5)
			if said := s.await(protocol.EventSaid, 1).Text; said != "a runner in errand/fetch wants a lamp" {
				t.Errorf("it said %q", said)
			}
		}
		s.View(func(r *protocol.Replica) {
			if warned := noticed("reload", "warning", `world.json:3:24: warning: this program has no function for "fetch"`)(r); warned != (c.actions == nil) {
				t.Errorf("the notices are %+v", r.Notices())
			}
		})
	}
}

func TestAWorldMustDeclareTheGamesFunctions(t *testing.T) {
	for want, changes := range map[string][]string{
		`world.json:9:39: in the world's "game": unknown action "fetsh"; did you mean "fetch"?`: {`"name": "fetch"`, `"name": "fetsh"`},
		`add "game": {"conditions": ["dusk"]}`:                                                  {`, "conditions": ["dusk"]`, ``},
	} {
		if _, err := New(t.Context(), Options{World: writeErrand(t, changes...)}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
