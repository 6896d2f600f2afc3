package sim

import (
	"fmt"
	"testing"

	"github.com/throng-crowd/throng/internal/note"
)

const corridor = "POLYGON((0 0, 60 0, 60 6, 0 6, 0 0))"

// family is a parent at a point of the corridor's axis, whose child starts in the place "school".
func family(east float64) string {
	return fmt.Sprintf(`{"kind": "placed", "npc": "adult", "behavior": "evacuate", "at": [[%v, 0, -3]],
		"group": {"relation": "family", "start": "random", "with": [{"npc": "child", "in": "school"}]}}`, east)
}

func TestPeopleLeaveADangerousBuildingForSafety(t *testing.T) {
	for name, c := range map[string]struct {
		end  float64
		kind string
	}{"through a second one": {40, "refuge"}, "by an exit in it": {60, "exit"}} {
		d := startDrill(t, corridor, `"places": {"a": {"tags": ["house"], `+rect(0, 0, 15, 6)+`}, "b": {"tags": ["house"], `+rect(20, 0, c.end, 6)+`},
			"out": {"kind": "`+c.kind+`", `+rect(55, 0, 60, 6)+`}},
			"events": {"e": {"at": 0, "do": [{"tell": {"danger": "house"}}]}}, "populations": {"p": `+standing("evacuate", 3, 3)+`}`)
		if d.run(50); len(d.People) != len(d.noted(note.Sheltered)) {
			east, _ := d.where(0)
			t.Errorf("%s: they are in %s at %.1f m", name, d.state(0), east)
		}
	}
}

func TestTheEndangeredFleeTowardsSafetyAndNotIntoADeadEnd(t *testing.T) {
	// The fire is beside them, and about to bar the corridor. The east end is the nearer way out of its margin.
	d := startDrill(t, corridor, `"places": {"stove": {`+rect(29, 0, 31, 1)+`}, "haven": {"kind": "refuge", `+rect(0, 0, 6, 6)+`}},
		"hazards": {"fire": {"in": "stove", "spread": 0.5, "reach": 8, "margin": 4}}, "populations": {"p": `+standing("evacuate", 30.5, 4.5, 31, 4, 31.5, 4.5)+`}`)
	if d.run(45); len(d.noted(note.Sheltered)) != 3 || len(d.noted(note.Injured)) > 0 {
		t.Errorf("noted %v", d.notes)
	}
}

func TestPeopleLeaveThroughSmokeThatFillsTheLevel(t *testing.T) {
	d := startDrill(t, corridor, `"places": {"all": {`+rect(0, 0, 60, 6)+`}, "out": {"kind": "exit", `+rect(58, 0, 60, 6)+`}},
		"hazards": {"smoke": {"in": "all", "damage": 0.5}}, "populations": {"p": `+standing("evacuate", 30, 3)+`}`)
	if d.run(40); len(d.People) > 0 {
		t.Errorf("they are still in %s", d.state(0))
	}
}

func TestARefugeThatBurnsIsLeftAndSavesNobodyWhoFallsInIt(t *testing.T) {
	for hazard, want := range map[string]string{`"spread": 0.3, "reach": 12`: "far", `"spread": 100, "reach": 12, "damage": 1000`: ""} {
		d := startDrill(t, corridor, `"places": {"stove": {`+rect(0, 0, 1, 6)+`}, "near": {"kind": "refuge", `+rect(4, 0, 10, 6)+`}, "far": {"kind": "refuge", `+rect(30, 0, 36, 6)+`}},
			"hazards": {"fire": {"in": "stove", "at": 10, `+hazard+`}}, "populations": {"p": `+standing("evacuate", 12, 3)+`}`)
		d.run(80)
		got := ""
		for _, n := range d.notes {
			if n.Kind == note.Sheltered {
				got = n.Name
			} else if n.Kind == note.Unsheltered {
				got = ""
			}
		}
		if got != want || d.fallen(1) != (want == "") {
			t.Errorf("with %s: noted %v", hazard, d.notes)
		}
	}
}

func TestAParentFindsAChildWhoIsJustClearOfAFire(t *testing.T) {
	for name, c := range map[string]struct{ hazard, school string }{
		"that has taken the last known place": {`"spread": 1, "reach": 16`, rect(7, 2, 8, 4)},
		"where routes still shun it":          {`"spread": 0.01, "reach": 80`, rect(6, 2, 7, 4)},
	} {
		d := startDrill(t, corridor, `"places": {"stove": {`+rect(0, 0, 1, 6)+`}, "school": {`+c.school+`}, "haven": {"kind": "refuge", `+rect(54, 0, 60, 6)+`}},
			"hazards": {"fire": {"in": "stove", "known": true, `+c.hazard+`}}, "populations": {"p": `+family(50)+`}`)
		if d.run(130); len(d.noted(note.Sheltered)) != 2 || len(d.noted(note.Injured)) > 0 {
			t.Errorf("a fire %s: the parent is in %s; noted %v", name, d.state(0), d.notes)
		}
	}
}

func TestWhoeverIsCutOffComesToRestUntilTheWayIsFree(t *testing.T) {
	d := startDrill(t, corridor, `"places": {"stove": {`+rect(20, 0, 36, 6)+`}, "school": {`+rect(44, 2, 46, 4)+`}, "haven": {"kind": "refuge", `+rect(54, 0, 60, 6)+`}},
		"hazards": {"fire": {"in": "stove", "at": 0, "known": true}}, "events": {"out": {"at": 320, "do": [{"stop": "fire"}]}}, "populations": {"p": `+family(5)+`}`)
	if d.run(10); d.state(0) != "look_round" {
		t.Errorf("with no safe way to the child, the parent is in %s", d.state(0))
	}
	if d.run(305); d.state(0) != "stranded" || d.Expectant(1) {
		t.Errorf("the parent is in %s, and a study would wait: %v", d.state(0), d.Expectant(1))
	}
	if d.run(80); len(d.noted(note.Sheltered)) != 2 {
		t.Errorf("once the fire was out: %v", d.notes)
	}
}

func (s *Sim) fallen(id uint32) bool {
	slot, ok := s.roster.find(id)
	return ok && s.minds.Fallen(slot)
}
