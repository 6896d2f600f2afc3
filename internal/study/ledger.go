package study

import (
	"cmp"
	"math"
	"slices"

	"github.com/throng-crowd/throng/internal/study/record"
)

// ledger accounts for everybody as they get their rows. Of each it keeps only the time at which they left.
type ledger struct {
	all     account
	kinds   map[string]*account
	refuges map[string]int
	causes  map[string]int
	pairs   map[[2]uint32]bool // of bodies that were reunited
	late    bool               // somebody came after the start
}

type account struct {
	record.Fates
	times []float64
}

func newLedger() ledger {
	return ledger{kinds: map[string]*account{}, refuges: map[string]int{}, causes: map[string]int{}, pairs: map[[2]uint32]bool{}}
}

func (l *ledger) reunite(a, b uint32) { l.pairs[[2]uint32{min(a, b), max(a, b)}] = true }

func (l *ledger) add(p *record.Person) {
	if l.kinds[p.Kind()] == nil {
		l.kinds[p.Kind()] = new(account)
	}
	l.all.add(p)
	l.kinds[p.Kind()].add(p)
	if l.late = l.late || p.Entered > 0; p.Outcome == record.Sheltered {
		l.refuges[p.Refuge]++
	}
	if !math.IsNaN(p.Fell) {
		l.causes[cmp.Or(p.Cause, "unknown")]++
	}
}

func (a *account) add(p *record.Person) {
	switch a.People++; p.Outcome {
	case record.Sheltered:
		a.Sheltered++
	case record.Left:
		a.Left++
	case record.Fallen:
		a.Fallen++
	default:
		a.Out++
	}
	if !math.IsNaN(p.Fell) {
		a.Casualties++
	} else if !math.IsNaN(p.Injured) {
		a.Injured++
	}
	if !math.IsNaN(p.Reunited) {
		a.Reunited++
	}
	if p.Gone() {
		a.times = append(a.times, p.Left)
	}
}

func (a *account) fates() record.Fates {
	slices.Sort(a.times)
	a.Safe50, a.Safe80, a.Safe100 = a.by(50), a.by(80), a.by(100)
	return a.Fates
}

// by returns the time by which so many per cent of the people had left, if they did.
func (a *account) by(percent int) *float64 {
	n := (percent*a.People + 99) / 100
	if n == 0 || n > len(a.times) {
		return nil
	}
	return new(a.times[n-1])
}

// close completes a summary. A crowd that is all there at the start and has exits is evacuated too, though nothing befalls it.
func (l *ledger) close(s *record.Summary) {
	e := &record.Evacuation{Fates: l.all.fates(), Kinds: map[string]record.Fates{}, Refuges: l.refuges, Causes: l.causes, Reunions: len(l.pairs)}
	for kind, a := range l.kinds {
		e.Kinds[kind] = a.fates()
	}
	s.Out50, s.Out80, s.Out100 = e.Safe50, e.Safe80, e.Safe100
	if e.Eventful() || len(s.Hazards) > 0 || !l.late && !s.Replenished && len(s.Exits) > 0 {
		s.Evacuation = e
	}
}
