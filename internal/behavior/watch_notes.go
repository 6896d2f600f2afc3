package behavior

import (
	"cmp"
	"slices"

	"github.com/throng-crowd/throng/internal/note"
)

// note records something that happened to the thinker.
func (t *thought) note(n note.Note) {
	n.ID, n.At = t.id, t.at.Pos
	t.noted = append(t.noted, n)
}

// noteOf records something that happened to a body, while nobody thinks.
func (r *Runner) noteOf(slot int32, n note.Note) {
	n.ID, n.At = r.minds[slot].id, r.crowd.At(slot).Pos
	r.notes = append(r.notes, n)
}

// gatherNotes takes over the workers' notes, in an order that does not depend on which worker had which mind.
func (r *Runner) gatherNotes() {
	first := len(r.notes)
	for i := range r.workers {
		t := &r.workers[i]
		r.notes, t.noted = append(r.notes, t.noted...), t.noted[:0]
	}
	slices.SortStableFunc(r.notes[first:], func(a, b note.Note) int { return cmp.Compare(a.ID, b.ID) })
}

// TakeNotes appends the notes since the last call, which must come once a tick.
func (r *Runner) TakeNotes(into []note.Note) []note.Note {
	r.gatherNotes()
	into, r.notes = append(into, r.notes...), r.notes[:0]
	return into
}
