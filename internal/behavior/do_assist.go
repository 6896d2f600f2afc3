package behavior

import (
	"math"

	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/note"
)

type assist struct {
	Within float64 `json:"within" above:"0" max:"100" doc:"How far to look for somebody injured, metres. It loses one who gets twice as far."`
}

// casualtySight is how far off somebody injured is noticed, in metres.
const casualtySight = 10

// SetDefaults sets what the action gets when it says nothing.
func (a *assist) SetDefaults() { a.Within = casualtySight }

func (a *assist) compile(*compiler, diag.Scope, *state) task { return a }

// start claims somebody before it sets out, so that a crowd does not turn round for one.
func (a *assist) start(t *thought) result {
	if t.memory.other = t.nearestCasualty(float32(a.Within)); !t.memory.other.exists() {
		return missing
	}
	t.queue((*Runner).offerHelp, effect{index: t.memory.other.slot})
	t.wakeAt(t.tick + 1)
	return running
}

func (a *assist) update(t *thought) result {
	other := t.memory.other
	switch {
	case !t.isThere(other) || t.wounds.of[other.slot].helper.id != t.id:
		return missing
	case t.minds[other.slot].leader.id == t.id:
		return done
	case !t.needsHelp(other.slot) || t.distanceTo(other) > 2*a.Within:
		return missing
	}
	return t.approach(other, (*Runner).support)
}

// needsHelp reports whether a body is injured, and on its own. Dependents go only with their own group.
func (r *Runner) needsHelp(slot int32) bool {
	return r.isInjured(slot) && !r.Fallen(slot) && !r.isSupported(slot) && !r.isDependent(slot) && !r.sheltered(slot)
}

// nearestCasualty returns somebody in sight who needs help, and to whom nobody else is on their way.
func (t *thought) nearestCasualty(within float32) (nearest somebody) {
	if t.wounds.of == nil {
		return nearest
	}
	least := float32(math.MaxFloat32)
	for _, slot := range t.around(within) {
		if slot == t.slot || !t.needsHelp(slot) || t.leadsInTheEnd(slot, t.slot) {
			continue
		}
		if helper := t.wounds.of[slot].helper; helper.exists() && helper.id != t.id {
			continue
		}
		at, id := t.crowd.At(slot), t.minds[slot].id
		if d := at.Pos.Dist(t.at.Pos); (d < least || d == least && id < nearest.id) && t.mesh.Sees(t.at, at) {
			nearest, least = somebody{id, slot}, d
		}
	}
	return nearest
}

func (r *Runner) offerHelp(e *effect) {
	if w := &r.wounds.of[e.index]; !w.helper.exists() {
		w.helper = somebody{e.id, e.slot}
	}
}

func (r *Runner) support(e *effect) {
	if r.needsHelp(e.index) && !r.leadsInTheEnd(e.index, e.slot) {
		r.takeAlong(e.index, e.slot)
		r.noteOf(e.slot, note.Note{Kind: "assisted", Other: r.minds[e.index].id})
	}
}

// reviewHelpers frees the injured whose helper has turned to something else.
func (r *Runner) reviewHelpers() {
	for slot := range r.wounds.of {
		w, m := &r.wounds.of[slot], &r.minds[slot]
		if !w.helper.exists() || m.id == 0 {
			continue
		}
		if !r.isThere(w.helper) {
			w.helper = somebody{}
		} else if h := &r.minds[w.helper.slot]; m.leader != w.helper && (h.memory.other.id != m.id || h.result != running) {
			w.helper = somebody{}
		}
	}
}
