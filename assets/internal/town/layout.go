// Package town generates the bundled town.
//
// X runs east and Z south, in metres. Market Street leads north along x = 0, over High Street at z = 0,
// to the square and its hall. The park lies to the south-west, and the terraces and the station to the east.
package town

import "github.com/throng-crowd/throng/internal/scene"

// Rect is a rectangle of ground, from its north-west corner to its south-east.
type Rect struct{ X0, Z0, X1, Z1 float32 }

// The heights and widths that routes depend on, in metres.
const (
	TerraceHeight = 4.8  // of the terraces, the bridge's deck and the hall's upper floor
	Parapet       = 0.3  // thickness of the walls beside stairs, the bridge and the terraces' edges
	HallWall      = 0.4  // thickness
	HallDoor      = 3.0  // width; it is in the middle of the south wall
	KerbHeight    = 0.12 // the carriageway lies this far below the pavement
)

// The parts of the town. Stairs rise eastwards; their rectangles and the bridge's include the parapets.
var (
	Bounds       = Rect{-110, -110, 110, 110}
	Square       = Rect{-20, -42, 22, -7}
	MarketStreet = Rect{-8, 7, 8, 50}
	Alley        = Rect{8, 29, 32, 30.6}
	Arcade       = Rect{22, -38, 26, -7}
	Hall         = Rect{-13, -58, 13, -42}
	HallStairs   = Rect{-8, -57.6, 4, -54.6}
	WestStairs   = Rect{26, -42, 38, -38}
	WestTerrace  = Rect{38, -58, 58, -7}
	Bridge       = Rect{58, -25.15, 70, -22.85}
	EastTerrace  = Rect{70, -58, 100, -11}
	EastStairs   = Rect{82, -11, 94, -7}
	Park         = Rect{-100, 7, -44, 100}
	DarkLane     = Rect{-100, -39, -44, -31}
	Kiosk        = Rect{82.5, 24, 85.5, 27} // stands on the paving, and has no bottom face
	PumpHouse    = Rect{-84, 76, -80, 80}   // a closed box, sunk in a hill
	eastLanding  = Rect{94, -11, 100, -7}
)

// Build returns the town.
func Build() *scene.Scene {
	t := newTown()
	t.planStreets()
	t.planPark()
	t.planTerraces()
	t.planLandmarks()
	t.planHouses()

	t.layGround()
	t.layKerbs()
	t.raiseHouses()
	t.raiseTerraces()
	t.raiseHall()
	t.raiseArcade()
	t.furnishSquare()
	t.furnishMarket()
	t.furnishStation()
	t.furnishPark()
	t.furnishStreets()
	t.markWays()
	return t.scene
}

func (r Rect) width() float32 { return r.X1 - r.X0 }
func (r Rect) depth() float32 { return r.Z1 - r.Z0 }
func (r Rect) centre() flat   { return flat{X: (r.X0 + r.X1) / 2, Z: (r.Z0 + r.Z1) / 2} }

// Holds reports whether a point lies strictly inside.
func (r Rect) Holds(p flat) bool { return r.X0 < p.X && p.X < r.X1 && r.Z0 < p.Z && p.Z < r.Z1 }

func (r Rect) inset(by float32) Rect { return Rect{r.X0 + by, r.Z0 + by, r.X1 - by, r.Z1 - by} }

// Lookout is a spot on a flat roof, which nobody can reach.
var Lookout = flat{X: 74, Z: 40}
