package lighting

import (
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/internal/scene"
	"github.com/throng-crowd/throng/lightprobe"
)

// The values of [Settings.Units].
const (
	unitsAuto        = "auto"
	unitsPhotometric = "photometric"
	unitsRaw         = "raw"
)

const lumensPerWatt = 683

// lightsOf returns a scene with the sky, suns and lamps of a level and its settings, and no geometry.
func lightsOf(level *scene.Scene, s Settings) lightprobe.Scene {
	var lit lightprobe.Scene
	unit := unitOf(level.Lights, s.Units)
	for _, l := range level.Lights {
		light := Color(l.Color).times(l.Intensity * unit)
		switch lamp := (lightprobe.Lamp{At: widen(l.At), Intensity: light, Range: float64(l.Range)}); l.Kind {
		case scene.SunLight:
			lit.Suns = append(lit.Suns, lightprobe.Sun{Direction: widen(l.Direction), Irradiance: light})
		case scene.SpotLight:
			lamp.Direction, lamp.Inner, lamp.Outer = widen(l.Direction), float64(l.Inner), float64(l.Outer)
			fallthrough
		default:
			lit.Lamps = append(lit.Lamps, lamp)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(s.Lamps)) {
		lit.Lamps = append(lit.Lamps, s.Lamps[name].placed(level.Origin))
	}

	var sun Sun
	var sky Sky
	sun.SetDefaults()
	sky.SetDefaults()
	switch {
	case s.Sun != nil:
		lit.Suns = []lightprobe.Sun{s.Sun.shining()}
	case len(lit.Suns) == 0:
		lit.Suns = []lightprobe.Sun{sun.shining()}
	default:
		sky.Intensity *= brightness(brightest(lit.Suns).Irradiance) / brightness(sun.shining().Irradiance)
	}
	if s.Sky != nil {
		sky = *s.Sky
	}
	lit.Sky = lightprobe.Sky{Zenith: sky.Zenith.times(sky.Intensity), Horizon: sky.Horizon.times(sky.Intensity), Ground: sky.Ground.times(sky.Intensity)}
	return lit
}

// unitOf returns the factor on the intensities of a level's lights. glTF asks for candela and lux,
// but many exporters write a renderer's own small numbers, which as candela would light nothing.
func unitOf(lights []scene.Light, units string) float32 {
	const leastCandela, leastLux = 400, 100
	bright := func(l scene.Light) bool {
		return l.Intensity >= leastCandela || l.Kind == scene.SunLight && l.Intensity >= leastLux
	}
	if units == unitsPhotometric || units != unitsRaw && slices.ContainsFunc(lights, bright) {
		return 1.0 / lumensPerWatt
	}
	return 1
}

func brightest(suns []lightprobe.Sun) (best lightprobe.Sun) {
	for _, sun := range suns {
		if brightness(sun.Irradiance) >= brightness(best.Irradiance) {
			best = sun
		}
	}
	return best
}

func (s Sun) shining() lightprobe.Sun {
	up, level := math.Sincos(radians(s.Elevation))
	east, north := math.Sincos(radians(s.Azimuth))
	return lightprobe.Sun{Direction: r3.Vec{X: -east * level, Y: -up, Z: north * level}, Irradiance: s.Color.times(s.Intensity)}
}

func (l Lamp) placed(origin r3.Vec) lightprobe.Lamp {
	lamp := lightprobe.Lamp{At: r3.Sub(vecOf(l.At), origin), Intensity: l.Color.times(l.Intensity), Range: float64(l.Range)}
	if l.Direction != nil {
		lamp.Direction, lamp.Inner, lamp.Outer = vecOf(l.Direction), radians(l.Inner), radians(l.Outer)
	}
	return lamp
}

func vecOf(p *[3]float64) r3.Vec { return r3.Vec{X: p[0], Y: p[1], Z: p[2]} }

// housing returns how far round a lamp its own bulb or lantern reaches, if that would shut its light in.
func housing(g lightprobe.Geometry, at r3.Vec) float64 {
	const largest, margin = 0.5, 0.02 // metres
	farthest := 0.0
	for i := range 27 {
		if dir := (r3.Vec{X: float64(i%3 - 1), Y: float64(i/3%3 - 1), Z: float64(i/9 - 1)}); dir != (r3.Vec{}) {
			hit, ok := g.Cast(at, r3.Unit(dir))
			if !ok || hit.Distance > largest {
				return 0
			}
			farthest = max(farthest, hit.Distance)
		}
	}
	return 1.1*farthest + margin
}
