package spawn

import "gonum.org/v1/gonum/spatial/r3"

// Host is the game in which a [Spawner] works. It is called only during [Spawner.Step].
type Host interface {
	Occluder
	// Position returns where the feet are of whoever has the slot.
	Position(slot int) r3.Vec
	// Beside returns where someone would stand who walked straight from a point by the
	// horizontal offset, unless something is in the way.
	Beside(point int, offset r3.Vec) (r3.Vec, bool)
	// Enter puts someone in the level. Their slot is checked out already.
	Enter(Arrival)
	// Exit takes someone out. Their slot is checked in afterwards.
	Exit(slot int)
}

// Arrival is someone who appears.
type Arrival struct {
	Slot, Kind int
	Point      int    // index of the point at which, or beside which, they stand
	At         r3.Vec // their feet
	Facing     r3.Vec // horizontal, at length one; start them walking that way
	Goal       int    // index of a point that is short of people: send them there first, if they are free to go; or −1
	Leader     int    // slot of their group's leader, who entered just before; or −1

	FirstFill bool // they come with a viewer's first fill, so may be shown in the middle of something: see [Spawner.Relocate]
}
