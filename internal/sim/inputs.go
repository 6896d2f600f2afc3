package sim

import (
	"github.com/throng-crowd/throng/internal/avatar"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/protocol"
)

// Inputs is everything from outside that one tick may depend on. They apply in the order of the fields.
// A key names a player, a spectator or a client that commands; the caller chooses it, and never uses it again.
type Inputs struct {
	Reload  *Reload // from [Prepare], and used once; nil for none
	Leaves  []uint32
	Joins   []uint32 // players, who get a body at the start
	Moves   []Move   // a player with none stands still; several for one player apply in order
	Cameras []Camera // a spectator exists from their first camera until they leave
	Hosted  []Hosted // such a player exists from their first pose until they leave

	Commands []Command // each gets a result
	Traced   bool      // changes of state are to be among the frame's events

	Questions []Question // answered at the end of the tick
}

// Move is one of a player's numbered intents.
type Move struct {
	Key    uint32
	Seq    uint32
	Intent avatar.Intent
	Pitch  float32 // of the view, radians above the horizon
	FOV    float32 // radians from corner to corner of the view
}

// Camera is where a spectator looks from. Crowds gather round it as round a player.
type Camera struct {
	Key     uint32
	Eye     geom.Vec3
	Heading float32
	Pitch   float32
	FOV     float32
}

// Hosted is the pose of a player whom another engine moves.
type Hosted struct {
	Key                 uint32
	Feet, Eye           geom.Vec3
	Heading, Pitch, FOV float32
}

// Command is one from the wire, so its points are in the level's own coordinates.
type Command struct {
	By      uint32 // the sender's key; what they have pinned is released when it leaves
	Trusted bool   // they have the host token
	protocol.Command
}

// Question asks what an NPC is doing, or for a route.
type Question struct {
	Key uint32 // of whoever asks; it comes back in the [Answer]
	ID  uint32 // of the NPC's body

	Route *protocol.Command
}
