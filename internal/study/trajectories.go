package study

import (
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/sim"
	"github.com/throng-crowd/throng/internal/study/record"
)

// rounding is the part of a tick within which a sample is taken to fall on it.
const rounding = 1e-6

// untilSample returns how many ticks from now the next sample is due, and false if none is wanted.
func (r *run) untilSample() (ticks float64, ok bool) {
	if r.Samples == nil || r.FPS == 0 {
		return 0, false
	}
	return float64(r.frame)*perSecond/r.FPS - float64(r.tick), true
}

// sampleNow gives the sample that falls on the start of the coming tick, if one does.
func (r *run) sampleNow() {
	if ticks, ok := r.untilSample(); ok && ticks < rounding {
		for i := range r.walkers {
			r.sample(r.walkers[i].id, r.walkers[i].pos)
		}
		r.frame++
	}
}

// sampleDuring gives those that fall within a frame's tick, between where people were and where they are.
func (r *run) sampleDuring(f *sim.Frame) {
	for ticks, ok := r.untilSample(); ok && ticks < 1-rounding; ticks, ok = r.untilSample() {
		for i := range r.walkers {
			r.sample(r.walkers[i].id, r.walkers[i].pos.Lerp(f.People[i].Pos, float32(ticks)))
		}
		r.frame++
	}
}

func (r *run) sample(id uint32, p geom.Vec3) {
	x, y, z := r.inWorld(p)
	r.Samples(record.Sample{ID: id, Frame: r.frame, X: x, Y: y, Z: z})
}
