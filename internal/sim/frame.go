package sim

import (
	"github.com/throng-crowd/throng/internal/behavior"
	"github.com/throng-crowd/throng/internal/character"
	"github.com/throng-crowd/throng/internal/files"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/note"
	"github.com/throng-crowd/throng/protocol"
)

// Frame is the world after a tick. It is valid until the next step: copy what you keep.
// Positions are local; see [geom.Local].
type Frame struct {
	Tick    uint32
	Clock   float64  // seconds since midnight
	People  []Person // every body, players' too, by rising ID
	Players []Player // by rising Key
	Events  []Event  // of this tick, in the order in which they happened
	Answers []Answer // to this tick's questions, in their order
	Links   []Link   // by rising From, which no two share
	Detail  float32  // if not zero, People may lack those further than this from every viewer, m
	Live    int      // NPCs checked out of the pool
	Pool    int      // the pool's size
	Names   *Names   // the same pointer until a reload; what it points to never changes

	Results []protocol.Result // of this tick's commands, in their order
	Pins    []Pin             // by rising ID

	Entered []Entrant // the NPCs who got a body at the start of this tick, by rising ID
	Left    []Leaver  // those who lost theirs, before they moved in it; some may only just have entered
	Fired   []string  // the names of the world's events that happened at its start
	Closed  *Closures // nil while none is; the same pointer until that changes
	Hazards []Hazard  // those that last, in the order of their names

	Notes   []note.Note   // of this tick: the populations', and then the behaviours'. Their bodies may be among Left
	Samples []note.Sample // once a second, if the world is headless; by rising ID
}

// Closures is the places that stand closed, in the order of their names. It never changes.
type Closures []Closure

// All returns the list, which is empty for nil.
func (c *Closures) All() []Closure {
	if c == nil {
		return nil
	}
	return *c
}

// Closure is one closed place.
type Closure struct {
	Name     string
	Zone     int         // of the navmesh
	Barriers []geom.Vec3 // the two ends of each edge of the navmesh that it bars
}

// Entrant is an NPC who has just got a body.
type Entrant struct {
	ID         uint32
	Config     uint16
	At         geom.Vec3
	Population string
	Ordinal    uint64  // in it
	Again      bool    // they are to have another body after this one
	Age        float64 // years, or NaN
	Speed      float32 // at which they like to walk
	Delay      float64 // seconds before their behaviour starts
}

// Leaver is an NPC who has just gone.
type Leaver struct {
	ID   uint32
	Exit string // the place that they left by, if any
}

// Person is one body.
type Person struct {
	ID      uint32 // from one up, never reused
	Pos     geom.Vec3
	Vel     geom.Vec3 // m/s; Y is smoothed over the steps of a stair
	Heading float32   // see [geom.Vec2.Heading]
	Offset  geom.Vec3 // from Pos, which is on the navmesh, to where the body is drawn: onto a seat, say

	Config     uint16 // into Names.Configs
	State      uint16 // into Names.States
	Clip       uint16 // into Names.Clips
	Appearance uint16 // fixed for the body; chooses among the config's colours, and varies the build
	Watching   uint32 // the ID of the player in this NPC's trigger radius, or zero
	IsPlayer   bool
}

// Player is where a player's intents have taken them.
type Player struct {
	Key uint32 // as given in [Inputs]
	ID  uint32 // of the body in Frame.People
	Seq uint32 // the last intent applied
	Pos geom.Vec3

	Poly int32 // of the navmesh, under Pos
}

// EventKind says what happened.
type EventKind uint8

// The kinds of event.
const (
	TriggerEntered EventKind = iota // the player Other came into Who's trigger radius
	TriggerLeft                     // the player Other left it
	Said                            // Who said Text
	StateChanged                    // Who entered the state Text
	OrderEnded                      // the order N, which For gave to Who, is over; Text says how
	Gone                            // Who, whom For had pinned, has left the world
)

// Event is something that happened once, which the state of the bodies does not show.
type Event struct {
	Kind       EventKind
	Who, Other uint32 // body IDs
	At         geom.Vec3
	Text       string
	For, N     uint32
}

// Names are the tables that a frame's small integers index.
type Names struct {
	Configs []ConfigInfo // the players' is the last
	States  []string     // "behaviour/state"; the last is the players'
	Moods   []string     // of each of the States; empty for none
	Clips   []string     // the first is "move": idle, walk or run, as the speed asks
}

// ConfigInfo is how one kind of person looks.
type ConfigInfo struct {
	Name   string
	Model  string // a bundled character's name, or a glTF file's as it was written
	Scale  float32
	Colors [][3]uint8 // sRGB colours for the clothes; none leaves them to the client

	File      files.Ref // the model's, unless it is bundled
	Character character.Settings
}

// Answer says what one NPC is doing. Found is false if no NPC has that ID any more.
type Answer struct {
	Question
	Found  bool
	Config string
	State  string      // "behaviour/state"
	Action string      // what the state does
	Result string      // of the action; empty while it runs
	At     geom.Vec3   // even if it is too far from every viewer to be in the frame
	Going  bool        // whether Goal and Path mean anything
	Goal   geom.Vec3   // where it is walking to
	Path   []geom.Vec3 // the corners that are left on its way
	Pinned bool
	Steps  []behavior.Step // its last few

	Routed protocol.Result // to a question about a route
}
