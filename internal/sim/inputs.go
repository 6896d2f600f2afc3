package sim

import (
	"github.com/throng-crowd/throng/internal/avatar"
	"github.com/throng-crowd/throng/internal/geom"
)

// Inputs is everything from outside that one tick may depend on. They apply in the order of the fields.
// A key names a player or a spectator; the caller chooses it, and never uses it again.
type Inputs struct {
	Reload  *Reload // from [Prepare], and used once; nil for none
	Leaves  []uint32
	Joins   []uint32 // players, who get a body at the start
	Moves   []Move   // a player with none stands still; several for one player apply in order
	Cameras []Camera // a spectator exists from their first camera until they leave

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

// Question asks what an NPC is doing.
type Question struct {
	Key uint32 // of whoever asks; it comes back in the [Answer]
	ID  uint32 // of the NPC's body
}
