package crowd

import "github.com/throng-crowd/throng/internal/geom"

// Stairs is the speed along a stair, as shares of a person's speed on the flat. The speeds that
// the RiMEA guideline gives for three bands of age are all within a few per cent of these shares.
type Stairs struct {
	Up   float64 `json:"up" above:"0" max:"1" doc:"The speed up a stair, along its slope, as a share of the speed on the flat."`
	Down float64 `json:"down" above:"0" max:"1" doc:"The same, going down."`
}

// SetDefaults sets what a world gets when it says nothing.
func (s *Stairs) SetDefaults() { *s = Stairs{Up: 0.335, Down: 0.445} }

const (
	// Ground counts as flat up to the first grade, and as a stair from the second: 11° and 24°.
	flatGrade, stairGrade = 0.2, 0.45
	// gradeSpan is the distance over which a body averages the grade, so that single steps and kerbs hardly count, m.
	gradeSpan = 0.5
)

// share returns the horizontal speed on a grade, which is negative downhill, as a share of that on the flat.
func (s Stairs) share(grade float32) float32 {
	steep, full := grade, float32(s.Up)
	if grade < 0 {
		steep, full = -grade, float32(s.Down)
	}
	if steep <= flatGrade {
		return 1
	}
	stair := min(1, (steep-flatGrade)/(stairGrade-flatGrade))
	return 1 + stair*(full/geom.Sqrt(1+min(1, steep*steep))-1)
}
