package scene

import (
	"github.com/paulmach/orb"

	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/scene/geo"
)

// Map is what a level that was made from a map knows besides its triangles. All in it is in plan
// coordinates, in metres from the level's own origin.
type Map struct {
	Projection geo.Projection
	Bounds     orb.Bound
	GroundCost float64 // of a metre where nothing is mapped; zero if that cannot be walked on
	Paths      []Path
	Surfaces   []Surface // they cover the bounds, and do not overlap
	Notes      []string  // what was made up, because the map lacks it
}

// Path is the middle line of a way that is mapped for walking on: a footway, steps or a minor road.
type Path struct {
	ID    string // as in "way/123"
	Line  orb.LineString
	Width float64
}

// Surface is all the ground of one kind.
type Surface struct {
	Kind   string     // a key of [MapCosts], or "crossing" or "building"
	Cost   float64    // zero if it cannot be walked on
	Paved  bool       // it is a footway, a square, steps, a minor road or a crossing
	Pieces []orb.Ring // convex and closed
}

// MapSettings say how a map becomes a level.
type MapSettings struct {
	Bounds     *[4]float64 `json:"bounds" doc:"The part of the map to use: [west, south, east, north] in degrees. Default: round the buildings."`
	Margin     float64     `json:"margin" min:"0" max:"2000" doc:"How far the default bounds reach beyond the buildings, m."`
	Origin     *[2]float64 `json:"origin" doc:"The [longitude, latitude] at which east and north are zero. Default: the middle of the bounds."`
	Heights    [2]float64  `json:"heights" min:"2" max:"1000" doc:"The range from which a building with no height and no levels gets one, m."`
	Storey     float64     `json:"storey" min:"2" max:"10" doc:"The height of one of a building's levels, m."`
	Seed       uint64      `json:"seed" doc:"Chooses those heights, and the buildings' colours."`
	Costs      MapCosts    `json:"costs" doc:"How many metres of footway a metre of each surface is worth to someone choosing a route: 1 or more, or 0 where nobody may walk."`
	CrossingAt string      `json:"crossings_from" enum:"motorway,trunk,primary,secondary,tertiary,unclassified,residential,service,none" doc:"The least class of road that is a main road, which may be crossed only at crossings."`
	Private    string      `json:"private" enum:"open,shut" doc:"Whether people may use the ways and gates that are tagged private, as a campus's own may."`
	Credit     *string     `json:"credit" doc:"Shown wherever the map is. Default: OpenStreetMap's."`
}

// MapCosts are the costs of walking a metre.
type MapCosts struct {
	Footway  float64 `json:"footway" min:"0" max:"1000" doc:"Footways, paths, cycleways, pavements, platforms, passages and crossings."`
	Square   float64 `json:"square" min:"0" max:"1000" doc:"Squares and pedestrian streets."`
	Steps    float64 `json:"steps" min:"0" max:"1000" doc:"Steps."`
	Road     float64 `json:"road" min:"0" max:"1000" doc:"Minor roads and car parks."`
	MainRoad float64 `json:"main_road" min:"0" max:"1000" doc:"Main roads, away from their crossings."`
	Railway  float64 `json:"railway" min:"0" max:"1000" doc:"Railways, away from their crossings. Tramways do not count."`
	Grass    float64 `json:"grass" min:"0" max:"1000" doc:"Lawns, parks, pitches and fields."`
	Wood     float64 `json:"wood" min:"0" max:"1000" doc:"Woods, scrub and flower beds."`
	Water    float64 `json:"water" min:"0" max:"1000" doc:"Ponds, rivers and the sea."`
	Barrier  float64 `json:"barrier" min:"0" max:"1000" doc:"Walls, fences and hedges, away from their gates."`
	Ground   float64 `json:"ground" min:"0" max:"1000" doc:"Where nothing is mapped."`
}

// SetDefaults sets what a map gets when the world says nothing.
func (s *MapSettings) SetDefaults() {
	*s = MapSettings{Margin: 50, Heights: [2]float64{7, 16}, Storey: 3.2, Seed: 1, CrossingAt: "tertiary", Private: "open"}
	s.Costs.SetDefaults()
}

// SetDefaults gives few different costs, since every border between two is cut into the navmesh.
func (c *MapCosts) SetDefaults() {
	*c = MapCosts{Footway: 1, Square: 1, Steps: 1, Road: 1, Grass: 1.5, Wood: 3, Ground: 1.5}
}

// ByKind returns the costs by their keys.
func (c MapCosts) ByKind() map[string]float64 {
	return map[string]float64{
		"footway": c.Footway, "square": c.Square, "steps": c.Steps, "road": c.Road, "main_road": c.MainRoad, "railway": c.Railway,
		"grass": c.Grass, "wood": c.Wood, "water": c.Water, "barrier": c.Barrier, "ground": c.Ground,
	}
}

func (s *MapSettings) check(at diag.Scope) {
	if b := s.Bounds; b != nil && !(b[0] < b[2] && b[1] < b[3] && geo.Globe.Contains(orb.Point{b[0], b[1]}) && geo.Globe.Contains(orb.Point{b[2], b[3]})) {
		at.In("bounds").Errorf("these are not the bounds of a map; write [west, south, east, north] in degrees, as in [8.66, 49.41, 8.68, 49.42]")
	}
	if s.Origin != nil && !geo.Globe.Contains(*s.Origin) {
		at.In("origin").Errorf("this is not on the globe; write [longitude, latitude] in degrees")
	}
	if s.Heights[0] > s.Heights[1] {
		at.In("heights").Errorf("the heights are the wrong way round; write [%v, %v]", s.Heights[1], s.Heights[0])
	}
	for kind, cost := range s.Costs.ByKind() {
		if cost > 0 && cost < leastCost {
			at.In("costs", kind).Errorf("a cost is 1 or more, or 0 where nobody may walk; to favour this surface, raise the costs of the others")
		}
	}
}
