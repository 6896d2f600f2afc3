package gateway

import (
	"slices"

	"github.com/throng-crowd/throng/internal/sim"
)

// tracker keeps each person's tracks, one a tier, for all clients. A track is looked at only when
// some client wants it, once a frame, so people whom nobody sees cost next to nothing.
type tracker struct {
	tickSeconds float64
	frame       *sim.Frame
	round       uint32 // counts the calls of follow

	seats, spare []seat // one for each of the frame's people
	tracked      []tracked
	free         []int32 // in tracked
}

// seat ties an id to its tracks.
type seat struct {
	id      uint32
	tracked int32 // one more than the index; zero until somebody looks
}

type tracked struct {
	tracks  [len(tiers)]track
	checked [len(tiers)]uint32 // the round in which each was last found good; zero before there is one
}

// follow moves on to a frame, by merging its people with the last one's.
func (t *tracker) follow(f *sim.Frame) {
	t.frame = f
	t.round++
	old, now := t.seats, t.spare[:0]
	for i := range f.People {
		s := seat{id: f.People[i].ID}
		for ; len(old) > 0 && old[0].id <= s.id; old = old[1:] {
			if old[0].id == s.id {
				s = old[0]
			} else {
				t.release(old[0])
			}
		}
		now = append(now, s)
	}
	for _, s := range old {
		t.release(s)
	}
	t.seats, t.spare = now, t.seats
}

func (t *tracker) release(s seat) {
	if s.tracked != 0 {
		t.tracked[s.tracked-1] = tracked{}
		t.free = append(t.free, s.tracked)
	}
}

func (t *tracker) of(person int32) *tracked {
	s := &t.seats[person]
	switch last := len(t.free) - 1; {
	case s.tracked != 0:
	case last >= 0:
		s.tracked, t.free = t.free[last], t.free[:last]
	default:
		t.tracked = append(t.tracked, tracked{})
		t.free = slices.Grow(t.free, cap(t.tracked)) // so that releasing never allocates
		s.tracked = int32(len(t.tracked))
	}
	return &t.tracked[s.tracked-1]
}

// track returns the track of one of the frame's people, replacing it first if they have strayed from it.
// It holds until the next call.
func (t *tracker) track(person int32, tier uint8) *track {
	all := t.of(person)
	k := &all.tracks[tier]
	if all.checked[tier] == t.round {
		return k
	}
	p := &t.frame.People[person]
	at := p.Pos.Add(p.Offset)
	if all.checked[tier] == 0 || !k.holds(&tiers[tier], float64(t.frame.Tick-k.start)*t.tickSeconds, at, p.Heading) {
		*k = newTrack(t.frame.Tick, at, p.Vel, p.Heading)
	}
	all.checked[tier] = t.round
	return k
}
