package behavior

import (
	"github.com/throng-crowd/throng/internal/crowd"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/person"
)

// Site is a place at which trips begin and end.
type Site struct {
	Place  int32 // into the program's places
	At     navmesh.Point
	Others []*Site // those that will do if there is no way to it, such as a building's other doors
}

// Errand is the trip that a population gives a body, for the action "travel". The population keeps one for
// each person, and may change it between ticks.
type Errand struct {
	From, To *Site
	Trail    *crowd.Trail // between them, or nil
	Home     bool         // they leave the level by it

	Reached *Site // where the body has asked to go in: To, one of its others, or From. Nil until then

	instead *Site // where they are going, having found no way to To

	// Who they were when they last had a body. It means nothing to another program.
	kept    person.Person
	program *Program
}

// Send starts another trip.
func (e *Errand) Send(from, to *Site, trail *crowd.Trail, home bool) {
	e.From, e.To, e.Trail, e.Home, e.Reached, e.instead = from, to, trail, home, nil, nil
}

// Reserve gives it the memory in which its person's variables are kept between bodies.
func (e *Errand) Reserve(vars []float64) { e.kept.Vars = vars[:0] }

func (e *Errand) goal() *Site {
	if e.instead != nil {
		return e.instead
	}
	return e.To
}

func (r *Runner) errandOf(slot int32) *Errand {
	if int(slot) < len(r.errands) {
		return r.errands[slot]
	}
	return nil
}

// takeErrand makes a new body the person who was last on its errand, if it has one.
func (r *Runner) takeErrand(slot int32, b *Birth) {
	e := b.Errand
	if e == nil {
		return
	}
	if int(slot) >= len(r.errands) {
		r.errands = append(r.errands, make([]*Errand, len(r.minds)-len(r.errands))...)
	}
	if r.errands[slot] = e; e.program == r.Program {
		copyPerson(b.Person, &e.kept)
	}
}

func (r *Runner) endErrand(slot int32) {
	if e := r.errandOf(slot); e != nil {
		copyPerson(&e.kept, r.minds[slot].person)
		e.program, r.errands[slot] = r.Program, nil
	}
}

func copyPerson(to, from *person.Person) {
	vars := append(to.Vars[:0], from.Vars...)
	*to = *from
	to.Vars = vars
}

// moveErrands has everybody look at their errand again after a reload, which has given it other sites and trails.
func (r *Runner) moveErrands() {
	for slot, e := range r.errands {
		if e != nil {
			r.crowd.Intent(int32(slot)).Along, r.minds[slot].wake = nil, 0
		}
	}
}
