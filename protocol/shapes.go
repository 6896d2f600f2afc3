package protocol

import (
	"github.com/paulmach/orb"
	"github.com/throng-crowd/throng/protocol/internal/pack"
	"gonum.org/v1/gonum/spatial/r3"
)

// farthest bounds a coordinate, in metres, so that sums of squares stay finite in single precision.
const farthest = 1e9

func point(c *pack.Codec, key string, p *r3.Vec) { pack.Field(c, key, p, true, pointValue) }

func optionalPoint(c *pack.Codec, key string, p **r3.Vec) { pack.Optional(c, key, p, pointValue) }

func pointValue(p *r3.Vec, c *pack.Codec) {
	pack.Tuple(c, 3)
	pack.Float64Value(&p.X, c)
	pack.Float64Value(&p.Y, c)
	pack.Float64Value(&p.Z, c)
	c.Require(max(p.X, p.Y, p.Z, -p.X, -p.Y, -p.Z) <= farthest, "must be within 1e9 m of zero")
}

func pairValue[P ~[2]float64](p *P, c *pack.Codec) {
	pack.Tuple(c, 2)
	pack.Float64Value(&(*p)[0], c)
	pack.Float64Value(&(*p)[1], c)
	c.Require(max((*p)[0], (*p)[1], -(*p)[0], -(*p)[1]) <= farthest, "must be within 1e9 m of zero")
}

func rings(c *pack.Codec, key string, area *orb.Polygon) {
	pack.List(c, key, area, func(ring *orb.Ring, c *pack.Codec) { pack.ListValue(ring, c, pairValue) })
}
