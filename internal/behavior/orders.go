package behavior

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/person"
)

// ordered is the behaviour of whoever does as a host says. Nothing leads into its states, or out of them.
const ordered = "@host"

// Order is something that a host has an NPC do, in place of its behaviour.
type Order struct {
	Do      string // "go_to", "follow", "face", "stand", "play" or "say"
	Clip    string // to play
	Text    string // to say
	Goal    navmesh.Point
	Towards geom.Vec3 // to face, if there is no Other

	Other     uint32 // the ID of somebody to follow or face
	OtherSlot int32  // −1 for a player

	Distance, Speed float32 // zero is the usual
	Seconds         float64 // likewise
}

// Command starts an order, or says what is wrong with it. Call it between [Runner.Sense] and [Runner.Think].
func (r *Runner) Command(slot int32, o Order) error {
	name := o.Do
	if o.Do == "play" {
		name += ":" + o.Clip
	}
	next, known := r.named[ordered+"/"+name]
	switch length := utf8.RuneCountInString(o.Text); {
	case !known:
		return errors.New(diag.Unknown("clip", o.Clip, r.Clips[moveClip+1:]))
	case o.Do == "say" && (strings.TrimSpace(o.Text) == "" || length > longestLine):
		return fmt.Errorf(`give "text", of 1 to %d characters`, longestLine)
	case o.Do == "say":
		r.report.Lines = append(r.report.Lines, Line{Slot: slot, Text: o.Text})
		o.Seconds = orElse(o.Seconds, readingTime(o.Text))
	case o.Do == "play":
		o.Seconds = orElse(o.Seconds, playTime)
	}
	t := r.overrule(slot, next)
	t.intent.Goal, t.intent.Within = o.Goal, o.Distance
	t.memory.anchor, t.memory.other = o.Towards, somebody{o.Other, o.OtherSlot}
	if o.Seconds > 0 {
		t.until = r.tick + max(1, ticks(o.Seconds))
	}
	if r.orders == nil {
		r.orders = map[int32]order{}
	}
	r.orders[slot] = order{o.Speed, &following{follow: new(follow), gap: orElse(o.Distance, 1.5)}}
	return nil
}

func orElse[T float32 | float64](given, usual T) T {
	if given > 0 {
		return given
	}
	return usual
}

// overrule puts a mind in a state at once, whatever it was waiting for.
func (r *Runner) overrule(slot, state int32) *thought {
	t := r.serially(slot)
	t.why = "host"
	t.enter(state)
	t.rouse, t.wake = 0, r.tick
	return t
}

// Ordered returns how a mind's order has ended: as its action's result, "interrupted" if something
// else has taken the mind over, or empty if it has not.
func (r *Runner) Ordered(slot int32) (result string) {
	if r.states[r.minds[slot].current].behavior != ordered {
		return "interrupted"
	}
	_, result = r.Doing(slot)
	return result
}

// Behave starts a mind on a behaviour, or on one state of it.
func (r *Runner) Behave(slot int32, name string) error {
	next, known := r.named[name]
	if !known || r.states[next].behavior == ordered {
		var names []string
		for i := range r.states {
			if behavior := r.states[i].behavior; behavior != ordered {
				names = append(names, behavior, r.States[i])
			}
		}
		return errors.New(diag.Unknown("behaviour or state", name, slices.Compact(slices.Sorted(slices.Values(names)))))
	}
	r.overrule(slot, next)
	return nil
}

// Resume starts a mind again on the behaviour with which it entered.
func (r *Runner) Resume(slot int32) { r.overrule(slot, r.named[r.minds[slot].first.Value()]) }

// Departing reports whether a mind has come to an exit, and asks to go.
func (r *Runner) Departing(slot int32) bool { return r.minds[slot].leaving }

// Variable returns the number of the variable that has a name.
func (p *Program) Variable(name string) (int, error) {
	i, known := p.variables.index(name)
	if !known {
		return 0, errors.New(diag.Unknown("variable", name, p.variables.names))
	}
	return i, nil
}

// Set gives a variable a number, or a text if it holds texts, and has the mind think it over.
func (r *Runner) Set(slot int32, i int, number float64, text string) error {
	switch holds := r.variables.types[i]; {
	case holds == person.Text && number == 0:
		number = person.Symbol(text)
	case holds == person.Text, text != "", holds == person.Bool && number != 0 && number != 1:
		return fmt.Errorf(`the variable %q holds %s; give a text as "text", a number as "value", and true as the value 1`, r.variables.names[i], holds)
	}
	r.minds[slot].person.Vars[i], r.minds[slot].wake = number, r.tick
	return nil
}
