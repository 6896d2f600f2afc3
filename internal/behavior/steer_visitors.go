package behavior

import (
	"slices"

	"github.com/throng-crowd/throng/internal/behavior/steering"
	"github.com/throng-crowd/throng/internal/crowd"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/person"
	"github.com/throng-crowd/throng/internal/rng"
)

// dispersal is what a program needs for steering, visits and stays. One that has none of them has none of it.
type dispersal struct {
	landmarks []landmark
	widest    float32 // the largest radius of a body
}

func (c *compiler) useDispersal() *dispersal {
	if c.dispersal == nil {
		c.dispersal = new(dispersal)
		for _, kind := range c.catalog.Kinds {
			c.dispersal.widest = max(c.dispersal.widest, float32(kind.Radius))
		}
	}
	return c.dispersal
}

// visitors is a runner's state for its program's [dispersal].
type visitors struct {
	of      []visitor // by slot
	visited []uint64  // by slot: so many words, with a bit for each landmark
	words   int
	to      []*crowd.Destination // by landmark
	steer   func(worker, from, to int)
}

// visitor is one mind's part of that.
type visitor struct {
	// Thoughts write these, and a companion's steering reads them.
	patience     float32 // its stay, as a multiple of the mean
	visits       uint32
	goal         int32  // the landmark that it is bound for, or none
	browsing     int32  // the one that it last visited
	began, ended uint32 // the ticks of that visit

	// Steering writes these.
	urge        float32
	pull, bound geom.Vec2 // the terms that change slowly
	summed      uint32    // the tick at which it last steered, or zero if it has stood since
	drift       steering.Drift
}

// The purposes of a person's streams.
var (
	forStay  = person.Purpose(rng.Key("stay"))
	forNoise = person.Purpose(rng.Key("noise"))
)

func (t *thought) visitor() *visitor { return &t.visitors.of[t.slot] }

func (v *visitors) bits(slot int32) []uint64 { return v.visited[int(slot)*v.words:][:v.words] }

func (v *visitors) hasVisited(slot, mark int32) bool { return v.bits(slot)[mark/64]>>(mark%64)&1 != 0 }

func (v *visitors) markVisited(slot, mark int32) { v.bits(slot)[mark/64] |= 1 << (mark % 64) }

// openVisitors makes the state that the program needs, with nobody in it and no destinations.
func (r *Runner) openVisitors() {
	if r.visitors = nil; r.dispersal == nil {
		return
	}
	marks := len(r.dispersal.landmarks)
	r.visitors = &visitors{words: (marks + 63) / 64, to: make([]*crowd.Destination, marks), steer: func(worker, from, to int) {
		for slot := from; slot < to; slot++ {
			if id := r.minds[slot].id; id != 0 && (r.tick+id)%steerEvery == 0 {
				r.workers[worker].steer(int32(slot))
			}
		}
	}}
	r.growVisitors()
}

// startVisitors readies a new runner.
func (r *Runner) startVisitors() {
	if r.openVisitors(); r.visitors != nil {
		r.openLandmarks()
	}
}

func (r *Runner) growVisitors() {
	if v := r.visitors; v != nil {
		v.of = append(v.of, make([]visitor, len(r.minds)-len(v.of))...)
		v.visited = append(v.visited, make([]uint64, len(r.minds)*v.words-len(v.visited))...)
	}
}

// addVisitor is for a new mind.
func (r *Runner) addVisitor(slot int32) {
	if r.visitors == nil {
		return
	}
	p := r.minds[slot].person
	r.visitors.of[slot] = visitor{
		patience: steering.Patience(p.Random(forStay).Sub(uint64(p.Lives))), goal: none, browsing: none,
		drift: steering.NewDrift(p.Random(forNoise).Sub(uint64(p.Lives))),
	}
	clear(r.visitors.bits(slot))
}

// moveVisitors keeps people's stays, goals and visits by the names of the places, and the search for each that has not changed.
func (m *migration) moveVisitors(sameCrowd bool) {
	old := m.visitors
	if m.openVisitors(); old == nil && m.visitors == nil {
		return
	}
	var markOf []int32 // by their old numbers
	if old != nil && m.visitors != nil {
		markOf = m.matchLandmarks(old, sameCrowd)
	}
	if m.visitors != nil {
		m.openLandmarks()
	}
	for i := range m.minds {
		if slot := int32(i); m.minds[slot].id != 0 {
			m.moveVisitor(m.serially(slot), old, markOf)
		}
	}
}

func (m *migration) matchLandmarks(old *visitors, sameCrowd bool) (markOf []int32) {
	for was, l := range m.old.dispersal.landmarks {
		now := slices.IndexFunc(m.dispersal.landmarks, func(next landmark) bool {
			if l.place == none || next.place == none {
				return l.sameAs(next)
			}
			return next.place == m.placeOf[l.place]
		})
		if markOf = append(markOf, int32(now)); now >= 0 && sameCrowd && slices.Equal(l.points, m.dispersal.landmarks[now].points) {
			m.visitors.to[now] = old.to[was]
		}
	}
	return markOf
}

func (m *migration) moveVisitor(t *thought, old *visitors, markOf []int32) {
	t.intent.Steer = geom.Vec2{}
	if _, visits := m.old.states[t.current].task.(*visiting); visits {
		t.restart() // it takes up its goal, or its visit, again
	}
	if old == nil || m.visitors == nil {
		m.addVisitor(t.slot)
		return
	}
	v := t.visitor()
	*v = old.of[t.slot]
	for _, mark := range [...]*int32{&v.goal, &v.browsing} {
		if *mark != none {
			*mark = markOf[*mark]
		}
	}
	for was, now := range markOf {
		if now != none && old.hasVisited(t.slot, int32(was)) {
			m.visitors.markVisited(t.slot, now)
		}
	}
}
