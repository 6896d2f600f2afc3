package steering

import (
	"math"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/rng"
)

// Drift is one person's noise, scaled to a variance of one on each axis.
type Drift struct {
	now  geom.Vec2
	dice rng.Stream
}

// NewDrift starts in the stationary distribution, so that the noise needs no warming up.
func NewDrift(dice rng.Stream) Drift {
	d := Drift{dice: dice}
	d.now = d.normals()
	return d
}

// Step advances a drift by dt seconds, and returns the term. It is the exact transition of the
// process (Gillespie 1996), so its variance and correlation time are the same for any dt.
func (n *Noise) Step(d *Drift, dt float32) geom.Vec2 {
	kept := geom.Exp(-dt / float32(n.Time))
	d.now = d.now.Scale(kept).Add(d.normals().Scale(geom.Sqrt(max(0, 1-kept*kept))))
	return d.now.Scale(float32(n.Weight))
}

// normals returns two independent standard normal numbers, by Marsaglia's polar method.
func (d *Drift) normals() geom.Vec2 {
	for {
		v := geom.Vec2{X: d.dice.Between(-1, 1), Z: d.dice.Between(-1, 1)}
		if s := v.Len2(); s > 0 && s < 1 {
			return v.Scale(geom.Sqrt(-2 * float32(math.Log(float64(s))) / s))
		}
	}
}
