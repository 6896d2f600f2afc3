package protocol

import (
	"math"

	"github.com/throng-crowd/throng/protocol/internal/pack"
	"gonum.org/v1/gonum/spatial/r3"
)

// Role is what a client is to the world.
type Role string

// The roles.
const (
	RolePlayer    Role = "player"    // has a body, which the server moves by its intents
	RoleSpectator Role = "spectator" // has only a camera
	RoleHost      Role = "host"      // a game that moves its own players, and reports them in [Players]; it needs the host token
)

// Hello is a client's first message.
type Hello struct {
	Role  Role
	Name  string  // for the server's log
	Token string  // if the server asks for one
	Range float64 // metres out to which to be sent people; zero leaves it to the server

	// Overview asks for everybody in the level. The camera then only says whom to follow closely, and gathers no crowd.
	Overview bool

	Resume string // the [Welcome.Resume] of a connection that was lost, to have its body back
}

func (*Hello) kind() string { return "hello" }

func (m *Hello) fields(c *pack.Codec) {
	pack.String(c, "role", &m.Role)
	pack.String(c, "name", &m.Name)
	pack.String(c, "token", &m.Token)
	pack.Field(c, "resume", &m.Resume, m.Resume != "", pack.StringValue)
	pack.Field(c, "range", &m.Range, m.Range != 0, pack.Float64Value)
	c.Require(m.Range >= 0, "must not be negative")
	pack.Bool(c, "overview", &m.Overview)
}

// Intent is one tick of a player's movement.
type Intent struct {
	Seq            uint32  // from one up
	Forward, Right int8    // −127 to 127 of full speed, relative to Yaw; a longer vector is shortened
	Run            bool    // full speed is running, not walking
	Yaw            uint16  // the heading of the view, in 65,536ths of a turn
	Pitch          float32 // of the view, radians above the horizon
	FOV            float32 // radians from corner to corner of the view; zero leaves it to the server
	Ack            uint32  // as [Ack.N], to save a message; zero is none
}

func (*Intent) kind() string { return "intent" }

func (m *Intent) fields(c *pack.Codec) {
	pack.Int(c, "seq", &m.Seq)
	c.Require(m.Seq > 0, "must count from 1")
	pack.OptionalInt(c, "forward", &m.Forward)
	c.Require(m.Forward >= -127, "must be from -127 to 127")
	pack.OptionalInt(c, "right", &m.Right)
	c.Require(m.Right >= -127, "must be from -127 to 127")
	pack.Bool(c, "run", &m.Run)
	pack.Int(c, "yaw", &m.Yaw)
	viewFields(c, &m.Pitch, &m.FOV)
	pack.OptionalInt(c, "ack", &m.Ack)
}

// Camera is where a spectator looks from. A player may send one too, and is then sent the people
// round it in place of those round their body.
type Camera struct {
	Eye     r3.Vec
	Heading float32
	Pitch   float32 // radians above the horizon
	FOV     float32 // radians from corner to corner of the view; zero leaves it to the server
	Off     bool    // puts the camera away; the other fields do not count
}

func (*Camera) kind() string { return "camera" }

func (m *Camera) fields(c *pack.Codec) {
	point(c, "eye", &m.Eye)
	pack.Float32(c, "heading", &m.Heading)
	viewFields(c, &m.Pitch, &m.FOV)
	pack.Bool(c, "off", &m.Off)
}

func viewFields(c *pack.Codec, pitch, fov *float32) {
	pack.Field(c, "pitch", pitch, *pitch != 0, pack.Float32Value)
	c.Require(*pitch >= -math.Pi && *pitch <= math.Pi, "must be in radians, from -pi to pi")
	pack.Field(c, "fov", fov, *fov != 0, pack.Float32Value)
	c.Require(*fov >= 0 && *fov <= 2*math.Pi, "must be in radians, from 0 to 2 pi")
}

// Ack tells the server which deltas have arrived. A client that falls behind is sent fewer.
type Ack struct {
	N uint32 // the [Delta.N] of the last
}

func (*Ack) kind() string { return "ack" }

func (m *Ack) fields(c *pack.Codec) { pack.Int(c, "n", &m.N) }

// Ping asks for a [Pong] at once.
type Ping struct{ N uint32 }

func (*Ping) kind() string { return "ping" }

func (m *Ping) fields(c *pack.Codec) { pack.Int(c, "n", &m.N) }

// Inspect asks for an [Answer] about one NPC.
type Inspect struct {
	N  uint32 // comes back in the answer
	ID uint32
}

func (*Inspect) kind() string { return "inspect" }

func (m *Inspect) fields(c *pack.Codec) {
	pack.Int(c, "n", &m.N)
	pack.Int(c, "id", &m.ID)
}
