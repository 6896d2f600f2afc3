package place

import (
	"math"
	"slices"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
)

// storey is the difference in height, in metres, beyond which two floors are not the same one.
const storey = 1.5

// Place is a named part of the level, laid onto the navmesh.
type Place struct {
	Name string
	Kind string
	Tags []string

	Written bool // in the world, rather than by the level alone

	Middle geom.Vec3       // what to look at or run from; it need not be on the navmesh
	Goals  []navmesh.Point // where to walk to, spread evenly over it; never empty
	Slots  []Spot
	Line   []Spot          // where those who wait for a slot stand, the first first
	Route  []navmesh.Point // in order

	Interest
	Capacity *int // of a refuge; nil for any number
	Unknown  bool // it is a refuge that people must see, or be told of

	region
}

// Spot is where one person stands or sits.
type Spot struct {
	At   navmesh.Point // where they walk to
	Body geom.Vec2     // where they are then drawn, which for a seat is off the navmesh
	Face geom.Vec2     // the way they look; zero for any
}

// Nearest returns the goal that is nearest to p in a straight line, and how far it is.
func (pl *Place) Nearest(p geom.Vec3) (goal navmesh.Point, distance float32) {
	least := float32(math.MaxFloat32)
	for _, g := range pl.Goals {
		if d := g.Pos.Sub(p).Len2(); d < least {
			goal, least = g, d
		}
	}
	return goal, geom.Sqrt(least)
}

// Distance returns how far p is from the place in a straight line; zero inside it.
func (pl *Place) Distance(p geom.Vec3) float32 {
	if pl.Contains(p) {
		return 0
	}
	_, distance := pl.Nearest(p)
	return distance
}

// Waypoints returns the points by which somebody goes who has been told to go by the place.
func (pl *Place) Waypoints() []navmesh.Point {
	if len(pl.Route) > 0 {
		return pl.Route
	}
	nearest, _ := pl.Nearest(pl.Middle)
	i := slices.Index(pl.Goals, nearest)
	return pl.Goals[i : i+1]
}
