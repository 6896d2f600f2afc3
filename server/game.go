package server

import (
	"fmt"
	"maps"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/internal/behavior"
	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/world"
)

// Action is one of a game's own. It is called when an NPC enters a state that does it, and then at each
// of its thoughts, twice a second or more, until it returns something other than [Running].
//
// Actions and conditions are called one at a time, in the order of the NPCs' ids, on the goroutine that
// runs the tick, which waits for them. They must not call [Server.Step] or [Server.Close].
type Action func(NPC) Outcome

// Condition is one of a game's own. It is called as an [Action] is, whenever a transition that mentions
// it is tried, and should only read the NPC.
type Condition func(NPC) bool

// Outcome is how an [Action] stands.
type Outcome uint8

// The outcomes. Done leads to the state's "then", and Failed to its "else".
const (
	Running Outcome = iota
	Done
	Failed
)

// String returns "running", "done" or "failed".
func (o Outcome) String() string {
	if names := [...]string{"running", "done", "failed"}; int(o) < len(names) {
		return names[o]
	}
	return fmt.Sprintf("Outcome(%d)", uint8(o))
}

// NPC is the person whom an [Action] or a [Condition] is about. It must not be kept beyond the call.
// Points are in the level's own coordinates.
type NPC struct{ h behavior.Handle }

// ID returns the body's id, as clients know it.
func (n NPC) ID() uint32 { return n.h.ID() }

// Config returns the name of its kind, in the world's "npcs".
func (n NPC) Config() string { return n.h.Config() }

// State returns its state, as "behaviour/state".
func (n NPC) State() string { return n.h.State() }

// Position returns where its feet are.
func (n NPC) Position() r3.Vec { return n.h.Position() }

// Starting reports whether this is an action's first call since it began, or began again after failing.
func (n NPC) Starting() bool { return n.h.Starting }

// Elapsed returns the seconds since it entered its state.
func (n NPC) Elapsed() float64 { return n.h.Elapsed() }

// Number returns a setting from the state's "with". True is one; a setting that is not there is zero.
func (n NPC) Number(name string) float64 { return n.h.With[name].Number }

// Text is [NPC.Number] for a string.
func (n NPC) Text(name string) string { return n.h.With[name].Text }

// Var returns one of its variables that holds a number, or true as one. It is zero if the world has none of that name.
func (n NPC) Var(name string) float64 { return n.h.Var(name) }

// SetVar is the inverse of [NPC.Var], and reports whether the world has the variable and the value is finite.
func (n NPC) SetVar(name string, value float64) bool { return n.h.SetVar(name, value) }

// Random returns the next of this person's own random numbers, from 0 up to 1. They follow from the world's seed.
func (n NPC) Random() float64 { return n.h.Random() }

// Player returns the body's id and the feet of the nearest player who is on the ground.
func (n NPC) Player() (id uint32, feet r3.Vec, ok bool) { return n.h.Player() }

// WalkTo sets out for a point, or goes on towards it, until within so many metres on foot. It fails if no
// floor is within 2 m of the point, there is no way there, or the walker is stuck.
func (n NPC) WalkTo(p r3.Vec, within float64) Outcome { return Outcome(n.h.WalkTo(p, within)) }

// Stand stops it walking.
func (n NPC) Stand() { n.h.Stand() }

// Face turns it towards a point, while it stands.
func (n NPC) Face(p r3.Vec) { n.h.Face(p) }

// Say has it say a line of up to 200 characters.
func (n NPC) Say(text string) { n.h.Say(text) }

// Wake has it think again in the very next tick.
func (n NPC) Wake() { n.h.Wake() }

func (o *Options) functions() behavior.Functions {
	f := behavior.Functions{Actions: map[string]func(behavior.Handle) behavior.Outcome{}, Conditions: map[string]func(behavior.Handle) bool{}}
	for name, act := range o.Actions {
		if act != nil {
			f.Actions[name] = func(h behavior.Handle) behavior.Outcome { return behavior.Outcome(act(NPC{h})) }
		}
	}
	for name, test := range o.Conditions {
		if test != nil {
			f.Conditions[name] = func(h behavior.Handle) bool { return test(NPC{h}) }
		}
	}
	return f
}

// checkFunctions warns of what the world declares and the program lacks. The reverse is no mistake: a game may have many worlds.
func (o *Options) checkFunctions(w *world.World) (warnings diag.List) {
	f, at := o.functions(), w.Scope(&warnings).In("game")
	warn := func(key, field, effect string, declared, given []string) {
		for i, name := range declared {
			if !slices.Contains(given, name) {
				at.In(key).Index(i).Warnf("this program has no function for %q, so it %s; a Go game gives one in server.Options.%s", name, effect, field)
			}
		}
	}
	warn("actions", "Actions", "fails", w.Game.Actions, slices.Collect(maps.Keys(f.Actions)))
	warn("conditions", "Conditions", "is false", w.Game.Conditions, slices.Collect(maps.Keys(f.Conditions)))
	return warnings
}
