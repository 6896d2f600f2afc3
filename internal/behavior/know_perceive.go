package behavior

import (
	"slices"

	"github.com/throng-crowd/throng/internal/crowd"
	"github.com/throng-crowd/throng/internal/knowledge"
)

// lookEvery is the ticks between two looks of one body.
const lookEvery = TicksPerSecond / 2

// Perceive spreads the hazards, and lets those whose turn it is look about and be harmed.
// It comes before [Runner.Think], and works whatever somebody is doing, or if they have yet to start.
func (r *Runner) Perceive() {
	if r.aware == nil {
		return
	}
	r.spreadHazards()
	for slot := int32(r.tick % lookEvery); int(slot) < len(r.minds); slot += lookEvery {
		if r.minds[slot].id != 0 {
			r.lookAbout(slot)
			r.harm(slot)
		}
	}
}

func (r *Runner) lookAbout(slot int32) {
	r.noticeClosures(slot)
	r.noticeHazards(slot)
	r.noticeRefuges(slot)
	if m := &r.minds[slot]; r.isThere(m.leader) && m.person.Knows != r.minds[m.leader.slot].person.Knows &&
		r.crowd.At(slot).Pos.Dist(r.crowd.At(m.leader.slot).Pos) <= float32(r.knowable.Sight) {
		r.share(m.leader.slot, slot)
	}
	r.feel(slot)
	r.mindRoom(slot)
}

func (r *Runner) sees(slot int32, l *knowledge.Landmark) bool {
	return l.Seen(r.mesh, r.crowd.At(slot), float32(r.knowable.Sight), r.tick/lookEvery)
}

func (r *Runner) noticeClosures(slot int32) {
	sight := float32(r.knowable.Sight)
	for _, i := range r.standing.Hidden {
		name := r.places.Places[i].Name
		a := r.areas[name]
		if a.landmark.Near(r.crowd.At(slot).Pos, sight) && !r.believes(slot, knowledge.Closed, name) &&
			(r.crowd.ZoneAhead(slot, sight, a.zone) || r.sees(slot, &a.landmark)) {
			r.learn(slot, knowledge.Fact{Kind: knowledge.Closed, Name: name})
		}
	}
}

// noticeHazards needs no sight of one whose margin the body is in.
func (r *Runner) noticeHazards(slot int32) {
	for i := range r.standing.Hazards {
		o := &r.standing.Hazards[i]
		now := o.fact()
		if old, knew := r.aware.library.Find(r.minds[slot].person.Knows, now.Kind, now.Name); knew && old.Stage >= now.Stage {
			continue
		}
		if o.Known || o.Metres(r.crowd.At(slot)) <= o.Front+float32(o.Margin) || r.sees(slot, &o.landmark) {
			r.learn(slot, now)
			r.learn(slot, knowledge.Fact{Kind: knowledge.Alarmed})
		}
	}
}

// fact is all that there is to know of an outbreak.
func (o *Outbreak) fact() knowledge.Fact {
	return knowledge.Fact{Kind: knowledge.Hazard, Name: o.Name, Stage: o.Stage(o.Front)}
}

func (r *Runner) noticeRefuges(slot int32) {
	for _, i := range r.refuges {
		pl := &r.places.Places[i]
		strange := pl.Unknown && !r.believes(slot, knowledge.Refuge, pl.Name)
		full := !r.hasRoom(slot, i)
		if !strange && full == r.believes(slot, knowledge.Full, pl.Name) || !pl.Contains(r.crowd.At(slot).Pos) && !r.sees(slot, &r.areas[pl.Name].landmark) {
			continue
		}
		if strange {
			r.learn(slot, knowledge.Fact{Kind: knowledge.Refuge, Name: pl.Name})
		}
		if full {
			r.learn(slot, knowledge.Fact{Kind: knowledge.Full, Name: pl.Name})
		} else {
			r.unlearn(slot, knowledge.Full, pl.Name)
		}
	}
}

// share tells one person what another has found out about the level. Guidance is not passed on.
func (r *Runner) share(from, to int32) {
	for _, f := range r.facts(from) {
		switch f.Kind {
		case knowledge.Closed, knowledge.Dangerous, knowledge.Hazard, knowledge.Refuge, knowledge.Alarmed:
			r.learn(to, f)
		case knowledge.Full: // for a party, perhaps, and not for the listener
			if !r.hasRoom(to, r.areas[f.Name].place) {
				r.learn(to, f)
			}
		}
	}
}

// feel works out whether a body is in danger, and what it must keep out of from where it now stands.
func (r *Runner) feel(slot int32) {
	w, m, at := &r.aware.of[slot], &r.minds[slot], r.crowd.At(slot)
	wary := slices.ContainsFunc(r.facts(slot), func(f knowledge.Fact) bool { return f.Kind == knowledge.Hazard || f.Kind == knowledge.Dangerous })
	if !wary && !w.endangered && !w.desperate {
		return
	}
	was := *w
	w.endangered = r.fears(slot, at, w.endangered)
	cornered := r.clearance(slot, at, false) <= 0 && (m.result == unreachable || r.crowd.Status(slot) == crowd.Unreachable)
	w.desperate = w.endangered && (w.desperate || cornered) || r.isThere(m.leader) && r.dares(m.leader.slot)
	if r.redraw(slot); *w != was {
		r.thinkAgain(slot)
	}
}

func (r *Runner) dares(slot int32) bool {
	return r.aware.of[slot].desperate || r.states[r.minds[slot].current].source.Brave
}

func (r *Runner) harm(slot int32) {
	for i := range r.standing.Hazards {
		if o := &r.standing.Hazards[i]; o.Damage > 0 && o.Metres(r.crowd.At(slot)) <= o.Front {
			r.damage(slot, float32(o.Damage*seconds(lookEvery)), o.Name)
		}
	}
}

// menaced reports whether a hazard is still spreading, or is harming somebody who has not fallen.
func (r *Runner) menaced() bool {
	for i := range r.standing.Hazards {
		o := &r.standing.Hazards[i]
		if o.Growing(o.Front) {
			return true
		}
		for slot := range int32(len(r.minds)) {
			if r.minds[slot].id != 0 && o.Damage > 0 && !r.Fallen(slot) && o.Metres(r.crowd.At(slot)) <= o.Front {
				return true
			}
		}
	}
	return false
}
