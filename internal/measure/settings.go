// Package measure counts people over lines and in areas.
//
// A [Line] and an [Area] take plain steps in plan coordinates, so they serve measured trajectories
// as well as simulated ones.
package measure

import (
	"math"

	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/place"
)

// Settings is a world's "measures".
type Settings struct {
	Lines map[string]LineSettings `json:"lines" doc:"Lines at which the flow is measured, by name."`
	Areas map[string]AreaSettings `json:"areas" doc:"Areas in which density and speed are measured, by name."`
}

// LineSettings is one measuring line.
type LineSettings struct {
	Line config.Line `json:"line" required:"true" short:"true" doc:"A WKT line in plan coordinates (east = x, north = -z), metres. Forward is from its left to its right."`
	Limits
}

// AreaSettings is one measuring area.
type AreaSettings struct {
	Area config.Area `json:"area" required:"true" short:"true" doc:"A WKT polygon in plan coordinates, metres. Density is people over all of it, walls included."`
	Limits
}

// Limits says on which floor, and when, a measure counts.
type Limits struct {
	Heights *[2]float64      `json:"heights" doc:"The lowest and highest floor on which it counts, metres. Needed where it spans several floors."`
	From    config.Duration  `json:"from" doc:"The time into the run from which it counts in the summary."`
	Until   *config.Duration `json:"until" doc:"The time into the run at which it stops counting. Default: the end."`
}

func (l *Limits) atHeight(z float64) bool {
	return l.Heights == nil || z >= l.Heights[0]-place.HeightSlack && z <= l.Heights[1]+place.HeightSlack
}

func (l *Limits) until() float64 {
	if l.Until == nil {
		return math.Inf(1)
	}
	return l.Until.Seconds()
}

// Check reports the mistakes that show without the level.
func (s *Settings) Check(at diag.Scope) {
	for name, line := range s.Lines {
		line.check(at.In("lines", name))
	}
	for name, area := range s.Areas {
		area.check(at.In("areas", name))
	}
}

func (l *Limits) check(at diag.Scope) {
	place.CheckHeights(at.In("heights"), l.Heights)
	if l.until() <= l.From.Seconds() {
		at.In("until").Errorf(`this ends before it begins; make "until" later than %s`, l.From)
	}
}

// CheckOn reports measures that lie on no floor, or on several.
func (s *Settings) CheckOn(at diag.Scope, level place.Level) {
	for name, line := range s.Lines {
		line.checkOn(at.In("lines", name, "line"), "line", name, strip(line.Line), level)
	}
	for name, area := range s.Areas {
		area.checkOn(at.In("areas", name, "area"), "area", name, area.Area, level)
	}
}

func (l *Limits) checkOn(at diag.Scope, kind, name string, area config.Area, level place.Level) {
	if area.Empty() {
		return
	}
	switch covers, stacked := level.Survey(area, l.Heights); {
	case !covers:
		at.Errorf(`the measuring %s %q lies on no floor; its points are east and north, where north is -z, and it must suit any "heights"`, kind, name)
	case stacked && l.Heights == nil:
		at.Errorf(`the measuring %s %q spans several floors; say which with {%q: …, "heights": [low, high]}`, kind, name, kind)
	}
}
