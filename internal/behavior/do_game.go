package behavior

import (
	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/person"
)

type gameAction struct {
	Name string                  `json:"name" required:"true" doc:"One of the actions that the world's \"game\" declares."`
	With map[string]person.Value `json:"with" doc:"Settings for the game's function to read: numbers, true or false, or strings."`
}

func (a *gameAction) compile(c *compiler, at diag.Scope, _ *state) task {
	if err := c.callsGame("action", a.Name, c.Game.Actions); err != nil {
		at.In("name").Errorf("%v", err)
	}
	return a
}

func (a *gameAction) start(t *thought) result {
	return a.call(Handle{t: t, With: a.With, Starting: true})
}

func (a *gameAction) update(t *thought) result { return a.call(Handle{t: t, With: a.With}) }

func (a *gameAction) call(h Handle) result {
	act := h.t.functions.Actions[a.Name]
	if act == nil {
		return missing
	}
	switch act(h) {
	case Running:
		return running
	case Done:
		return done
	}
	return failed
}
