package protocol

import (
	"github.com/throng-crowd/throng/protocol/internal/pack"
	"gonum.org/v1/gonum/spatial/r3"
)

// Delta is how the people in view differ from what this client was last sent.
// Each table is in the order of rising ids, and goes on the wire as columns:
//
//	{kind: "delta", n, tick,
//	 self:    {id, seq, at: [x, y, z], poly},
//	 status:  {clock, live, pool, work, one_in},
//	 left:    [id…],
//	 entered: {id: […], config: […], appearance: […], player: […], key: […]},
//	 states:  {id: […], state: […], clip: […], watching: […], link: […], relation: […]},
//	 tracks:  {id: […], age: […], x: […], y: […], z: […], vx: […], vy: […], vz: […], h: […]},
//	 events:  [{kind, tick, who, other, at, text, n}…]}
type Delta struct {
	N       uint32 // counts this client's deltas from one, for [Ack]
	Tick    uint32
	Self    Self     // zero for a spectator
	Status  *Status  // nil in most
	Left    []uint32 // gone from view, or from the world
	Entered []Body   // each has a row in States and in Tracks; after a reload, everyone is here
	States  []State
	Tracks  []Track
	Events  []Event // since the last delta, oldest first
}

// Self is where a player's intents have taken them.
type Self struct {
	ID   uint32     // of the player's body
	Seq  uint32     // the last intent applied
	At   [3]float32 // the feet, relative to [World.Origin]: the server's own numbers, bit for bit
	Poly int32      // the polygon under them, in the navmesh of [World.Bake]
}

// Status is the state of the world as a whole.
type Status struct {
	Clock float64 // seconds since midnight
	Live  uint32  // NPCs checked out of the pool
	Pool  uint32  // the pool's size

	// Only in an overview.
	Work  float64 // real seconds that the last tick took
	OneIn uint32  // above one, the crowd is too large to send, and far from the camera only one in so many is
}

// Body is what does not change about a person.
type Body struct {
	ID         uint32 // from one up, never given to another
	Config     uint16 // into [World.Configs]
	Appearance uint16 // chooses among the config's colours, and varies the build
	Player     uint8  // one for a player, zero for an NPC
	Key        uint32 // for one of this host's own players, their [PlayerPose.Key]
}

// State is what a person is doing.
type State struct {
	ID       uint32
	State    uint16 // into [World.States]
	Clip     uint16 // into [World.Clips]
	Watching uint32 // the player in this NPC's trigger radius, or zero
	Link     uint32 // the body that it is tied to, which may be out of view; or zero
	Relation uint16 // what ties them: into [World.Relations]
}

// Track is a straight line that a person's feet follow, in [Units] from [World.Origin].
type Track struct {
	ID         uint32
	Age        uint32 // ticks from the track's start to the delta's tick
	X, Y, Z    int32  // at the start
	VX, VY, VZ int16
	Heading    uint8
}

// Event is something that happened once.
type Event struct {
	Kind  string // one of the constants; skip others
	Tick  uint32
	Who   uint32 // the NPC
	Other uint32 // the player who came into its trigger radius, or left it
	At    r3.Vec
	Text  string // see the kinds
	N     uint32 // the [Command.N] of an order
}

// The kinds of [Event]. Only a host hears of states, and only whoever pinned the NPC hears the last two.
const (
	EventSaid           = "said"            // Who said Text
	EventTriggerEntered = "trigger_entered" // the player Other came into Who's trigger radius
	EventTriggerLeft    = "trigger_left"    // Other left it
	EventFired          = "fired"           // the world's event called Text happened
	EventStateChanged   = "state_changed"   // Who entered the state Text
	EventOrderEnded     = "order_ended"     // Who's order N is over; Text is "done", or why not
	EventGone           = "gone"            // Who, whom this client had pinned, has left the world
)

func (*Delta) kind() string { return "delta" }

