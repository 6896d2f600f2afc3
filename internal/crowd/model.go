package crowd

import "github.com/throng-crowd/throng/internal/crowd/anticipate"

// model turns intents into motion. It knows no behaviour, and owns its sub-steps.
type model interface {
	// step moves every body in the crowd's grid by the crowd's dt.
	step()
}

var models = map[string]func(*Crowd) model{
	"anticipate":   newAnticipate,
	"social-force": newSocialForce,
}

func (s Settings) model(c *Crowd) model {
	create, ok := models[s.Model]
	if !ok {
		panic("crowd: unknown movement model " + s.Model)
	}
	if !s.Avoidance {
		return newHeedless(c)
	}
	return create(c)
}

// stepper is a model whose bodies each move once a step, by themselves.
type stepper struct {
	*Crowd
	moveAll func(worker, from, to int)
}

func (s *stepper) step() {
	n := len(s.grid.discs)
	s.pool.For(n, s.pool.Chunk(n, anticipate.BatchSize, 512), s.moveAll)
}

// forBodies returns a loop over the grid that visits each body but the guests, and perhaps those who are far.
func (c *Crowd) forBodies(farToo bool, visit func(w *walker, disc int32, in *catch)) func(worker, from, to int) {
	catches := make([]catch, c.pool.Workers())
	return func(worker, from, to int) {
		for i := from; i < to; i++ {
			if slot := c.grid.discs[i].slot; slot >= 0 && (farToo || c.walkers[slot].dt == c.dt) {
				visit(&c.walkers[slot], int32(i), &catches[worker])
			}
		}
	}
}

// newHeedless returns the model in which nobody avoids anybody.
func newHeedless(c *Crowd) model {
	return &stepper{c, c.forBodies(true, func(w *walker, i int32, _ *catch) {
		speed := c.wish(w, c.grid.discs[i].slot)
		c.advance(w, w.vel.Lerp(w.aim.Scale(speed), min(1, w.dt/anticipate.Relaxation)))
	})}
}
