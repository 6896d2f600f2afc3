package behavior

import (
	"unique"

	"github.com/throng-crowd/throng/internal/crowd"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/person"
	"github.com/throng-crowd/throng/internal/rng"
)

// none stands for no slot and no place.
const none int32 = -1

// mind is one body's progress through its behaviour. Others' thoughts read only what no thought
// writes: its id, its person's kind, its speed, and the size of its group.
// The fields are in an order that wastes no room, with those that every tick reads first.
type mind struct {
	id      uint32 // of the body; zero in an empty slot
	wake    uint32 // the tick of its next thought
	rouse   uint32 // the tick until which it stands and does not think, or zero
	current int32  // into Program.states
	status  crowd.Status
	started bool
	result  result
	seat
	speed float32 // m/s
	senses

	person   *person.Person
	first    unique.Handle[string] // the behaviour that it started in
	assigned unique.Handle[string] // the name, tag or kind of the exits that it is to take
	dice     struct{ actions, chances rng.Stream }

	drawn   uint64 // the transitions whose chance has been drawn since their condition became true
	born    uint32
	entered uint32  // the tick at which it came to its state
	until   uint32  // the tick at which the action is done, or never
	retry   uint32  // the tick at which a failed action starts again
	luck    float32 // "random", drawn on entering the state
	memory  memory
	company
}

const never = ^uint32(0)

// memory is what a task keeps between thoughts. Where it is walking to is in the intent.
type memory struct {
	place  int32  // that it chose, or none
	index  int32  // of a route's point
	resume uint32 // the tick at which a pause or a wait ends, or zero
	other  somebody
	anchor geom.Vec3

	// Of somebody who leaves.
	shunned  int32  // the exit that it last gave up, or none
	review   uint32 // the tick at which it next weighs the exits
	news     bool   // it has learnt something since it chose
	switches uint8
	bound    bool // its exit was assigned

	back bool // it walks its route backwards
}

// senses is what has happened round a mind.
type senses struct {
	watching           uint32 // the ID of the nearest player in its trigger radius
	playersNear        uint16
	cameNear, wentAway bool   // since its last thought
	heard              uint64 // likewise: a bit for each of Program.signals
	sender             somebody
	sentFrom           geom.Vec3 // where the sender stood
}

func (s *senses) forgetEvents() { s.cameNear, s.wentAway, s.heard = false, false, 0 }
