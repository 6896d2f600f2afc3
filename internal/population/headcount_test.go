package population

import (
	"strings"
	"testing"
)

func TestTooManyPeopleAreRefusedBeforeAnyIsMade(t *testing.T) {
	const million = `{"max": 1000000}`
	for text, want := range map[string]string{
		`"populations": {"p": {"kind": "placed", "count": 1000000, "group": {"with": [{"npc": "adult", "min": 9}]}}}`:                             "w.json:1:116: people that a world holds at once: 10,0",
		`"npcs": {"a": ` + million + `, "b": ` + million + `, "c": ` + million + `, "d": ` + million + `, "e": ` + million + `, "f": {"max": 1}}`: "5,000,001 is over the limit",
	} {
		if plan, problems := tryPlan(t, text, true); plan.Slots() > 0 || !strings.Contains(problems.Error(), want) {
			t.Errorf("%d slots, and %v; want %s", plan.Slots(), problems, want)
		}
	}
}
