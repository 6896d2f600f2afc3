// Package spawnpoint bakes a level's spawn points: it gives package spawn the level's solids and
// navmesh, and keeps the result as a [Set]. It also chooses the [DefaultStart], which every point must reach.
package spawnpoint

import (
	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/diag"
)

// Settings is a world's "spawn_points".
type Settings struct {
	Spacing         float64           `json:"spacing" min:"0" max:"100" doc:"From one ray of the grid to the next, m. 0 chooses: 2, or more on a level with over 0.5 km² to walk on."`
	Bounds          *Region           `json:"bounds" doc:"The part of the level that gets points. Default: all of it."`
	NavmeshDistance float64           `json:"navmesh_distance" above:"0" max:"10" doc:"How far from the navmesh a ray's hit may lie, m. The point is moved onto the navmesh."`
	TestHeight      float64           `json:"test_height" above:"0" max:"20" doc:"How far above a point the centre is of the ball that must be clear of solids, m."`
	TestRadius      float64           `json:"test_radius" min:"0" max:"10" doc:"The radius of that ball, m. Above navmesh.radius it keeps points out of narrow ways."`
	LayerDistance   float64           `json:"layer_distance" min:"0" max:"1000" doc:"The least drop from one point to the next on the same ray, m."`
	Exclude         map[string]Region `json:"exclude" doc:"Areas that get no points, by name. People may still walk there."`
}

// SetDefaults sets what a world gets when it says nothing.
func (s *Settings) SetDefaults() {
	*s = Settings{NavmeshDistance: 0.5, TestHeight: 1, TestRadius: 0.2, LayerDistance: 1.5}
}

// Check reports settings that contradict each other.
func (s *Settings) Check(at diag.Scope) {
	if s.TestRadius >= s.TestHeight {
		at.In("test_radius").Errorf(`a ball of radius %g m at a height of %g m touches the ground everywhere; lower "test_radius" or raise "test_height"`,
			s.TestRadius, s.TestHeight)
	}
	if s.Spacing > 0 && s.Spacing < finestSpacing {
		at.In("spacing").Errorf("a spacing of %g m is finer than people can stand; write %g or more, or 0 to let the bake choose", s.Spacing, finestSpacing)
	}
	if s.Bounds != nil {
		s.Bounds.check(at.In("bounds"))
	}
	for name, r := range s.Exclude {
		r.check(at.In("exclude", name))
	}
}

// RulesOut reports whether no point may lie at p, which is in the level's own coordinates.
func (s *Settings) RulesOut(p r3.Vec) bool {
	for _, r := range s.Exclude {
		if r.contains(p) {
			return true
		}
	}
	return s.Bounds != nil && !s.Bounds.contains(p)
}

// Region is part of a level.
type Region struct {
	Area    config.Area `json:"area" short:"true" doc:"A WKT polygon in plan coordinates (east = x, north = -z), m. Default: everywhere."`
	Heights *[2]float64 `json:"heights" doc:"The lowest and highest floor, m. Default: every floor."`
}

func (r *Region) check(at diag.Scope) {
	switch {
	case r.Area.Empty() && r.Heights == nil:
		at.Errorf(`this says nothing of where it is; give it an "area", "heights" or both`)
	case r.Heights != nil && r.Heights[0] > r.Heights[1]:
		at.In("heights").Errorf("the heights are the wrong way round; write [%v, %v]", r.Heights[1], r.Heights[0])
	}
}

func (r *Region) contains(p r3.Vec) bool {
	const slack = 0.05 // metres, so that heights of [0, 3] hold floors modelled at exactly 0 and 3
	if r.Heights != nil && (p.Y < r.Heights[0]-slack || p.Y > r.Heights[1]+slack) {
		return false
	}
	return r.Area.Empty() || r.Area.Contains(p.X, -p.Z)
}
