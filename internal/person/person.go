package person

import (
	"math"

	"github.com/throng-crowd/throng/internal/rng"
)

// Person is one individual. Nothing here depends on their body, so a population may keep a
// person and give them another.
type Person struct {
	Kind int       // into Catalog.Kinds
	Vars []float64 // by the world's table of variables; see [Value]
	// Lives counts the bodies that they have had, so that they do not repeat themselves in the next.
	Lives uint16

	Relation Relation // to the others of their group
	Rank     uint8    // in it, from zero

	Knows uint32 // names what they know of hazards, refuges and closures; zero is what everybody does

	identity rng.Stream
}

// Purpose names one of a person's random streams, so that what they draw for one purpose
// does not shift what they draw for another.
type Purpose uint64

// The purposes.
const (
	ForSpeed Purpose = iota
	ForLooks
	ForActions
	ForChances
	ForAge
	ForKind
	ForPlace
	ForDelay
	ForPatience
	ForCompany
	ForCompliance
)

// Become makes p a new individual, keeping the memory of its variables. The identity is
// named by the seed, the population and the ordinal.
func (p *Person) Become(kind int, identity rng.Stream) {
	*p = Person{Kind: kind, Vars: p.Vars[:0], identity: identity}
}

// Random returns the start of the person's stream for a purpose.
func (p *Person) Random(purpose Purpose) rng.Stream { return p.identity.Sub(uint64(purpose)) }

// Speed returns how fast the person likes to walk, in m/s.
func (p *Person) Speed(c *Catalog) float32 {
	r := p.Random(ForSpeed)
	return c.Kinds[p.Kind].Speed.aged(p.Age(c)).at(r.Float64())
}

// Age returns the person's age in years, or NaN if their NPC has none.
func (p *Person) Age(c *Catalog) float64 {
	age, r := c.Kinds[p.Kind].Age, p.Random(ForAge)
	if age == nil {
		return math.NaN()
	}
	return age.Youngest + (age.Oldest-age.Youngest)*r.Float64()
}

// Appearance returns the number from which a client chooses their colours and build.
func (p *Person) Appearance() uint16 {
	r := p.Random(ForLooks)
	return uint16(r.Uint64())
}
