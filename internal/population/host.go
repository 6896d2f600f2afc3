package population

import (
	"github.com/throng-crowd/throng/internal/behavior"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/person"
	"github.com/throng-crowd/throng/internal/rng"
)

// Host keeps the bodies, by slot.
type Host interface {
	// Position returns where someone's feet are, from the moment they enter.
	Position(slot int32) geom.Vec3
	// Taken reports whether a body of that radius would touch somebody, or a player, if it stood at a point.
	Taken(at navmesh.Point, radius float32) bool
	// AnyoneNear reports whether a body, wherever it is drawn, is within so many metres of a point.
	AnyoneNear(at navmesh.Point, metres float32) bool
	Enter(Arrival)
	Exit(slot int32)
}

// Arrival is someone who gets a body.
type Arrival struct {
	Slot       int32
	Kind       int        // into the catalog
	Identity   rng.Stream // named by the seed, the population and their ordinal in it
	Population string
	Ordinal    uint64
	Again      bool   // they are to have another body after this one
	Behavior   string // to start in

	At      navmesh.Point
	Facing  geom.Vec2     // they are already walking that way
	Goal    navmesh.Point // ground that is short of people, for someone who may go anywhere to go first
	HasGoal bool
	Leader  int32 // the slot of their group's leader, who entered just before; or −1

	Relation person.Relation // to the leader's group; by default as that says
	Apart    bool            // they are of it, but do not follow the leader

	AtRest bool    // they only look that way
	Delay  float64 // seconds before their behaviour starts
	Exit   string  // the name or tag of the exits assigned to them

	Errand *behavior.Errand // the trip that they are to travel, or nil

	FirstFill bool // they come with a player who joins or teleports: see [Manager.Relocate]
}

// Tick is what populations know of a step.
type Tick struct {
	Seconds float64 // its length
	Clock   float64 // seconds since midnight
	Viewers []Viewer
}

// Viewer is a player or a camera.
type Viewer struct {
	Key       uint32 // a new one is a join
	Eye, Look geom.Vec3
	FOV       float32 // radians from corner to corner; zero is a wide view
}
