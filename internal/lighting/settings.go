package lighting

import (
	"maps"
	"math"
	"slices"

	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/limit"
)

// The values of [Settings.Quality].
const (
	Off     = "off"
	Draft   = "draft"
	Default = "default"
	High    = "high"
)

// Settings is a world's "light". The zero value bakes a fair afternoon at the default quality.
type Settings struct {
	Quality  string          `json:"quality" enum:"off,draft,default,high" doc:"How carefully light is baked. With off, nothing is traced and nothing casts a shadow."`
	Bounces  *int            `json:"bounces" min:"0" max:"16" doc:"How many times light is reflected on its way to what it lights. Default: 2, or 4 at high quality."`
	Texel    *float32        `json:"texel" min:"0.02" max:"16" doc:"Distance between the lightmap's samples, in metres. Default: as fine as the quality and the level's size allow."`
	Seed     int             `json:"seed" min:"0" doc:"Chooses the rays; another seed gives the same light with other noise."`
	Sun      *Sun            `json:"sun" doc:"The sun. It replaces any in the level file. Default: the level's, or else an afternoon sun."`
	Sky      *Sky            `json:"sky" doc:"The sky. Default: pale blue, in proportion to the level's own sun if it has one."`
	Lamps    map[string]Lamp `json:"lamps" doc:"Point and spot lights by name, in addition to those in the level file."`
	Units    string          `json:"units" enum:"auto,photometric,raw" doc:"How to read the intensities of the level file's lights: photometric divides candela and lux by 683, raw takes them as they are, and auto chooses raw only if all would otherwise be too dim to see."`
	Exposure *float32        `json:"exposure" above:"0" max:"1000000" doc:"Factor on all light when it is drawn; it changes no probe. Default: chosen from the light where people walk."`
	Ambient  *float32        `json:"ambient" min:"0" max:"2" doc:"Light added everywhere when drawing, where 1 is full daylight; it changes no probe. Default: 0.03, rising to 0.4 where many people would be in the dark."`
	Probes   ProbeSettings   `json:"probes" doc:"Where the light probes go."`
}

// SetDefaults fills in what a world may leave out.
func (s *Settings) SetDefaults() {
	*s = Settings{Quality: Default, Units: unitsAuto}
	s.Probes.SetDefaults()
}

// Sun is parallel light from one direction.
type Sun struct {
	Elevation float32 `json:"elevation" min:"-90" max:"90" doc:"Height above the horizon, in degrees."`
	Azimuth   float32 `json:"azimuth" min:"-360" max:"360" doc:"Compass bearing of the sun, in degrees: 0 is north (−z) and 90 is east (+x)."`
	Color     Color   `json:"color" doc:"Its colour."`
	Intensity float32 `json:"intensity" min:"0" max:"1000000" doc:"Irradiance on a surface that faces it, as a sun's strength in Blender: π makes white paint as bright as a sky of intensity 1. Zero is no sun."`
}

// SetDefaults gives a warm afternoon sun in the south-west.
func (s *Sun) SetDefaults() {
	*s = Sun{Elevation: 48, Azimuth: 215, Color: Color{1, 0.93, 0.8}, Intensity: 2.6}
}

// Sky is light from all round, in a gradient of three colours.
type Sky struct {
	Zenith    Color   `json:"zenith" doc:"Colour straight up."`
	Horizon   Color   `json:"horizon" doc:"Colour at the horizon."`
	Ground    Color   `json:"ground" doc:"Colour below the horizon, beyond the edge of the level."`
	Intensity float32 `json:"intensity" min:"0" max:"1000000" doc:"Radiance of a white sky: 1 gives open ground an irradiance of π. Zero is no sky."`
}

// SetDefaults gives a clear pale-blue sky.
func (s *Sky) SetDefaults() {
	*s = Sky{Zenith: Color{0.33, 0.55, 1}, Horizon: Color{0.8, 0.9, 1}, Ground: Color{0.4, 0.38, 0.35}, Intensity: 0.5}
}

// Lamp is a point light, or a spot light if it has a direction.
type Lamp struct {
	At        *[3]float64 `json:"at" doc:"Where it is, [x, y, z] in metres. Required."`
	Color     Color       `json:"color" doc:"Its colour."`
	Intensity float32     `json:"intensity" min:"0" max:"1000000000" doc:"Irradiance one metre away, in the unit of the sun's intensity. One is 683 candela."`
	Range     float32     `json:"range" min:"0" doc:"Distance at which it has faded to nothing, in metres. Zero is unlimited."`
	Direction *[3]float64 `json:"direction" doc:"Makes it a spot light that shines this way, [x, y, z]."`
	Inner     float32     `json:"inner" min:"0" max:"90" doc:"Angle from a spot's axis at which it starts to fade, in degrees."`
	Outer     float32     `json:"outer" above:"0" max:"90" doc:"Angle from a spot's axis at which it has faded to nothing, in degrees."`
}

