package population

import (
	"math"
	"slices"

	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/limit"
	"github.com/throng-crowd/throng/internal/person"
	"github.com/throng-crowd/throng/internal/rng"
)

// arrivalsSource deals people to the entrances as they fall due, and lets them in as there is room.
// Who they are, and when and where they are due, does not depend on what happens inside.
type arrivalsSource struct {
	*Arrivals
	of        *population
	rates     rates
	chances   []float64 // by kind
	entrances []entrance
	shares    []float64 // likewise
	inflow
}

// inflow is how far arrivals have got.
type inflow struct {
	dice    rng.Stream
	elapsed float64 // seconds
	clock   float64
	credit  float64 // people whom the rate has brought, and who are not yet dealt
	dealt   uint64  // the next person's ordinal
	party   []int   // the kinds of those who are next: a leader and the companions
	sent    int     // how many of them are dealt
}

const forArriving = 1<<63 + 1<<32

func (a *Arrivals) lay(at diag.Scope, of *population, w *World) source {
	s := &arrivalsSource{Arrivals: a, of: of, rates: a.rates(at.In("by_clock")), chances: chancesOf(w.Catalog, a.NPC)}
	s.inflow = inflow{dice: of.key.Sub(forArriving), party: make([]int, 0, 1+person.MostCompanions)}
	s.entrances, s.shares = a.layEntrances(at, w)
	if !anyChance(s.chances) || s.entrances == nil {
		return nil // the mistake has been reported
	}
	s.checkRoom(at)
	return s
}

// checkRoom reports an NPC who would wait for ever, and hold up all who come after.
func (s *arrivalsSource) checkRoom(at diag.Scope) {
	catalog := s.of.plan.catalog
	for leader, chance := range s.chances {
		names := []string{catalog.Kinds[leader].Name}
		if group := s.of.groupOf(leader); group != nil {
			for _, member := range group.With {
				names = append(names, member.NPC)
			}
		}
		for _, name := range names {
			if kind, ok := catalog.Index(name); ok && chance > 0 && catalog.Kinds[kind].Max == 0 {
				at.Errorf(`the NPC %q is to arrive, but has a "max" of 0; raise it, or choose others with "npc"`, name)
			}
		}
	}
}

func (s *arrivalsSource) step(t Tick) {
	s.clock = t.Clock
	if s.open() {
		s.accrue(s.rates.at(t.Clock, s.Smooth) * t.Seconds)
		s.deal(false)
	} else {
		s.deal(true)
	}
	s.elapsed += t.Seconds
	for i := range s.entrances {
		s.entrances[i].admit(s.of)
	}
}

// rounding is how far a sum of many ticks may fall short.
const rounding = 1e-6

func (s *arrivalsSource) open() bool { return s.Until == nil || s.elapsed+rounding < s.Until.Seconds() }

// left returns how many more may be dealt.
func (s *arrivalsSource) left() int {
	if s.Count == nil {
		return math.MaxInt
	}
	return *s.Count - int(s.dealt)
}

// accrue adds the people whom a tick is expected to bring. A draw decides only the last fraction of one.
func (s *arrivalsSource) accrue(expected float64) {
	if s.Mode == "bernoulli" {
		expected = math.Floor(expected + s.dice.Float64())
	}
	s.credit += expected
}

// deal sends those who are due to their entrances. A family is due once the rate has brought all
// of it; if no more are to come, it makes do with those who have been brought.
func (s *arrivalsSource) deal(closing bool) {
	closing = closing || s.rates.at(s.clock, s.Smooth) == 0
	for room := limit.Outside.Most() - s.queueing(); room > 0 && s.left() > 0 && s.credit+rounding >= 1; {
		if s.sent == len(s.party) {
			s.drawParty()
		}
		together := 1
		if s.Families {
			together = min(len(s.party)-s.sent, s.left())
		}
		if brought := int(s.credit + rounding); brought < together {
			if together = brought; !closing {
				return
			}
		}
		s.send(together)
		room -= together
	}
}

func (s *arrivalsSource) drawParty() {
	dice := s.of.stream(s.dealt, person.ForKind)
	leader := pick(s.chances, dice.Float64())
	s.party, s.sent = s.of.companions(leader, &dice, append(s.party[:0], leader)), 0
}

// send deals the next few of the party, who come together, to the entrance of its leader.
func (s *arrivalsSource) send(together int) {
	dice := s.of.stream(s.dealt-uint64(s.sent), person.ForDelay)
	e := &s.entrances[pick(s.shares, dice.Float64())]
	for i := range together {
		e.join(waiter{ordinal: s.dealt, kind: int32(s.party[s.sent]), led: i > 0})
		s.dealt++
		s.sent++
		s.credit--
	}
}

// outlook looks no further than midnight, once anybody has come.
func (s *arrivalsSource) outlook() Outlook {
	today := s.rates.at(s.clock, s.Smooth) > 0 || s.rates[s.rates.after(s.clock):].anybody()
	due := s.open() && (today || s.dealt == 0 && s.rates.anybody()) || s.credit+rounding >= 1
	switch {
	case due && s.left() > 0:
		return Scheduled
	case s.waiting() > 0:
		return Replacing // they come as room is made
	}
	return Finished
}

// waiting counts those for whom the queues have no room too. They stay credit, and take no memory.
func (s *arrivalsSource) waiting() int {
	n := s.queueing()
	if n >= limit.Outside.Most()/2 {
		n += min(int(s.credit+rounding), s.left())
	}
	return n
}

func (s *arrivalsSource) queueing() (n int) {
	for i := range s.entrances {
		n += len(s.entrances[i].outside())
	}
	return n
}

// Waiting returns how many people are due, and kept outside by a blocked entrance or a full pool.
func (m *Manager) Waiting() (n int) {
	for _, p := range m.plan.populations {
		if s, ok := p.source.(*arrivalsSource); ok {
			n += s.waiting()
		}
	}
	return n
}

func (*arrivalsSource) mayLeave(int32) bool { return true }

func (s *arrivalsSource) release(slot int32) {
	for i := range s.entrances {
		if e := &s.entrances[i]; e.leader == slot {
			e.leader = -1
		}
	}
}

// resume goes on counting, and keeps those who wait at the entrance of the same name, or else at the first.
func (s *arrivalsSource) resume(old source) bool {
	before, ok := old.(*arrivalsSource)
	if !ok {
		return false
	}
	heirs := s.of.plan.catalog.Heirs(before.of.plan.catalog)
	s.inflow = before.inflow
	for i, kind := range s.party {
		s.party[i] = heirs[kind]
	}
	for i := range before.entrances {
		was := &before.entrances[i]
		e := &s.entrances[max(0, slices.IndexFunc(s.entrances, func(e entrance) bool { return e.Name == was.Name }))]
		if len(e.queue) == 0 {
			e.leader = was.leader
		}
		for _, w := range was.outside() {
			w.kind = int32(heirs[w.kind])
			e.join(w)
		}
	}
	return true
}
