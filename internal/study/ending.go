package study

import (
	"math"

	"github.com/throng-crowd/throng/internal/study/record"
)

// stillFor is how long nobody must get anywhere for a run to end, in ticks.
const stillFor = 60 * perSecond

func (r *run) isStill() bool {
	return r.tick-r.stirred >= stillFor && r.tick%perSecond == 0 && !r.sim.Expectant(r.For-seconds(r.tick))
}

// isSettled reports whether an evacuation is over. While anybody lies outside, those in refuges get a while to go back for them.
func (r *run) isSettled() bool {
	if len(r.walkers) == 0 || len(r.walkers) > r.sheltered+r.fallen {
		r.unsettled = r.tick
		return false
	}
	return (r.fallen == 0 || r.tick-r.unsettled >= stillFor) && !r.sim.Replenished()
}

// close accounts for those who remain, and completes the summary.
func (r *run) close() {
	s := &r.summary
	if s.Ended != record.EndedEmpty {
		r.sampleNow()
	}
	if s.Ended != record.EndedEmpty || r.tick%perSecond != 0 {
		r.count()
	}
	if r.tick%perSecond != 0 {
		r.gauges.read(seconds(r.tick), r.Readings)
	}
	for i := range r.walkers {
		r.remain(&r.walkers[i])
	}
	for _, p := range r.absent() {
		r.conclude(p, record.Unfinished)
	}
	s.Remaining, s.Seconds = s.People-s.Left, seconds(r.tick)
	s.Replenished, s.Waiting = r.sim.Replenished(), r.sim.Waiting()
	r.closeHazards()
	r.ledger.close(s)
	s.Lines, s.Areas = r.gauges.totals(s.Seconds)
}

// remain accounts for somebody who has a body at the end.
func (r *run) remain(w *walker) {
	outcome := r.outcomeOf(w)
	if outcome == record.Stuck {
		r.summary.Stuck++
	}
	r.retire(w, math.NaN(), "")
	r.conclude(w.person, outcome)
}

func (r *run) outcomeOf(w *walker) string {
	const heldFor = 30 * perSecond
	switch going, thwarted := r.sim.Plight(w.id); {
	case w.person.refuge != "":
		return record.Sheltered
	case w.person.down():
		return record.Fallen
	case thwarted || going && r.tick >= w.anchored+heldFor:
		return record.Stuck
	}
	return record.Unfinished
}
