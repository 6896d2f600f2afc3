// Package spawn keeps a crowd round each player, on any geometry, without a player seeing anyone come or go.
//
// To find where people may appear, give [Bake] the level's solids and its walkable surface.
//
// To limit how many there are of each kind, make a [Pool]. It deals in slot numbers: the
// people themselves live in the caller's arrays.
//
// To fill the surroundings, make a [Spawner] from the points, the pool and some [Area]s, and
// step it with the players' views. It calls a [Host] to put people in the level and take them out.
//
// To ask whether any player could see a spot, use a [Lookout].
//
// Space is in metres, right-handed, with Y up. Flat shapes are in plan coordinates:
// east = x, north = −z. Angles are in radians. The same inputs always give the same results.
//
// The interfaces here never gain a method: what a later version can use of a game will be an optional field of
// [Grid] or [Config]. Structs gain fields, so write their literals with field names.
package spawn

import (
	"github.com/paulmach/orb"
	"gonum.org/v1/gonum/spatial/r3"
)

// plan drops the height.
func plan(p r3.Vec) orb.Point { return orb.Point{p.X, -p.Z} }

// across2 returns the squared horizontal distance.
func across2(a, b r3.Vec) float64 { return (a.X-b.X)*(a.X-b.X) + (a.Z-b.Z)*(a.Z-b.Z) }

func apart2(a, b r3.Vec) float64 { return r3.Norm2(r3.Sub(a, b)) }

func lifted(p r3.Vec, by float64) r3.Vec { return r3.Vec{X: p.X, Y: p.Y + by, Z: p.Z} }
