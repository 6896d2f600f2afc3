package behavior

import (
	"cmp"
	"slices"
)

// effect is what a thought does to others. It waits until all have thought.
type effect struct {
	id    uint32
	slot  int32
	apply func(*Runner, *effect)

	place, index int32
	signal       *signalling
	text         string
}

// queue has something done after thinking. The function must capture nothing, or it would allocate.
func (t *thought) queue(apply func(*Runner, *effect), e effect) {
	e.id, e.slot, e.apply = t.id, t.slot, apply
	t.queued = append(t.queued, e)
}

// Report is what the rest of the world must learn of a tick's minds.
type Report struct {
	Triggers []Trigger
	Lines    []Line
	Leavers  []Leaver
}

// Leaver is somebody who stands at an exit and wants to go.
type Leaver struct {
	Slot int32
	Exit int32 // into the program's places, or −1 for a companion who goes where their leader went
}

// Line is something that was said.
type Line struct {
	Slot int32
	Text string
}

func (r *Report) reserve(room int) {
	r.Triggers, r.Lines, r.Leavers = slices.Grow(r.Triggers, room), slices.Grow(r.Lines, room), slices.Grow(r.Leavers, room)
}

// Act applies what the thoughts queued, in the order of IDs. The report is valid until the next tick.
func (r *Runner) Act() *Report {
	r.effects = r.effects[:0]
	for i := range r.workers {
		t := &r.workers[i]
		r.effects, t.queued = append(r.effects, t.queued...), t.queued[:0]
	}
	slices.SortStableFunc(r.effects, func(a, b effect) int { return cmp.Compare(a.id, b.id) })
	for i := range r.effects {
		if e := &r.effects[i]; r.minds[e.slot].id == e.id {
			e.apply(r, e)
		}
	}
	r.applyDamage()
	return &r.report
}
