package sim

import (
	"github.com/throng-crowd/throng/internal/knowledge"
	"github.com/throng-crowd/throng/internal/person"
	"github.com/throng-crowd/throng/internal/rng"
)

// memories is what those know who are between two bodies. It holds nobody who knows only what everybody does.
type memories map[rng.Stream]knowledge.Belief

// whose tells people apart, in any body, by one of their random streams.
func whose(p *person.Person) rng.Stream { return p.Random(person.ForLooks) }

func (m *memories) keep(p *person.Person) {
	if p.Knows == 0 {
		return
	}
	if *m == nil {
		*m = memories{}
	}
	(*m)[whose(p)] = p.Knows
}

func (m memories) restore(p *person.Person) {
	if len(m) > 0 {
		p.Knows = m[whose(p)]
		delete(m, whose(p))
	}
}
