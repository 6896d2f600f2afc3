package population

import (
	"github.com/throng-crowd/throng/internal/person"
	"github.com/throng-crowd/throng/internal/rng"
)

// population is what every kind has.
type population struct {
	source
	name     string
	behavior string
	group    *person.Group // in place of its NPCs' own
	key      rng.Stream    // named by the seed and the name
	entered  uint64        // the next person's ordinal
	plan     *Plan
	manager  *Manager // nil until the plan runs
}

// enter gives a body to someone new, whose slot is checked out. It fills in who they are.
func (p *population) enter(a Arrival) {
	a.Population, a.Ordinal, a.Identity = p.name, p.entered, p.key.Sub(p.entered)
	p.entered++
	switch {
	case a.Leader >= 0:
		p.accompany(&a)
	case p.behavior != "":
		a.Behavior = p.behavior
	default:
		a.Behavior = p.plan.catalog.Kinds[a.Kind].Behavior
	}
	p.manager.owners[a.Slot], p.manager.kinds[a.Slot] = p, int32(a.Kind)
	p.manager.host.Enter(a)
}

// exit takes a body away. The caller checks the slot in.
func (p *population) exit(slot int32) {
	p.manager.host.Exit(slot)
	p.manager.owners[slot] = nil
}

// stream returns what one of the population's people draws for a purpose, whether or not they have entered.
func (p *population) stream(ordinal uint64, purpose person.Purpose) rng.Stream {
	var who person.Person
	who.Become(0, p.key.Sub(ordinal))
	return who.Random(purpose)
}

// source brings one population's people in and takes them out.
type source interface {
	// resume takes over from the source of the same name in the plan before, which may be of another kind.
	resume(old source) (ok bool)
	step(t Tick)
	outlook() Outlook
	// mayLeave reports whether someone who wants to may vanish now.
	mayLeave(slot int32) bool
	// release forgets someone whose slot is about to be checked in by another hand.
	release(slot int32)
}

// Outlook says whether more people are to come.
type Outlook uint8

// The outlooks.
const (
	Finished  Outlook = iota
	Replacing         // only in the place of those who leave
	Scheduled         // at a time
)
