package behavior

import "gonum.org/v1/gonum/spatial/r3"

// Deed is one thing that a game's function did through its [Handle], or its return. The same deeds in
// the same order stand in for the function, so a run can be repeated without the game.
type Deed struct {
	Do     Doing
	At     r3.Vec
	Number float64
	Text   string
}

// Doing is a kind of [Deed]. Recordings hold these numbers.
type Doing uint8

const (
	returned Doing = iota // Number is the outcome; a condition that holds is Done
	drew
	setVar
	walked
	stood
	faced
	said
	woke
)

func (h Handle) did(d Deed) {
	if h.deeds != nil {
		*h.deeds = append(*h.deeds, d)
	}
}

func (h Handle) redo(d Deed) {
	switch d.Do {
	case drew:
		h.Random()
	case setVar:
		h.SetVar(d.Text, d.Number)
	case walked:
		h.WalkTo(d.At, d.Number)
	case stood:
		h.Stand()
	case faced:
		h.Face(d.At)
	case said:
		h.Say(d.Text)
	case woke:
		h.Wake()
	}
}

// Noting returns the same functions, which now append all that they do to deeds.
func (f Functions) Noting(deeds *[]Deed) Functions {
	noting := Functions{map[string]func(Handle) Outcome{}, map[string]func(Handle) bool{}}
	for name, act := range f.Actions {
		noting.Actions[name] = func(h Handle) Outcome {
			h.deeds = deeds
			outcome := act(h)
			h.did(Deed{Do: returned, Number: float64(outcome)})
			return outcome
		}
	}
	for name, test := range f.Conditions {
		noting.Conditions[name] = func(h Handle) bool {
			h.deeds = deeds
			outcome := Failed
			if test(h) {
				outcome = Done
			}
			h.did(Deed{Do: returned, Number: float64(outcome)})
			return outcome == Done
		}
	}
	return noting
}

// Repeating returns functions of those names, which take what they do from the front of deeds. Once
// there is none left, they fail.
func Repeating(actions, conditions []string, deeds *[]Deed) Functions {
	act := func(h Handle) Outcome {
		for len(*deeds) > 0 {
			d := (*deeds)[0]
			if *deeds = (*deeds)[1:]; d.Do == returned {
				return Outcome(d.Number)
			}
			h.redo(d)
		}
		return Failed
	}
	f := Functions{map[string]func(Handle) Outcome{}, map[string]func(Handle) bool{}}
	for _, name := range actions {
		f.Actions[name] = act
	}
	for _, name := range conditions {
		f.Conditions[name] = func(h Handle) bool { return act(h) == Done }
	}
	return f
}
