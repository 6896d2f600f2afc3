package spawnpoint

import (
	"bufio"
	"fmt"
	"io"
	"math"
	"strconv"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/spawn"
)

// Set is a level's spawn points, and the hits that did not become one. Positions are local. It never changes.
type Set struct {
	Spacing  float32 // of the grid, metres
	Points   []Point
	Filled   int // how many of the points, at the end of the list, fill gaps that the grid left
	Rejected []Rejection
}

// Point is a spot at which people may appear.
type Point struct {
	navmesh.Point
	Ground float32 // the walkable ground that it stands for, m²
}

// Rejection is a hit that did not become a point.
type Rejection struct {
	At  geom.Vec3
	Why spawn.Reason
}

// Reasons lists every reason for a rejection, in the order in which they are tested.
var Reasons = []spawn.Reason{spawn.OffNavmesh, spawn.InsideSolid, spawn.Unreachable, spawn.Excluded, spawn.TooClose}

// Explain words a reason for a level designer, with the setting that bears on it.
func Explain(why spawn.Reason) string {
	switch why {
	case spawn.OffNavmesh:
		return "too far from the navmesh (navmesh_distance)"
	case spawn.InsideSolid:
		return "inside a solid, or touching one (test_height, test_radius)"
	case spawn.Unreachable:
		return "no way to the start (start)"
	case spawn.Excluded:
		return "ruled out (bounds, exclude)"
	case spawn.TooClose:
		return "too close under another point (layer_distance)"
	}
	return why.String()
}

// Positions returns where the points are.
func (s *Set) Positions() []geom.Vec3 {
	positions := make([]geom.Vec3, len(s.Points))
	for i, p := range s.Points {
		positions[i] = p.Pos
	}
	return positions
}

// Count returns how many hits were rejected for the reason.
func (s *Set) Count(why spawn.Reason) (n int) {
	for _, r := range s.Rejected {
		if r.Why == why {
			n++
		}
	}
	return n
}

// WriteJSON writes spawn-points.json: a point a line, in the level's own coordinates, to the millimetre.
func (s *Set) WriteJSON(w io.Writer, origin r3.Vec) error {
	out := bufio.NewWriter(w)
	comma := func(i int) string { return ","[:min(i, 1)] }
	fmt.Fprint(out, "{\n  \"version\": 1,\n  \"points\": [")
	for i, p := range s.Points {
		fmt.Fprintf(out, "%s\n    %s", comma(i), triple(p.Pos.World(origin)))
	}
	fmt.Fprint(out, "\n  ],\n  \"rejected\": [")
	for i, r := range s.Rejected {
		fmt.Fprintf(out, "%s\n    {\"at\": %s, \"why\": %q}", comma(i), triple(r.At.World(origin)), r.Why)
	}
	fmt.Fprint(out, "\n  ]\n}\n")
	return out.Flush()
}

func triple(p r3.Vec) string {
	// Adding zero turns −0 into 0.
	short := func(x float64) string { return strconv.FormatFloat(math.Round(x*1000)/1000+0, 'f', -1, 64) }
	return "[" + short(p.X) + ", " + short(p.Y) + ", " + short(p.Z) + "]"
}
