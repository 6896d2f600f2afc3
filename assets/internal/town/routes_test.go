package town

import (
	"math"
	"testing"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/navmesh/meshtest"
)

// bend is a corner that a route goes round: to the right if hand is 1, and to the left if it is −1.
type bend struct{ x, z, hand float32 }

// tautLength is that of a string pulled between two points, round a circle of the given radius at each bend.
func tautLength(from, to flat, radius float32, bends []bend) float32 {
	var length, lastHeading float64
	at := bend{from.X, from.Z, 0}
	for _, next := range append(bends, bend{to.X, to.Z, 0}) {
		dx, dz, across := float64(next.x-at.x), float64(next.z-at.z), float64(radius*(next.hand-at.hand))
		tangent := math.Sqrt(dx*dx + dz*dz - across*across)
		heading := math.Atan2(dz, dx) - math.Atan2(across, tangent)
		length += tangent + float64(radius*at.hand)*math.Remainder(heading-lastHeading, 2*math.Pi)
		at, lastHeading = next, heading
	}
	return float32(length)
}

func TestRoutesMatchTheGeometry(t *testing.T) {
	const up, right, left = TerraceHeight, 1, -1
	mouthSouth, mouthNorth := Bridge.Z1-Parapet, Bridge.Z0+Parapet
	mesh := walkable(t)
	searcher := navmesh.NewSearcher(mesh)
	for name, route := range map[string]struct {
		from, to vec
		bends    []bend
	}{
		"straight up the stairs":    {xyz(20, 0, -40), xyz(45, up, -40), nil},
		"up the stairs and round":   {xyz(20, 0, -40), xyz(39.5, up, -12), []bend{{WestStairs.X1, WestStairs.Z1 - Parapet, right}}},
		"under the bridge":          {xyz(59.5, 0, -10), xyz(59.5, 0, -40), nil},
		"straight over the bridge":  {xyz(50, up, -24), xyz(78, up, -24), nil},
		"over the bridge, slanting": {xyz(55, up, -14), xyz(74, up, -40), []bend{{Bridge.X0 - Parapet, mouthSouth, right}, {Bridge.X1 + Parapet, mouthNorth, left}}},
		"from under the bridge to its deck": {xyz(69, 0, -24), xyz(66, up, -24), []bend{
			{EastTerrace.X0, EastTerrace.Z1, left},
			{EastStairs.X1, EastStairs.Z0 + Parapet, left}, {EastStairs.X1, EastStairs.Z0 - Parapet, left},
			{Bridge.X1 + Parapet, mouthSouth, left},
		}},
		"to the floor above in the hall": {xyz(0, 0, -46), xyz(0, up, -46), []bend{
			{HallStairs.X0, HallStairs.Z1, right}, {HallStairs.X0, HallStairs.Z1 - Parapet, right},
			{HallStairs.X1, HallStairs.Z1 - Parapet, right}, {HallStairs.X1, HallStairs.Z1 + banister, right},
		}},
		"through the alley": {xyz(7, 0, 26), xyz(35, 0, 36), []bend{{Alley.X0, Alley.Z0, left}, {Alley.X1, Alley.Z1, right}}},
	} {
		want := tautLength(route.from.Flat(), route.to.Flat(), mesh.Inset(), route.bends)
		from, to := meshtest.At(t, mesh, route.from.X, route.from.Y, route.from.Z), meshtest.At(t, mesh, route.to.X, route.to.Y, route.to.Z)
		// Walls lie on the voxel grid, so each bend may be a cell or so out.
		tolerance := 0.01 + 0.25*float32(len(route.bends))
		for _, ends := range [][2]navmesh.Point{{from, to}, {to, from}} {
			_, got, ok := searcher.Route(ends[0], ends[1], nil)
			t.Logf("%s: %.2f m, and %.2f m from the geometry", name, got, want)
			if !ok || geom.Abs(got-want) > tolerance {
				t.Errorf("%s: found %v, %.2f m long; want %.2f ± %.2f m", name, ok, got, want, tolerance)
			}
		}
	}
}
