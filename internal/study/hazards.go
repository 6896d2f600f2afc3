package study

import (
	"math"
	"slices"

	"github.com/throng-crowd/throng/internal/sim"
	"github.com/throng-crowd/throng/internal/study/record"
)

// outbreak is a hazard that lasts, and when it reached each of its spots.
type outbreak struct {
	sim.Hazard
	ticks []uint32
}

// watchHazards follows a frame's hazards. One that has stopped, or begun afresh, gets its rows.
func (r *run) watchHazards(hazards []sim.Hazard) {
	r.outbreaks = slices.DeleteFunc(r.outbreaks, func(o outbreak) bool {
		over := !slices.ContainsFunc(hazards, func(h sim.Hazard) bool { return h.Name == o.Name && len(h.Spots) >= len(o.Spots) })
		if over {
			r.endOutbreak(o, seconds(r.tick))
		}
		return over
	})
	for _, h := range hazards {
		i := slices.IndexFunc(r.outbreaks, func(o outbreak) bool { return o.Name == h.Name })
		if i < 0 {
			i, r.outbreaks = len(r.outbreaks), append(r.outbreaks, outbreak{})
			if !slices.Contains(r.summary.Hazards, h.Name) {
				r.summary.Hazards = append(r.summary.Hazards, h.Name)
			}
		}
		o := &r.outbreaks[i]
		for o.Hazard = h; len(o.ticks) < len(h.Spots); {
			o.ticks = append(o.ticks, r.tick)
		}
	}
}

func (r *run) endOutbreak(o outbreak, until float64) {
	for i, spot := range o.Spots {
		row := record.Danger{Hazard: o.Name, From: seconds(o.ticks[i]), Until: until, Size: float64(o.Size)}
		row.X, row.Y, row.Z = r.inWorld(spot)
		tell(r.Dangers, row)
	}
}

func (r *run) closeHazards() {
	for _, o := range r.outbreaks {
		r.endOutbreak(o, math.NaN())
	}
}
