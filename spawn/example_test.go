package spawn_test

import (
	"context"
	"fmt"
	"log"
	"math"

	"github.com/paulmach/orb"
	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/spawn"
)

// lawn is a game's geometry: a flat square with nothing on it, which is its own navmesh.
type lawn struct{ orb.Bound }

func (lawn) Hits(_ orb.Point, into []float64) []float64    { return append(into, 0) }
func (lawn) Overlaps(centre r3.Vec, radius float64) bool   { return centre.Y <= radius }
func (lawn) Polygons() int                                 { return 1 }
func (l lawn) Outline(_ int, into []orb.Point) []orb.Point { return append(into, l.ToRing()[:4]...) }
func (lawn) Height(int, orb.Point) float64                 { return 0 }
func (lawn) Reachable(int) bool                            { return true }

func (l lawn) Snap(p r3.Vec, within float64) (spawn.Spot, bool) {
	return spawn.Spot{At: r3.Vec{X: p.X, Z: p.Z}}, l.Contains(orb.Point{p.X, -p.Z}) && math.Abs(p.Y) <= within
}

func (lawn) Walk(from, to spawn.Spot, most float64) bool {
	return r3.Norm(r3.Sub(from.At, to.At)) <= most
}

// game keeps its people in an array, by slot.
type game struct {
	points []spawn.Point
	people []r3.Vec
}

func (g *game) Blocked(from, to r3.Vec) bool { return false }
func (g *game) Position(slot int) r3.Vec     { return g.people[slot] }
func (g *game) Enter(a spawn.Arrival)        { g.people[a.Slot] = a.At }
func (g *game) Exit(slot int)                {}

func (g *game) Beside(point int, offset r3.Vec) (r3.Vec, bool) {
	return r3.Add(g.points[point].At, offset), true
}

func Example() {
	level := lawn{orb.Bound{Min: orb.Point{-25, -25}, Max: orb.Point{25, 25}}}
	baked, err := spawn.Bake(context.Background(), level, level, spawn.Grid{
		Bounds: level.Bound, Spacing: 2.5, NavmeshDistance: 0.5, TestHeight: 1, TestRadius: 0.2,
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(baked.Points), "points")

	pool := spawn.NewPool([]int{400, 100}) // adults and children
	g := &game{points: baked.Points, people: make([]r3.Vec, pool.Slots())}
	spawner := spawn.NewSpawner(baked.Points, pool, g, spawn.Config{
		Areas:   []spawn.Area{{Radius: 72, Density: 0.05}},
		Chances: []float64{4, 1},
		Gap:     0.6,
	})

	spawner.Step(0.05, []spawn.Viewer{{Key: 1, Eye: r3.Vec{Y: 1.6}, Look: r3.Vec{Z: -1}}})
	fmt.Println(pool.Live(), "people while a player is there")
	spawner.Step(1, nil)
	fmt.Println(pool.Live(), "when the player has gone")
	// Output:
	// 400 points
	// 125 people while a player is there
	// 0 when the player has gone
}
