package behavior

import (
	"cmp"
	"slices"

	"github.com/throng-crowd/throng/internal/note"
)

// Health is a world's "health": what damage does to people.
type Health struct {
	InjuredBelow float64 `json:"injured_below" above:"0" max:"1" doc:"The share of their hit points below which a person is injured, and slows down."`
	Slowest      float64 `json:"slowest" above:"0" max:"1" doc:"The share of their speed that is left to the injured just before they fall."`
	Supported    float64 `json:"supported" above:"0" max:"1" doc:"The share of their speed that the injured keep at least, while somebody leads them."`
	Crush        *Crush  `json:"crush" doc:"Has the pressure of a crowd do damage, under the social-force model: {} for the defaults. Default: it does none."`
}

// SetDefaults sets what a world gets when it says nothing.
func (h *Health) SetDefaults() { *h = Health{InjuredBelow: 0.7, Slowest: 0.15, Supported: 0.7} }

// fallenBehavior is where those go who have no hit points left.
const fallenBehavior = "fallen"

// wounds is the damage that bodies have taken. It is empty until the first is hurt.
type wounds struct {
	of    []wound // by slot
	blows []blow  // still to be applied
}

type wound struct {
	damage float32
	helper somebody // who is on their way to it, or leads it
}

type blow struct {
	somebody
	amount float32
	cause  string
}

// damage takes hit points from a body, at the next [Runner.Act]. It must not be called while minds think.
func (r *Runner) damage(slot int32, amount float32, cause string) {
	if amount > 0 && r.minds[slot].id != 0 && !r.Fallen(slot) {
		r.reserveWounds()
		r.wounds.blows = append(r.wounds.blows, blow{somebody{r.minds[slot].id, slot}, amount, cause})
	}
}

func (r *Runner) reserveWounds() {
	if w := &r.wounds; len(w.of) < len(r.minds) {
		w.of, w.blows = append(w.of, make([]wound, len(r.minds)-len(w.of))...), slices.Grow(w.blows, 2*len(r.minds))
	}
}

// health returns the share of its hit points that a body has left.
func (r *Runner) health(slot int32) float32 {
	if int(slot) >= len(r.wounds.of) {
		return 1
	}
	return max(0, 1-r.wounds.of[slot].damage/r.hitPoints(slot))
}

func (r *Runner) hitPoints(slot int32) float32 {
	return float32(r.catalog.Kinds[r.minds[slot].person.Kind].HitPoints)
}

// Fallen reports whether a body has no hit points left.
func (r *Runner) Fallen(slot int32) bool { return r.health(slot) == 0 }

func (r *Runner) isInjured(slot int32) bool {
	return r.health(slot) < float32(r.injuries.InjuredBelow)
}

func (r *Runner) isSupported(slot int32) bool {
	return r.isInjured(slot) && r.isThere(r.minds[slot].leader)
}

// startHealth gives a new body the damage that its NPC starts with.
func (r *Runner) startHealth(slot int32) {
	damage := float32(r.catalog.Kinds[r.minds[slot].person.Kind].Damage)
	if damage == 0 && r.wounds.of == nil {
		return
	}
	r.reserveWounds()
	r.wounds.of[slot] = wound{}
	r.hurt(slot, damage, "start")
}

// applyDamage comes after the thoughts' own effects.
func (r *Runner) applyDamage() {
	r.crush()
	blows := r.wounds.blows
	slices.SortStableFunc(blows, func(a, b blow) int { return cmp.Compare(a.id, b.id) })
	for _, b := range blows {
		if r.isThere(b.somebody) && !r.Fallen(b.slot) {
			r.hurt(b.slot, b.amount, b.cause)
		}
	}
	r.wounds.blows = blows[:0]
}

func (r *Runner) hurt(slot int32, amount float32, cause string) {
	wasInjured := r.isInjured(slot)
	r.wounds.of[slot].damage += amount
	r.limp(slot)
	if !wasInjured && r.isInjured(slot) {
		r.minds[slot].wake = r.tick
		r.noteOf(slot, note.Note{Kind: note.Injured, Name: cause})
	}
	if r.Fallen(slot) {
		r.fall(slot)
		r.noteOf(slot, note.Note{Kind: note.Fell, Name: cause})
	}
}

// limp sets a body's speed by its health, and by whether it has somebody to lean on.
func (r *Runner) limp(slot int32) {
	if r.health(slot) == 1 {
		return
	}
	m, h := &r.minds[slot], &r.injuries
	share := min(1, h.Slowest+(1-h.Slowest)*float64(r.health(slot))/h.InjuredBelow)
	switch {
	case r.Fallen(slot):
		share = 0
	case r.isSupported(slot):
		share = max(share, h.Supported)
	}
	m.speed = m.person.Speed(r.catalog) * float32(share)
}

func (r *Runner) fall(slot int32) {
	r.leaveLeader(slot)
	r.dismiss(slot)
	if r.aware != nil { // whoever falls in a refuge was not saved by it
		r.giveUpRoom(slot)
	}
	t := r.serially(slot)
	t.rouse, t.wake = 0, r.tick
	t.enter(r.named[fallenBehavior])
	t.intent.Pinned = true
}

// carryWounds keeps people as hurt in an edited world as they were.
func (r *Runner) carryWounds() {
	for slot := range int32(len(r.wounds.of)) {
		m := &r.minds[slot]
		if m.id == 0 {
			continue
		}
		switch lies := r.states[m.current].behavior == fallenBehavior; {
		case r.Fallen(slot) && !lies:
			r.fall(slot)
		case lies && r.wounds.of[slot].damage > 0: // more hit points raise nobody
			r.wounds.of[slot].damage = max(r.wounds.of[slot].damage, r.hitPoints(slot))
		}
		r.limp(slot)
	}
}
