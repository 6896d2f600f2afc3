package behavior

import (
	"github.com/throng-crowd/throng/internal/crowd"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/person"
	"github.com/throng-crowd/throng/internal/rng"
)

// none stands for no slot and no place.
const none int32 = -1

// mind is one body's progress through its behaviour. Others' thoughts read only what no thought
// writes: its id, its person's kind, its speed, and the size of its group.
type mind struct {
	id     uint32 // of the body; zero in an empty slot
	wake   uint32 // the tick of its next thought
	status crowd.Status
	person *person.Person

	first    string // the behaviour that it started in
	born     uint32
	rouse    uint32  // the tick until which it stands and does not think, or zero
	assigned string  // the name, tag or kind of the exits that it is to take
	speed    float32 // m/s
	dice     struct{ actions, chances rng.Stream }

	current int32  // into Program.states
	entered uint32 // the tick at which it came to that state
	until   uint32 // the tick at which the action is done, or never
	retry   uint32 // the tick at which a failed action starts again
	started bool
	result  result
	luck    float32 // "random", drawn on entering the state
	drawn   uint64  // the transitions whose chance has been drawn since their condition became true
	memory  memory

	senses
	seat
	company
}

const never = ^uint32(0)

// memory is what a task keeps between thoughts. Where it is walking to is in the intent.
type memory struct {
	place  int32  // that it chose, or none
	index  int32  // of a route's point
	back   bool   // it walks its route backwards
	resume uint32 // the tick at which a pause or a wait ends, or zero
	other  somebody
	anchor geom.Vec3

	// Of somebody who leaves.
	shunned  int32  // the exit that it last gave up, or none
	review   uint32 // the tick at which it next weighs the exits
	news     bool   // it has learnt something since it chose
	switches uint8
	bound    bool // its exit was assigned
}

// senses is what has happened round a mind.
type senses struct {
	playersNear        uint16
	watching           uint32 // the ID of the nearest of them
	cameNear, wentAway bool   // since its last thought
	heard              uint64 // likewise: a bit for each of Program.signals
	sender             somebody
	sentFrom           geom.Vec3 // where the sender stood
}

func (s *senses) forgetEvents() { s.cameNear, s.wentAway, s.heard = false, false, 0 }
