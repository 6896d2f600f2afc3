// Package note is how behaviours and populations tell a study what happened to somebody.
//
// A [Note] is something that happened once, and a [Sample] is a value that is read every second.
// Both leave the tick in its frame. A study lists every note, whatever its kind, and makes
// something more of the kinds named here.
package note

import "github.com/throng-crowd/throng/internal/geom"

// The kinds of note that a study understands.
const (
	Role = "role" // Name is what they are, such as "parent". Results are grouped by it, in place of their NPC

	Sheltered   = "sheltered"   // they were taken into the refuge Name. Their body may stay or go
	Unsheltered = "unsheltered" // they came out of it again
	Reunited    = "reunited"    // they found Other, of their family. Only the finder notes it
	Injured     = "injured"     // they were hurt badly enough to slow down; Name is the cause
	Fell        = "fell"        // they can no longer move; Name is the cause
	Told        = "told"        // they heard the guidance Name; Value is 1 if they complied

	Visited = "visited" // they came to the point of interest Name

	TripBegan = "trip_began" // Name is the place that they set out from
	TripEnded = "trip_ended" // Name is the place that they came to; Value is the seconds by which they were late
	Rerouted  = "rerouted"   // they took another way, because of the place Name
)

// Urge names the sample of somebody's urge to leave.
const Urge = "urge"

// Note is something that happened to one person. Its strings must exist already, since a tick makes none.
type Note struct {
	Kind  string
	Name  string  // of a place, a cause or the like; it may be empty
	Value float64 // as the kind defines it
	Other uint32  // the body of somebody else who was part of it, or zero

	// Whoever takes the note fills in the rest: ID and At for a behaviour's, and Who for a population's.
	ID  uint32
	At  geom.Vec3
	Who Who
}

// Who is a person, through all the bodies that they have. With the seed, it is the same person in every variant.
type Who struct {
	Population string
	Ordinal    uint64
}

// Sample is one value of one body, at one moment.
type Sample struct {
	ID    uint32
	Of    int32 // into the names of what the world samples
	Value float64
}
