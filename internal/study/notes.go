package study

import (
	"cmp"
	"math"

	"github.com/throng-crowd/throng/internal/note"
	"github.com/throng-crowd/throng/internal/sim"
	"github.com/throng-crowd/throng/internal/study/record"
)

// story is what the notes have said of somebody. The times are in seconds, and NaN until it has happened.
type story struct {
	visited                            int
	refuge, cause                      string
	sheltered, reunited, injured, fell float64
}

var blankStory = story{sheltered: math.NaN(), reunited: math.NaN(), injured: math.NaN(), fell: math.NaN()}

// down reports whether they lie where they fell.
func (s *story) down() bool { return !math.IsNaN(s.fell) && s.refuge == "" }

// takeNotes comes after a tick's entrants are in, and before its leavers are out.
func (r *run) takeNotes(f *sim.Frame) {
	for _, n := range f.Notes {
		w := r.subjectOf(&n)
		row := record.Note{
			Seconds: seconds(r.tick), Kind: n.Kind, Population: n.Who.Population, Ordinal: n.Who.Ordinal, ID: n.ID,
			Name: n.Name, Value: n.Value, Other: n.Other, X: math.NaN(), Y: math.NaN(), Z: math.NaN(),
		}
		if n.ID != 0 {
			row.X, row.Y, row.Z = r.inWorld(n.At)
		}
		tell(r.Notes, row)
		r.summary.Notes[n.Kind]++
		if n.Kind == note.Role {
			r.roles[n.Who] = n.Name // they may be yet to come
		} else if w != nil {
			r.heed(w, &n)
			r.heedTrip(w, &n)
		}
	}
}

// subjectOf completes a note, and returns the body that it is about, if they have one.
func (r *run) subjectOf(n *note.Note) *walker {
	if n.ID != 0 {
		w := r.walker(n.ID)
		if w != nil {
			n.Who = who(&w.person.first)
		}
		return w
	}
	p := r.register()[n.Who]
	if p == nil || p.body == 0 {
		return nil
	}
	w := r.walker(p.body)
	n.ID, n.At = p.body, w.pos
	return w
}

func (r *run) heed(w *walker, n *note.Note) {
	p, now := w.person, seconds(r.tick)
	r.tally(p, -1)
	switch n.Kind {
	case note.Visited:
		p.visited++
	case note.Sheltered:
		once(&p.sheltered, now)
		p.refuge, w.resting = cmp.Or(n.Name, "refuge"), true
		r.stirred = r.tick
	case note.Unsheltered:
		p.sheltered, p.refuge, w.resting = math.NaN(), "", false
	case note.Reunited:
		r.ledger.reunite(n.ID, n.Other)
		if once(&p.reunited, now); r.walker(n.Other) != nil {
			once(&r.walker(n.Other).person.reunited, now)
		}
	case note.Injured:
		if once(&p.injured, now) && math.IsNaN(p.fell) {
			p.cause = n.Name
		}
	case note.Fell:
		if once(&p.fell, now) {
			p.cause = n.Name
		}
	}
	r.tally(p, 1)
}

// once sets a time, unless it is set already.
func once(at *float64, now float64) (first bool) {
	if first = math.IsNaN(*at); first {
		*at = now
	}
	return first
}

// tally adds somebody who has a body to the counts of those in refuges and on the ground, or takes them off.
func (r *run) tally(p *individual, by int) {
	if p.refuge != "" {
		r.sheltered, r.summary.Left = r.sheltered+by, r.summary.Left+by
	} else if p.down() {
		r.fallen += by
	}
}
