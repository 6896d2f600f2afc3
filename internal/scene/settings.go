package scene

import (
	"maps"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/diag"
)

// Settings say which file is the level and how to read it. Giving Scale, Up or Flip,
// even at its usual value, turns off the check that would suggest it.
type Settings struct {
	File   string            `json:"file" doc:"The level's file, relative to the world file."`
	Scale  *float64          `json:"scale,omitempty" above:"0" doc:"Metres in one of the file's units: 0.01 for centimetres. Default 1."`
	Up     string            `json:"up,omitempty" enum:"y,z,x,-y,-z,-x" doc:"The file's axis that points up. Default y."`
	Flip   *bool             `json:"flip,omitempty" doc:"Turns every face round, for a level that was exported inside out. Default false."`
	Markup map[string]Markup `json:"markup,omitempty" doc:"What meshes are for, by a pattern for their names: * is any text and ? any one character. The longest matching pattern wins."`
	Doors  config.File       `json:"doors,omitzero" doc:"A table of doors and stops: CSV, xlsx or JSON with the columns kind, name, building, and lon and lat on a map or else x and z."`
	Ground *float64          `json:"ground,omitempty" min:"0" max:"5000" doc:"Lays a floor under a model that has none, reaching this far beyond it, m."`
	Map    *MapSettings      `json:"map,omitempty" doc:"How a map becomes a level."`
}

// Check reports settings that cannot be right whatever the file holds.
func (s *Settings) Check(at diag.Scope) {
	if s.File == "" {
		at.In("file").Errorf(`no level is named; write "scene": {"file": "level.glb"}`)
	}
	if s.Map != nil {
		s.Map.check(at.In("map"))
	}
	for _, pattern := range slices.Sorted(maps.Keys(s.Markup)) {
		if m := s.Markup[pattern]; is(m.Collision) && is(m.Decoration) {
			at.In("markup", pattern).Errorf(`a mesh cannot be both "collision" and "decoration"; for neither drawn nor solid, use "ignore"`)
		}
	}
}

// UpAxes lists the values of [Settings.Up], the commonest first.
var UpAxes = []string{"y", "z", "-z", "x", "-x", "-y"}

// Upright turns v by the quarter or half turn that takes the axis up to +Y.
func Upright(v r3.Vec, up string) r3.Vec {
	switch up {
	case "z":
		return r3.Vec{X: v.X, Y: v.Z, Z: -v.Y}
	case "-z":
		return r3.Vec{X: v.X, Y: -v.Z, Z: v.Y}
	case "x":
		return r3.Vec{X: -v.Y, Y: v.X, Z: v.Z}
	case "-x":
		return r3.Vec{X: v.Y, Y: -v.X, Z: v.Z}
	case "-y":
		return r3.Vec{X: v.X, Y: -v.Y, Z: -v.Z}
	}
	return v
}

func is(flag *bool) bool { return flag != nil && *flag }
