package behavior

import (
	"github.com/throng-crowd/throng/internal/knowledge"
	"github.com/throng-crowd/throng/internal/note"
	"github.com/throng-crowd/throng/internal/place"
)

// sheltered reports whether a body has been taken into a refuge, and is still there. Any thought may ask.
func (r *Runner) sheltered(slot int32) bool { return r.aware != nil && r.aware.of[slot].inside }

func (r *Runner) knowsRefuge(slot, i int32) bool {
	pl := &r.places.Places[i]
	return pl.Kind == place.Refuge && (!pl.Unknown || r.believes(slot, knowledge.Refuge, pl.Name))
}

// hopesFor reports whether a body's person knows of a refuge, and not that it is full.
func (r *Runner) hopesFor(slot, i int32) bool {
	return r.knowsRefuge(slot, i) && !r.believes(slot, knowledge.Full, r.places.Places[i].Name)
}

// partyOf returns a body and all who follow it, until the next call.
func (r *Runner) partyOf(slot int32) []int32 {
	r.aware.party = r.charges(slot, append(r.aware.party[:0], slot))
	return r.aware.party
}

// hasRoom reports whether a refuge would take a body with all who follow it.
func (r *Runner) hasRoom(slot, refuge int32) bool {
	capacity, taken := r.places.Places[refuge].Capacity, r.aware.taken[refuge]
	if capacity == nil || r.aware.of[slot].refuge == refuge+1 {
		return true
	}
	for _, member := range r.partyOf(slot) {
		if r.aware.of[member].refuge != refuge+1 {
			taken++
		}
	}
	return int(taken) <= *capacity
}

// admit takes a body into a refuge, and keeps room for those who follow it; or else it learns that the refuge is full.
func (r *Runner) admit(slot, refuge int32) {
	a, name := r.aware, r.places.Places[refuge].Name
	if a.of[slot].inside && a.of[slot].refuge == refuge+1 {
		return
	}
	if !r.hasRoom(slot, refuge) {
		r.learn(slot, knowledge.Fact{Kind: knowledge.Full, Name: name})
		return
	}
	capacity := r.places.Places[refuge].Capacity
	for _, member := range r.partyOf(slot) {
		if a.of[member].refuge != refuge+1 && (capacity == nil || int(a.taken[refuge]) < *capacity) {
			r.giveUpRoom(member)
			a.of[member].refuge = refuge + 1
			a.taken[refuge]++
		}
	}
	a.of[slot].inside, r.minds[slot].wake = true, 0
	r.noteOf(slot, note.Note{Kind: note.Sheltered, Name: name})
}

func (r *Runner) giveUpRoom(slot int32) {
	w := &r.aware.of[slot]
	if w.inside {
		r.noteOf(slot, note.Note{Kind: note.Unsheltered, Name: r.places.Places[w.refuge-1].Name})
	}
	if w.refuge != 0 {
		r.aware.taken[w.refuge-1]--
	}
	w.refuge, w.inside = 0, false
}

// staysBySheltered reports whether a follower has come to a halt beside a leader who has been taken in, as at the edge of a crowded refuge.
func (r *Runner) staysBySheltered(slot int32) bool {
	const beside = 2.5 // metres
	leader := r.minds[slot].leader
	return r.isThere(leader) && r.sheltered(leader.slot) && !r.crowd.Intent(slot).Go &&
		r.crowd.At(slot).Pos.Dist(r.crowd.At(leader.slot).Pos) < beside
}

// mindRoom takes in a follower who steps into their leader's refuge, and frees the room of whoever has
// walked out, or no longer follows anybody there.
func (r *Runner) mindRoom(slot int32) {
	const doorstep = 3 // metres, so that nobody is jostled out of their room
	w, m, at := &r.aware.of[slot], &r.minds[slot], r.crowd.At(slot)
	if w.inside {
		if pl := &r.places.Places[w.refuge-1]; !pl.Contains(at.Pos) && !r.staysBySheltered(slot) {
			if metres, _ := r.exits.of[w.refuge-1].to.DistanceIn(r.crowd.View(nil), at); metres > doorstep {
				r.giveUpRoom(slot)
				m.wake = 0
			}
		}
		return
	}
	var theirs int32
	if r.isThere(m.leader) {
		theirs = r.aware.of[m.leader.slot].refuge
	}
	_, seeks := r.states[m.current].task.(*sheltering)
	switch {
	case w.refuge != 0 && w.refuge != theirs && !seeks:
		r.giveUpRoom(slot)
	case theirs != 0 && (r.places.Places[theirs-1].Contains(at.Pos) || r.staysBySheltered(slot)):
		r.admit(slot, theirs-1)
	}
}