func (m *Delta) fields(c *pack.Codec) {
	pack.Int(c, "n", &m.N)
	pack.Int(c, "tick", &m.Tick)
	pack.Map(c, "self", &m.Self, m.Self.ID != 0, (*Self).fields)
	pack.OptionalMap(c, "status", &m.Status, (*Status).fields)
	pack.IDs(c, "left", &m.Left, func(id *uint32) *uint32 { return id })
	pack.Map(c, "entered", &m.Entered, len(m.Entered) > 0, bodyColumns)
	pack.Map(c, "states", &m.States, len(m.States) > 0, stateColumns)
	pack.Map(c, "tracks", &m.Tracks, len(m.Tracks) > 0, trackColumns)
	pack.Maps(c, "events", &m.Events, (*Event).fields)
}

func (s *Self) fields(c *pack.Codec) {
	pack.Int(c, "id", &s.ID)
	pack.Int(c, "seq", &s.Seq)
	pack.Field(c, "at", &s.At, true, func(at *[3]float32, c *pack.Codec) {
		pack.Tuple(c, len(at))
		for i := range at {
			pack.Float32Value(&at[i], c)
		}
	})
	pack.Int(c, "poly", &s.Poly)
}

func (s *Status) fields(c *pack.Codec) {
	pack.Float64(c, "clock", &s.Clock)
	pack.Int(c, "live", &s.Live)
	pack.Int(c, "pool", &s.Pool)
	pack.OptionalFloat64(c, "work", &s.Work)
	pack.OptionalInt(c, "one_in", &s.OneIn)
}

func bodyColumns(rows *[]Body, c *pack.Codec) {
	pack.IDs(c, "id", rows, func(b *Body) *uint32 { return &b.ID })
	pack.Column(c, "config", *rows, func(b *Body) *uint16 { return &b.Config })
	pack.Column(c, "appearance", *rows, func(b *Body) *uint16 { return &b.Appearance })
	pack.Column(c, "player", *rows, func(b *Body) *uint8 { return &b.Player })
	pack.Column(c, "key", *rows, func(b *Body) *uint32 { return &b.Key })
}

func stateColumns(rows *[]State, c *pack.Codec) {
	pack.IDs(c, "id", rows, func(s *State) *uint32 { return &s.ID })
	pack.Column(c, "state", *rows, func(s *State) *uint16 { return &s.State })
	pack.Column(c, "clip", *rows, func(s *State) *uint16 { return &s.Clip })
	pack.Column(c, "watching", *rows, func(s *State) *uint32 { return &s.Watching })
	pack.Column(c, "link", *rows, func(s *State) *uint32 { return &s.Link })
	pack.Column(c, "relation", *rows, func(s *State) *uint16 { return &s.Relation })
}

// trackColumns sends positions as steps, which are small however far the client is from the origin.
func trackColumns(rows *[]Track, c *pack.Codec) {
	pack.IDs(c, "id", rows, func(t *Track) *uint32 { return &t.ID })
	pack.Column(c, "age", *rows, func(t *Track) *uint32 { return &t.Age })
	pack.Steps(c, "x", *rows, func(t *Track) *int32 { return &t.X })
	pack.Steps(c, "y", *rows, func(t *Track) *int32 { return &t.Y })
	pack.Steps(c, "z", *rows, func(t *Track) *int32 { return &t.Z })
	pack.Column(c, "vx", *rows, func(t *Track) *int16 { return &t.VX })
	pack.Column(c, "vy", *rows, func(t *Track) *int16 { return &t.VY })
	pack.Column(c, "vz", *rows, func(t *Track) *int16 { return &t.VZ })
	pack.Column(c, "h", *rows, func(t *Track) *uint8 { return &t.Heading })
}

func (e *Event) fields(c *pack.Codec) {
	pack.String(c, "kind", &e.Kind)
	pack.Int(c, "tick", &e.Tick)
	pack.Int(c, "who", &e.Who)
	pack.OptionalInt(c, "other", &e.Other)
	point(c, "at", &e.At)
	pack.String(c, "text", &e.Text)
	pack.OptionalInt(c, "n", &e.N)
}
