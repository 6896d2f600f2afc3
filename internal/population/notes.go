package population

import "github.com/throng-crowd/throng/internal/note"

// note records something that happened to one of the population's people, who need have no body.
func (p *population) note(ordinal uint64, n note.Note) {
	n.Who = note.Who{Population: p.name, Ordinal: ordinal}
	p.manager.notes = append(p.manager.notes, n)
}

// TakeNotes appends the notes since the last call, which must come once a tick.
func (m *Manager) TakeNotes(into []note.Note) []note.Note {
	into, m.notes = append(into, m.notes...), m.notes[:0]
	return into
}
