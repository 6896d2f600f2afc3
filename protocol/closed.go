package protocol

import (
	"github.com/throng-crowd/throng/protocol/internal/pack"
	"gonum.org/v1/gonum/spatial/r3"
)

// Closed lists all the places that nobody may enter from now on. Until the first, and after a
// [Reload], none is closed. Whoever is inside one may walk out.
type Closed struct {
	Tick   uint32 // the last before they stopped players
	Places []Closure
}

// Closure is one closed place.
type Closure struct {
	Name     string
	Zone     uint32   // of the navmesh in [World.Bake], for a client that predicts
	Barriers []r3.Vec // the two ends of each stretch of floor across which the way is barred
}

func (*Closed) kind() string { return "closed" }

func (m *Closed) fields(c *pack.Codec) {
	pack.Int(c, "tick", &m.Tick)
	pack.Maps(c, "places", &m.Places, (*Closure).fields)
}

func (p *Closure) fields(c *pack.Codec) {
	pack.String(c, "name", &p.Name)
	pack.Int(c, "zone", &p.Zone)
	pack.List(c, "barriers", &p.Barriers, pointValue)
	c.Require(len(p.Barriers)%2 == 0, "must hold two points for each barrier")
}
