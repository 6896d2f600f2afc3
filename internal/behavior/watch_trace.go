package behavior

import (
	"cmp"
	"slices"
)

// Step is a mind's change of state.
type Step struct {
	Tick, ID uint32
	Slot     int32
	From, To string // From is empty for its first
	Why      string // the condition, if it took one
}

// trace is the latest steps of all minds, in one ring, so that its size does not follow the crowd's.
type trace struct {
	ring  []tracedStep
	count uint64   // of all steps so far; the n-th, from one, is at n modulo the ring's length
	last  []uint64 // by slot: the number of its latest
	fresh []Step   // of this tick
}

type tracedStep struct {
	Step
	before uint64 // the number of the slot's step before
}

// Trace has the minds' steps kept from now on. It changes nothing that they do.
func (r *Runner) Trace() {
	if r.trace != nil {
		return
	}
	room := min(len(r.minds), 4096)
	r.trace = &trace{ring: make([]tracedStep, min(max(32*len(r.minds), 1<<10), 1<<16)), fresh: make([]Step, 0, 2*room)}
	for i := range r.workers {
		r.workers[i].steps = make([]Step, 0, room)
	}
}

// noteStep is part of entering a state.
func (t *thought) noteStep(next int32) {
	why := t.why
	if t.why = ""; t.trace == nil || next == t.current && why == "" {
		return
	}
	step := Step{Tick: t.tick, ID: t.id, Slot: t.slot, To: t.States[next], Why: why}
	if t.current != none {
		step.From = t.States[t.current]
	}
	t.steps = append(t.steps, step)
}

// gatherSteps takes the workers' steps, which must be from one pass: in that, a mind has only one worker.
func (r *Runner) gatherSteps() {
	tr := r.trace
	if tr == nil {
		return
	}
	first := len(tr.fresh)
	for i := range r.workers {
		t := &r.workers[i]
		tr.fresh, t.steps = append(tr.fresh, t.steps...), t.steps[:0]
	}
	slices.SortStableFunc(tr.fresh[first:], func(a, b Step) int { return cmp.Compare(a.ID, b.ID) })
}

// Steps keeps and returns the steps since it was last called. Call it once a tick; the list is valid until the next.
func (r *Runner) Steps() []Step {
	tr := r.trace
	if tr == nil {
		return nil
	}
	r.gatherSteps()
	if missing := len(r.minds) - len(tr.last); missing > 0 {
		tr.last = append(tr.last, make([]uint64, missing)...)
	}
	steps := tr.fresh
	for _, step := range steps {
		tr.count++
		tr.ring[tr.count%uint64(len(tr.ring))] = tracedStep{step, tr.last[step.Slot]}
		tr.last[step.Slot] = tr.count
	}
	tr.fresh = steps[:0]
	return steps
}

// LastSteps appends up to so many of a mind's latest steps, oldest first.
func (r *Runner) LastSteps(slot int32, most int, into []Step) []Step {
	tr, first := r.trace, len(into)
	if tr == nil || int(slot) >= len(tr.last) {
		return into
	}
	size := uint64(len(tr.ring))
	for n := tr.last[slot]; n > 0 && n+size > tr.count && len(into) < first+most; n = tr.ring[n%size].before {
		if tr.ring[n%size].ID != r.minds[slot].id {
			break
		}
		into = append(into, tr.ring[n%size].Step)
	}
	slices.Reverse(into[first:])
	return into
}
