package record

// Plan is the ground that a run took place on, to draw its results over.
type Plan struct {
	Version int     `json:"version"`
	Inset   float64 `json:"inset"`            // the real walls lie so far outside the floors' rims
	Cell    float64 `json:"cell"`             // the side of a [Cell]
	Credit  string  `json:"credit,omitempty"` // to be shown with it

	Floors []Floor `json:"floors"` // from the lowest; one, unless some ground lies above other ground
	Places []Shape `json:"places"` // those that have an area, and every exit, refuge and point of interest
	Lines  []Shape `json:"lines"`  // measuring lines, each one open ring
	Areas  []Shape `json:"areas"`  // measuring areas

	Sites []Site `json:"sites,omitempty"`
	Map   *Map   `json:"map,omitempty"` // if the level was made from one
}

// The kinds of [Site].
const (
	Door = "door"
	Stop = "stop"
)

// Site is a door or a stop.
type Site struct {
	Name string `json:"name"`
	Kind string `json:"kind"`
	Of   string `json:"of,omitempty"` // a door's building, as the timetable or else the level calls it
	At   XY     `json:"at"`
}

// Map is what a map says of the ground, besides where one can walk.
type Map struct {
	Origin     XY        `json:"origin"`      // the longitude and latitude at which east and north are zero
	GroundCost float64   `json:"ground_cost"` // of a metre where nothing is mapped; zero if that cannot be walked on
	Unmapped   float64   `json:"unmapped"`    // that ground's share of all that is not built on
	Surfaces   []Surface `json:"surfaces"`    // all the rest
}

// Surface is all the ground of one kind, as in scene.Surface.
type Surface struct {
	Kind   string  `json:"kind"`
	Cost   float64 `json:"cost"`
	Paved  bool    `json:"paved,omitempty"`
	Pieces [][]XY  `json:"pieces"` // convex, and not closed
}

// XY is a position in plan.
type XY = [2]float64

// Floor is the walkable ground from one height up to the next floor's.
type Floor struct {
	From     float64 `json:"from"`
	Height   float64 `json:"height"`   // of its largest piece, to name it by
	Polygons [][]XY  `json:"polygons"` // convex, and not closed
	Rim      [][2]XY `json:"rim"`
}

// Refuge is the kind of the places that shelter people.
const Refuge = "refuge"

// Shape is something named on the plan.
type Shape struct {
	Name   string `json:"name"`
	Kind   string `json:"kind,omitempty"` // of a place
	Floors []int  `json:"floors"`
	Rings  [][]XY `json:"rings"` // outlines and holes, to be filled by the even-odd rule
}

// FloorAt returns the number of the floor that holds a height.
func (p *Plan) FloorAt(height float64) (floor int) {
	for floor+1 < len(p.Floors) && height >= p.Floors[floor+1].From {
		floor++
	}
	return floor
}

// ReadPlan reads a run folder's plan.
func ReadPlan(folder string) (*Plan, error) { return readJSON[Plan](folder, PlanFile) }
