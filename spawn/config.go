package spawn

import (
	"slices"

	"gonum.org/v1/gonum/spatial/r3"
)

// Config says where a [Spawner] keeps people, and which.
type Config struct {
	// Areas are filled round each viewer. Where several overlap, of one viewer or of many, the greatest density holds.
	Areas []Area
	// Despawn is larger than all of them. Whoever is outside it, for every viewer, leaves once unseen.
	// The zero value is a circle that reaches a sixth farther than they do.
	Despawn Area
	// Everywhere, if above zero, is a density to keep on all the ground, with or without viewers, in place of both.
	Everywhere float64

	Chances []float64 // relative, by kind; nil is the same for all. See [Pool.Draw]
	// Companions, if not nil, appends the kinds of those who appear and vanish with a leader of that kind.
	Companions func(kind int, into []int) []int
	// Taken, if not nil, reports whether something that the spawner does not know of is at a spot on or beside a point.
	Taken func(point int, feet r3.Vec) bool

	Sight Sight   // the zero value is [DefaultSight]
	Gap   float64 // metres, from someone who appears to anyone else, centre to centre
	Stay  float64 // seconds after which, on average, someone far off and unseen makes way for another; zero is never
	Rays  float64 // the most calls of Blocked a second, on average; zero is no limit. Work that does not fit waits
	Seed  uint64
}

// fillIn gives the defaults of what was left out, for a pool of that many kinds.
func (c *Config) fillIn(kinds int) {
	if c.Despawn == (Area{}) {
		for _, a := range c.Areas {
			c.Despawn.Radius = max(c.Despawn.Radius, a.Reach()*7/6)
		}
	}
	if c.Sight == (Sight{}) {
		c.Sight = DefaultSight()
	}
	if c.Chances == nil {
		c.Chances = slices.Repeat([]float64{1}, kinds)
	}
}
