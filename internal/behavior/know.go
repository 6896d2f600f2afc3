package behavior

import (
	"slices"

	"github.com/throng-crowd/throng/internal/crowd"
	"github.com/throng-crowd/throng/internal/knowledge"
	"github.com/throng-crowd/throng/internal/note"
)

// knowing is the part of a runner that is about what stands in the world, and who knows of it.
type knowing struct {
	standing Standing
	aware    *awareness // nil until the world has something to learn
	reloaded bool       // with places closed, and it has yet to be told what stands now
	raised   uint64     // the signals that minds have sent, as in senses.heard
}

// awareness is what a runner keeps once people may know different things. It changes only while nobody thinks.
type awareness struct {
	library *knowledge.Library
	of      []wits  // by slot
	taken   []int32 // by place: for how many a refuge keeps room

	charts map[string]*chart
	zones  []int
	key    []byte
	party  []int32
}

// wits is one body's part of an awareness.
type wits struct {
	chart      *chart
	refuge     int32 // the place that keeps room for it, from one up
	waypoint   int32 // the point of its advised route that it heads for, from one up; its own thoughts write this
	inside     bool  // it has been taken in there
	endangered bool
	desperate  bool // a hazard has reached it and there is no way round, so it will go through
	venturing  bool // it walks up to somebody who stands just clear of a hazard; its own thoughts write this
	hemmed     bool // every way to safety leads through a place that it was told is dangerous
}

// chart is how the level looks to all who keep out of the same zones.
type chart struct {
	wary   *crowd.View // with all their dangers; nil is the level as it is
	hemmed *crowd.View // with their hazards, but not the places that they were told of
	bold   *crowd.View // with only their closures
}

// awaken makes the awareness, if there is none.
func (r *Runner) awaken() *awareness {
	if r.aware == nil {
		r.aware = &awareness{library: knowledge.NewLibrary(), charts: map[string]*chart{}, party: make([]int32, 0, 256), taken: make([]int32, len(r.places.Places))}
		r.growAwareness()
	}
	return r.aware
}

func (r *Runner) growAwareness() {
	if r.ponders || len(r.refuges)+len(r.knowable.Hazards) > 0 {
		r.awaken()
	}
	if a := r.aware; a != nil {
		a.of = append(a.of, make([]wits, len(r.minds)-len(a.of))...)
	}
}

// facts returns what a body's person knows, beyond what everybody does.
func (r *Runner) facts(slot int32) []knowledge.Fact {
	if r.aware == nil {
		return nil
	}
	return r.aware.library.Facts(r.minds[slot].person.Knows)
}

func (r *Runner) believes(slot int32, kind knowledge.Kind, name string) bool {
	return r.aware != nil && r.aware.library.Has(r.minds[slot].person.Knows, kind, name)
}

func (r *Runner) knowsClosed(slot, place int32) bool {
	return slices.Contains(r.standing.Closed, place) &&
		(!slices.Contains(r.standing.Hidden, place) || r.believes(slot, knowledge.Closed, r.places.Places[place].Name))
}

// learn gives a person a fact, if it holds. Of a hazard they learn at most how far it has come.
func (r *Runner) learn(slot int32, f knowledge.Fact) {
	p, library := r.minds[slot].person, r.aware.library
	old, knew := library.Find(p.Knows, f.Kind, f.Name)
	if knew && old.Stage >= f.Stage || !r.stillHolds(f) {
		return
	}
	if p.Knows = library.With(p.Knows, f); !knew && r.liesInTheWay(slot, f) {
		r.noteOf(slot, note.Note{Kind: note.Rerouted, Name: f.Name})
	}
	if f.Kind == knowledge.Route {
		r.aware.of[slot].waypoint = 0
	}
	r.redraw(slot)
	r.thinkAgain(slot)
}

func (r *Runner) unlearn(slot int32, kind knowledge.Kind, name string) {
	if p := r.minds[slot].person; r.believes(slot, kind, name) {
		p.Knows = r.aware.library.Without(p.Knows, kind, name)
		r.redraw(slot)
		r.thinkAgain(slot)
	}
}

// thinkAgain has a mind think at once, choose its exit or refuge anew, and try again what has failed.
func (r *Runner) thinkAgain(slot int32) {
	m := &r.minds[slot]
	if m.wake, m.memory.news = 0, true; m.result == unreachable || r.aware != nil && m.result.failed() {
		m.retry = 0
	}
}

// recall gives a new body what its person knows, and a first look round.
func (r *Runner) recall(slot int32) {
	if r.aware != nil {
		r.redraw(slot)
		r.lookAbout(slot)
	}
}

// forsake lets go of a body that is about to be removed. One that goes indoors at its refuge keeps its room.
func (r *Runner) forsake(slot int32) {
	if r.aware == nil {
		return
	}
	if w, m := &r.aware.of[slot], &r.minds[slot]; !w.inside || !m.leaving {
		r.giveUpRoom(slot)
	}
	r.aware.of[slot] = wits{}
}

// moveAwareness renumbers the places. The sim goes on to say what stands.
func (m *migration) moveAwareness() {
	m.reloaded, m.standing, m.raised = len(m.standing.Closed) > 0, Standing{}, 0
	a := m.aware
	if a == nil {
		return
	}
	taken := make([]int32, len(m.places.Places))
	for was, n := range a.taken[:min(len(a.taken), len(m.placeOf))] {
		if now := m.placeOf[was]; slices.Contains(m.refuges, now) {
			taken[now] = n
		}
	}
	for slot := range a.of {
		w := &a.of[slot]
		if w.chart = nil; w.refuge != 0 {
			if w.refuge = m.placeOf[w.refuge-1] + 1; !slices.Contains(m.refuges, w.refuge-1) {
				w.refuge, w.inside = 0, false
			}
		}
	}
	a.taken = taken
}
