package behavior

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/throng-crowd/throng/internal/diag"
)

// Game is a world's "game": what it expects of a Go program that embeds the server.
type Game struct {
	Actions    []string `json:"actions" doc:"The game's own actions, which a state does as {\"do\": \"game\", \"name\": NAME}. Run without the game, one fails as missing."`
	Conditions []string `json:"conditions" doc:"The game's own conditions, which a transition reads as game('NAME'). Run without the game, one is false."`
}

// Functions are a game's actions and conditions, by name.
type Functions struct {
	Actions    map[string]func(Handle) Outcome
	Conditions map[string]func(Handle) bool
}

// SetFunctions says what the names in a world's [Game] stand for. They are called one at a time,
// in the order of IDs, on the goroutine that calls [Runner.Think].
func (r *Runner) SetFunctions(f Functions) { r.functions = f }

func (c *compiler) gameTerm(name string) (term, error) {
	return boolean(func(t *thought) bool {
		test := t.functions.Conditions[name]
		return test != nil && test(Handle{t: t})
	}), c.callsGame("condition", name, c.Game.Conditions)
}

// callsGame notes that the behaviour being compiled uses one of the game's functions.
func (c *compiler) callsGame(what, name string, declared []string) error {
	switch c.usesGame = true; {
	case c.places == nil || slices.Contains(declared, name):
		return nil
	case len(declared) == 0:
		return fmt.Errorf(`the world declares no %[1]s of the game's; add "game": {"%[1]ss": [%[2]q]}`, what, name)
	}
	return errors.New(`in the world's "game": ` + diag.Unknown(what, name, declared))
}

// markSerial has a behaviour that was just compiled think apart from the rest, if it calls the game.
func (c *compiler) markSerial(behavior string) {
	for i := range c.states {
		if c.usesGame && c.states[i].behavior == behavior {
			c.states[i].serial = true
		}
	}
	c.usesGame = false
}

// postponed reports whether the thought must wait until nobody else thinks, and if so lists it for then.
func (t *thought) postponed() bool {
	if !t.state().serial || t.inTurn {
		return false
	}
	t.waiting = append(t.waiting, t.slot)
	return true
}

// thinkInTurn has the postponed thoughts, in the order of IDs.
func (r *Runner) thinkInTurn() {
	r.gatherSteps()
	t := &r.workers[0]
	for i := 1; i < len(r.workers); i++ {
		t.waiting, r.workers[i].waiting = append(t.waiting, r.workers[i].waiting...), r.workers[i].waiting[:0]
	}
	slices.SortFunc(t.waiting, func(a, b int32) int { return cmp.Compare(r.minds[a].id, r.minds[b].id) })
	t.inTurn = true
	for _, slot := range t.waiting {
		r.serially(slot).run()
	}
	t.inTurn, t.waiting = false, t.waiting[:0]
}
