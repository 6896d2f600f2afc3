package protocol

import (
	"github.com/throng-crowd/throng/protocol/internal/pack"
	"gonum.org/v1/gonum/spatial/r3"
)

// Welcome is a server's first message.
type Welcome struct {
	TickSeconds  float64 // of world time
	Tick         uint32  // the last one run
	Units        Units
	Tiers        []Tier   // nearest first
	Capabilities []string // the roles and requests that the server offers
	World        World

	Resume  string // a player's secret, for [Hello.Resume] within 30 s of losing the connection
	Resumed bool   // the player has their old body back
}

// Units are what a [Track]'s integers count.
type Units struct {
	Position float64 // metres
	Velocity float64 // m/s
	Heading  float64 // radians
}

// Tier is how closely tracks follow the people within some distance of the client.
type Tier struct {
	Within     float64 // metres, horizontally; zero in the last tier, which takes the rest
	Horizontal float64 // the greatest error at a delta's tick, metres
	Vertical   float64 // metres
	Heading    float64 // radians
}

func (*Welcome) kind() string { return "welcome" }

func (m *Welcome) fields(c *pack.Codec) {
	pack.Float64(c, "tick_seconds", &m.TickSeconds)
	c.Require(m.TickSeconds >= 1e-4 && m.TickSeconds <= 10, "must be from 0.0001 to 10")
	pack.Int(c, "tick", &m.Tick)
	pack.Map(c, "units", &m.Units, true, (*Units).fields)
	c.Require(min(m.Units.Position, m.Units.Velocity, m.Units.Heading) > 0, "units must be above zero")
	pack.Maps(c, "tiers", &m.Tiers, (*Tier).fields)
	pack.List(c, "capabilities", &m.Capabilities, pack.StringValue)
	pack.Field(c, "resume", &m.Resume, m.Resume != "", pack.StringValue)
	pack.Bool(c, "resumed", &m.Resumed)
	pack.Map(c, "world", &m.World, true, (*World).fields)
}

func (u *Units) fields(c *pack.Codec) {
	pack.Float64(c, "position", &u.Position)
	pack.Float64(c, "velocity", &u.Velocity)
	pack.Float64(c, "heading", &u.Heading)
}

func (t *Tier) fields(c *pack.Codec) {
	pack.Float64(c, "within", &t.Within)
	pack.Float64(c, "horizontal", &t.Horizontal)
	pack.Float64(c, "vertical", &t.Vertical)
	pack.Float64(c, "heading", &t.Heading)
}

// Reload replaces the world's description. The next delta says everything again, in the new terms.
type Reload struct {
	Tick  uint32 // the first tick of the new world
	World World
}

func (*Reload) kind() string { return "reload" }

func (m *Reload) fields(c *pack.Codec) {
	pack.Int(c, "tick", &m.Tick)
	pack.Map(c, "world", &m.World, true, (*World).fields)
}

// Pace says how fast ticks follow one another from now on. Until the first, the speed is one.
type Pace struct {
	Speed  float64 // seconds of world time in a real second, when not paused
	Paused bool
}

func (*Pace) kind() string { return "pace" }

func (m *Pace) fields(c *pack.Codec) {
	pack.Float64(c, "speed", &m.Speed)
	c.Require(m.Speed > 0, "must be above zero")
	pack.Bool(c, "paused", &m.Paused)
}

// Notice is something to show the user until the next notice of the same topic.
type Notice struct {
	Topic string // "reload", the last edit of the world's files; "bake", one under way; "load", a server that runs slow
	Level string // "error", "warning" or "info"
	Text  string // may have several lines; empty withdraws the notice
}

func (*Notice) kind() string { return "notice" }

func (m *Notice) fields(c *pack.Codec) {
	pack.String(c, "topic", &m.Topic)
	pack.String(c, "level", &m.Level)
	pack.String(c, "text", &m.Text)
}

// Pong answers a [Ping].
type Pong struct{ N uint32 }

func (*Pong) kind() string { return "pong" }

func (m *Pong) fields(c *pack.Codec) { pack.Int(c, "n", &m.N) }

// Answer says what an NPC is doing.
type Answer struct {
	N, ID  uint32 // as in the [Inspect]
	Found  bool   // false if no NPC has that id now
	Config string
	State  string   // "behaviour/state"
	Action string   // what the state does
	Result string   // of the action; empty while it runs
	Going  bool     // whether Goal and Path mean anything
	Goal   r3.Vec   // where it is walking to
	Path   []r3.Vec // the corners that are left on its way

	Pinned      bool
	Transitions []Transition // its last few, oldest first
}

// Transition is a change of an NPC's state.
type Transition struct {
	Tick     uint32
	From, To string // "behaviour/state"; From is empty for its first
	Why      string // the condition, as the world writes it; empty if it took none
}

func (*Answer) kind() string { return "answer" }

func (m *Answer) fields(c *pack.Codec) {
	pack.Int(c, "n", &m.N)
	pack.Int(c, "id", &m.ID)
	pack.Bool(c, "found", &m.Found)
	pack.String(c, "config", &m.Config)
	pack.String(c, "state", &m.State)
	pack.String(c, "action", &m.Action)
	pack.String(c, "result", &m.Result)
	pack.Bool(c, "going", &m.Going)
	pack.Field(c, "goal", &m.Goal, m.Going, pointValue)
	pack.List(c, "path", &m.Path, pointValue)
	pack.Bool(c, "pinned", &m.Pinned)
	pack.Maps(c, "transitions", &m.Transitions, (*Transition).fields)
}

func (t *Transition) fields(c *pack.Codec) {
	pack.Int(c, "tick", &t.Tick)
	pack.String(c, "from", &t.From)
	pack.String(c, "to", &t.To)
	pack.String(c, "why", &t.Why)
}
