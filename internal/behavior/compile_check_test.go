package behavior

import (
	"strings"
	"testing"
)

func TestMistakesAreReportedOnceAndWhereTheyStand(t *testing.T) {
	when := func(condition string) string {
		return `"a": {"do": "idle", "on": [{"when": "` + condition + `", "to": "a"}]}`
	}
	for _, c := range []struct{ states, at, message string }{
		{`"a": {"do": "idle", "then": "wnder"}, "wander": {"do": "idle"}`, `"wnder"`, `unknown state "wnder"; did you mean "wander"?`},
		{`"a": {"do": "wnder"}`, `"wnder"`, `did you mean "wander"?`},
		{`"a": {"do": "idle"}, "lost": {"do": "idle"}`, ``, `nothing leads to the state "lost"`},
		{`"a": {"do": "go_to", "place": "stal"}`, `"stal"`, `unknown place "stal"; did you mean "stall"?`},
		{`"a": {"do": "use", "place": ""}`, `""`, `unknown place ""`},
		{when("at('')"), `''`, `unknown place ""`},
		{`"a": {"do": "go_to"}`, `{"do"`, `needs one of "place" and "at"`},
		{`"a": {"do": "go_to", "at": [0, 50, 0]}`, `[0, 50`, `has no floor near it`},
		{`"a": {"do": "go_to", "at": [45, 0, 0]}`, `[45`, `nobody can reach the point`},
		{`"a": {"do": "patrol", "place": "bench"}`, `"bench"`, `has no route`},
		{`"a": {"do": "play"}`, `{"do"`, `needs the key "clip"`},
		{`"a": {"do": "play", "clip": "wav"}`, `"wav"`, `did you mean "wave"?`},
		{`"a": {"do": "follow", "who": "playr"}`, `"playr"`, `did you mean "player"?`},
		{`"a": {"do": "face", "who": "one", "place": "bench"}`, `{"do"`, `only one of`},
		{`"a": {"do": "wander", "keep": true}`, `true`, `cannot keep a slot`},
		{`"a": {"do": "say", "text": []}`, `[]`, `write a line in quotes`},
		{`"a": {"do": "say"}`, `{"do"`, `needs the key "text"`},
		{`"a": {"do": "idle", "for": [3, 1]}`, `[3`, `wrong way round`},
		{`"a": {"do": "set", "vars": {"m": 1}}`, `1}`, `unknown variable "m"`},
		{`"a": {"do": "set", "vars": {"n": true}}`, `true`, `the variable is a number`},
		{`"a": {"do": "idle", "on": [{"when": "player.entered", "every": 2, "to": "a"}]}`, `2,`, `would miss it`},
		{when("elapsed > 2 && playr.near"), `playr`, `did you mean "player.near"?`},
		{when("elapsed"), `"elapsed`, `compare it with something`},
		{when("elapsed = 2"), `= 2`, `to compare, write ==`},
		{when("result == 'ful'"), `'ful'`, `did you mean "full"?`},
		{when("clock > '25:00'"), `'25`, `25:00`},
		{when("n > 1"), `n > 1`, `did you mean "vars.n"?`},
		{when("signal('alarm')"), `'alarm'`, `nothing sends it`},
		{when("at('bnch')"), `'bnch'`, `did you mean "bench"?`},
		{when("player.near > 1"), `player`, `both sides need the same type`},
	} {
		_, problems := build(t, machineText(c.states, furniture, `"npcs": {"one": {"behavior": "b", "vars": {"n": 0}}}`))
		if len(problems) == 0 || problems.Err() != nil && len(problems) > 1 && !problems[1].Warning {
			t.Errorf("%s gives %d problems:\n%v", c.states, len(problems), problems)
			continue
		}
		p := problems[0]
		if !strings.Contains(p.Message, c.message) || !strings.HasPrefix(string([]rune(p.Source)[p.Column-1:]), c.at) {
			t.Errorf("%s: want %q at %s, got\n%v", c.states, c.message, c.at, p)
		}
	}
}

func TestLeavingWithNoExitWarnsAndFails(t *testing.T) {
	const text = `{"npcs": {"one": {"behavior": "leave"}}}`
	if _, problems := build(t, text); len(problems) != 1 || !problems[0].Warning {
		t.Errorf("got %v", problems)
	}
	s := newStage(t, text)
	slot := s.addAs("one", "leave", s.point(0, 0), none)
	s.step()
	if _, result := s.Doing(slot); result != "missing" {
		t.Errorf("the result is %q", result)
	}
}
