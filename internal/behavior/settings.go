package behavior

import (
	_ "embed"

	"github.com/throng-crowd/throng/internal/behavior/steering"
	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/person"
)

// Builtin is the JSON of the behaviours that every world has: an object keyed by name.
//
//go:embed builtin.json
var Builtin []byte

// Library is the JSON of the behaviours that join a world once it names them: an object keyed by name.
//
//go:embed library.json
var Library []byte

// Settings is one entry of a world's "behaviors": a state machine.
type Settings struct {
	Extends string                  `json:"extends" doc:"Another behaviour, whose states this one starts from."`
	Start   string                  `json:"start" doc:"The first state. It may be left out if there is only one."`
	States  map[string]State        `json:"states" required:"true" doc:"The states, by name."`
	Any     []AnyTransition         `json:"any" doc:"Transitions from any of the states. They are tried before a state's own."`
	Shared  bool                    `json:"shared" doc:"The companions of somebody who starts in it start in it too, in place of accompany."`
	Vars    map[string]person.Value `json:"vars" doc:"Variables and their first values, which an NPC's own replace."`
	Sample  map[string]string       `json:"sample" doc:"Expressions that a study reads of everybody in this behaviour, once a second. Each person's mean is the column mean_NAME of people.csv."`

	Steer *steering.Settings `json:"steer" doc:"Steering terms for all of its states that walk."`
	Stay  *steering.Stay     `json:"stay" doc:"Gives its people an urge to leave, which conditions know as urge."`
}

// State is one thing to do, and the ways out of it.
type State struct {
	Do     string `json:"do" doc:"The action."`
	Action Action `union:"do"`

	Steer *steering.Settings `json:"steer" doc:"Steering terms. Each replaces the behaviour's of that name, and a weight of 0 turns it off. In a state that stands they make people drift."`

	For   *Span        `json:"for" doc:"The action is done after this long: seconds, or [least, most]. At a slot it counts from arriving."`
	Clip  string       `json:"clip" doc:"The clip to show, in place of idling, walking or running. At a slot it shows from arriving."`
	Pace  *float64     `json:"pace" above:"0" max:"10" doc:"The walking speed, as a multiple of the person's own. Default: 1, and 2 for flee."`
	Mood  string       `json:"mood" doc:"A label for the mental state, which clients show: normal, anxious, endangered, fallen, or your own."`
	Rush  bool         `json:"rush" doc:"Do not slow down for those who follow."`
	Brave bool         `json:"brave" doc:"Its routes lead through the dangers that the person knows of."`
	Keep  bool         `json:"keep" doc:"Keep the slot that the last state was using, and stay in it. Only for actions that do not walk."`
	On    []Transition `json:"on" doc:"Transitions; the first that applies is taken."`
	Then  string       `json:"then" doc:"Where to go when the action is done, if no transition applies."`
	Else  string       `json:"else" doc:"Where to go when the action fails, if no transition applies. With none, it is tried again a little later."`
}

// Kinds lists the actions.
func (State) Kinds() []config.Kind { return actions }

// Transition is a way out of a state.
type Transition struct {
	When   string           `json:"when" doc:"The condition, such as elapsed > 2 && !player.near."`
	To     string           `json:"to" required:"true" doc:"A state of this behaviour, another behaviour, or behaviour/state."`
	Chance float64          `json:"chance" min:"0" max:"1" doc:"The probability of taking it, drawn once each time that the condition becomes true."`
	Every  *config.Duration `json:"every" min:"0.1" max:"86400" doc:"Try it only at this interval, and draw its chance each time."`
}

// SetDefaults sets what a transition gets when it says nothing.
func (t *Transition) SetDefaults() { *t = Transition{When: "true", Chance: 1} }

// AnyTransition is a way out of every state of a behaviour but the one that it leads to.
type AnyTransition struct {
	Transition
	Except []string `json:"except" doc:"Further states in which it does not apply."`
}
