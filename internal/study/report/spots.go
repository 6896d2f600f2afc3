package report

import (
	"math"

	"github.com/paulmach/orb"

	"github.com/throng-crowd/throng/internal/study/report/chart"
	"github.com/throng-crowd/throng/internal/study/report/ground"
)

// spots are points by floor, at most one in each square of a grid, so that any number of people make a bounded picture.
type spots struct {
	plan   *ground.Plan
	side   float64
	taken  map[[3]int]bool
	points map[int]orb.LineString
}

// newSpots returns those of one variant, which shares the page with the others.
func (s *study) newSpots(v *variant) *spots {
	const allSquares = 60_000
	plan := v.runs[0].plan
	width, height := plan.Size()
	side := math.Sqrt(width * height * float64(len(s.variants)*len(plan.Floors)) / allSquares)
	return &spots{plan, side, map[[3]int]bool{}, map[int]orb.LineString{}}
}

// add passes over a point that is not on the plan.
func (s *spots) add(at orb.Point, height float64) {
	floor := s.plan.FloorAt(height)
	square := [3]int{floor, int(math.Floor(at[0] / s.side)), int(math.Floor(at[1] / s.side))}
	if s.plan.Holds(at) && !s.taken[square] {
		s.taken[square], s.points[floor] = true, append(s.points[floor], at)
	}
}

// layer returns a floor's points in a style, if it has any.
func (s *spots) layer(floor int, key chart.Key) (_ ground.Layer, ok bool) {
	return ground.Layer{Key: key, Paths: []orb.LineString{s.points[floor]}}, s.points[floor] != nil
}