// SetDefaults gives a white lamp that lights the ground three metres below about as the sun does.
func (l *Lamp) SetDefaults() { *l = Lamp{Color: Color{1, 1, 1}, Intensity: 20, Outer: 45} }

// ProbeSettings says where the probes go.
type ProbeSettings struct {
	Spacing   *float32       `json:"spacing" min:"0.25" max:"100" doc:"Distance between columns of probes, in metres; they stand on spawn points, so are never closer than those. Default: 2, or 4 at draft quality."`
	Heights   []float32      `json:"heights" doc:"Heights of the layers above the ground, in metres: two or more, rising. Default: [0.5, 1.7]."`
	Boxes     map[string]Box `json:"boxes" doc:"Boxes to fill with more probes, by name."`
	ThinAbove *int           `json:"thin_above" min:"0" doc:"With more probes than this, those that stand in even light are thinned out. Default: 4000."`
}

// SetDefaults leaves everything to the quality and the level.
func (p *ProbeSettings) SetDefaults() { *p = ProbeSettings{} }

// Box is a grid of probes that the designer adds. It has probes at its corners, but none inside a solid.
type Box struct {
	Min     *[3]float64 `json:"min" doc:"Its lowest corner, [x, y, z] in metres. Required."`
	Max     *[3]float64 `json:"max" doc:"Its highest corner, [x, y, z] in metres. Required."`
	Spacing float64     `json:"spacing" min:"0.05" doc:"Greatest distance between its probes along each axis, in metres."`
}

// SetDefaults gives a probe every metre.
func (b *Box) SetDefaults() { *b = Box{Spacing: 1} }

// steps returns how many intervals the box has along an axis.
func (b Box) steps(axis int) float64 { return math.Ceil((b.Max[axis]-b.Min[axis])/b.Spacing - 1e-6) }

// Check reports what the settings' tags cannot.
func (s *Settings) Check(at diag.Scope) {
	for _, name := range slices.Sorted(maps.Keys(s.Lamps)) {
		s.Lamps[name].check(at.In("lamps", name))
	}
	s.Probes.check(at.In("probes"))
}

func (l Lamp) check(at diag.Scope) {
	if l.At == nil {
		at.Errorf(`a lamp needs a position; add "at": [x, y, z]`)
	}
	if l.Direction != nil && *l.Direction == [3]float64{} {
		at.In("direction").Errorf("a direction cannot be zero; [0, -1, 0] shines straight down")
	}
	if l.Inner > l.Outer {
		at.In("inner").Errorf(`the inner angle (%g°) is wider than the outer (%g°); lower it, or raise "outer"`, l.Inner, l.Outer)
	}
}

func (p *ProbeSettings) check(at diag.Scope) {
	const mostLayers = 8
	if n := len(p.Heights); p.Heights != nil && (n < 2 || n > mostLayers) {
		at.In("heights").Errorf("probes need from 2 to %d layers, not %d; try [0.5, 1.7]", mostLayers, n)
	}
	below := float32(0)
	for i, height := range p.Heights {
		if height <= below {
			at.In("heights").Index(i).Errorf("each layer must be above the ground and the layer before; make this more than %g", below)
		}
		below = max(below, height)
	}
	total := 0.0
	for _, name := range slices.Sorted(maps.Keys(p.Boxes)) {
		box, at := p.Boxes[name], at.In("boxes", name)
		switch {
		case box.Min == nil || box.Max == nil:
			at.Errorf(`a box needs two corners; give "min": [x, y, z] and "max": [x, y, z]`)
		case box.Min[0] > box.Max[0] || box.Min[1] > box.Max[1] || box.Min[2] > box.Max[2]:
			at.In("max").Errorf(`"max" is below "min" along an axis; swap those two numbers`)
		default:
			total += (box.steps(0) + 1) * (box.steps(1) + 1) * (box.steps(2) + 1)
			if err := limit.BoxProbes.Check(total, `shrink this box or raise its "spacing"`); err != nil {
				at.Errorf("%v", err)
				return
			}
		}
	}
}
