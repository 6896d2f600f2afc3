package protocol

import (
	"github.com/paulmach/orb"
	"github.com/throng-crowd/throng/protocol/internal/pack"
	"gonum.org/v1/gonum/spatial/r3"
)

// Verb is what a [Command] does.
type Verb string

// The verbs, each with the fields of a [Command] that it reads. Those in brackets may be left out.
const (
	DoSpawn   Verb = "spawn"   // Name (an NPC's), At, [Heading]: a new NPC, pinned
	DoPin     Verb = "pin"     // ID: it goes on as it was, but stays in the world and in the sender's view
	DoRelease Verb = "release" // ID: back to its own behaviour, and no longer pinned
	DoRemove  Verb = "remove"  // ID: out of the world at once

	// Orders. Each pins the NPC, replaces the order before, and ends in an event of the kind "order_ended".
	DoGoTo   Verb = "go_to"  // ID, At or Name (a place's), [Distance], [Speed]
	DoFollow Verb = "follow" // ID, Other, [Distance], [Seconds]
	DoFace   Verb = "face"   // ID, At or Other, [Seconds]
	DoStand  Verb = "stand"  // ID, [Seconds]
	DoPlay   Verb = "play"   // ID, Name (a clip's), [Seconds]
	DoSay    Verb = "say"    // ID, Text, [Seconds]

	DoBehave Verb = "behave" // ID, Name (a behaviour's, or behaviour/state): pins it, and starts it there
	DoSet    Verb = "set"    // ID, Name (a variable's), Value or Text

	DoSignal Verb = "signal" // Name, [ID, or At and Distance]: to that NPC, to those so near, or to all
	DoFire   Verb = "fire"   // Name (of one of the world's events): it happens now
	DoClose  Verb = "close"  // Name (a closable place's, or with an Area any other), [Area], [Heights], [Hidden]
	DoOpen   Verb = "open"   // Name
	DoRoute  Verb = "route"  // At, To
	DoPace   Verb = "pace"   // [Speed], [Paused]
)

// Command asks for one thing to be done, and gets one [Result]. It needs the host token, except that
// anybody may send a signal that is for [Signal.Players], to all.
type Command struct {
	N  uint32 // comes back in the result, and in the event that ends an order
	Do Verb

	ID       uint32 // the NPC
	Other    uint32 // another body, a player's or an NPC's
	Name     string
	Text     string
	At, To   *r3.Vec
	Heading  float32
	Distance float64 // metres
	Speed    float64 // m/s; for [DoPace], as [Pace.Speed]. Zero leaves it as it is
	Seconds  float64
	Value    float64 // one is true, and zero false
	Paused   bool
	Hidden   bool        // people learn of the closure only by seeing it, or being told
	Area     orb.Polygon // in plan coordinates: east = x, north = −z
	Heights  *[2]float64 // the lowest and highest Y that the area covers; nil is every floor
}

func (*Command) kind() string { return "command" }

func (m *Command) fields(c *pack.Codec) {
	pack.Int(c, "n", &m.N)
	pack.String(c, "do", &m.Do)
	pack.OptionalInt(c, "id", &m.ID)
	pack.OptionalInt(c, "other", &m.Other)
	pack.String(c, "name", &m.Name)
	pack.String(c, "text", &m.Text)
	optionalPoint(c, "at", &m.At)
	optionalPoint(c, "to", &m.To)
	pack.Field(c, "heading", &m.Heading, m.Heading != 0, pack.Float32Value)
	pack.OptionalFloat64(c, "distance", &m.Distance)
	pack.OptionalFloat64(c, "speed", &m.Speed)
	pack.OptionalFloat64(c, "seconds", &m.Seconds)
	pack.OptionalFloat64(c, "value", &m.Value)
	pack.Bool(c, "paused", &m.Paused)
	pack.Bool(c, "hidden", &m.Hidden)
	rings(c, "area", &m.Area)
	pack.Optional(c, "heights", &m.Heights, pairValue)
}

// Refusal is why a command was not carried out. It then changed nothing. There may be more in future.
type Refusal string

// The refusals.
const (
	RefusedDenied      Refusal = "denied"      // it needs the host token
	RefusedUnsupported Refusal = "unsupported" // the server does not know the verb
	RefusedInvalid     Refusal = "invalid"     // a field is missing, or out of range
	RefusedNotFound    Refusal = "not_found"   // nobody has that id now, or nothing that name
	RefusedNoFloor     Refusal = "no_floor"    // no walkable ground is near the point
	RefusedUnreachable Refusal = "unreachable" // there is no way there
	RefusedTaken       Refusal = "taken"       // another client has pinned that NPC
	RefusedBusy        Refusal = "busy"        // a limit is reached; it may work later
)

// Result answers a [Command].
type Result struct {
	N       uint32
	Tick    uint32  // in which it was carried out or refused
	Refused Refusal // empty if it was carried out
	Text    string  // why not, and the cure, in words

	ID     uint32   // of a spawned NPC
	Path   []r3.Vec // a route's corners, both ends among them
	Length float64  // of that route, in metres, horizontally
}

// Err returns nil if the command was carried out, and otherwise an error in which [errors.Is] finds the [Refusal].
func (m *Result) Err() error {
	if m.Refused == "" {
		return nil
	}
	return refused{m.Refused, m.Text}
}

// Error returns the refusal's name.
func (r Refusal) Error() string { return string(r) }

type refused struct {
	why  Refusal
	text string
}

func (r refused) Error() string { return string(r.why) + ": " + r.text }

func (r refused) Unwrap() error { return r.why }

func (*Result) kind() string { return "result" }

func (m *Result) fields(c *pack.Codec) {
	pack.Int(c, "n", &m.N)
	pack.Int(c, "tick", &m.Tick)
	pack.String(c, "refused", &m.Refused)
	pack.String(c, "text", &m.Text)
	pack.OptionalInt(c, "id", &m.ID)
	pack.List(c, "path", &m.Path, pointValue)
	pack.OptionalFloat64(c, "length", &m.Length)
}
