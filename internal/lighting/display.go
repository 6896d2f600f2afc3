package lighting

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/lightprobe"
)

// Display is what a client needs besides the probes and the map.
type Display struct {
	Exposure float32 // already part of the map and of Shade
	Ambient  float32 // likewise
	Glow     float32 // the factor on a material's emission

	Zenith, Horizon, Ground Color     // the sky as it is drawn, exposed already
	Sun                     Color     // display light on a surface that faces the sun; zero if there is none
	ToSun                   geom.Vec3 // unit
}

const leastAmbient, mostAmbient = 0.03, 0.4

// ambientShape is the factors on 1, y, z and x of a normal. The tilt tells one wall from the next in the dark.
var ambientShape = [4]float32{0.8, 0.2, 0.1, -0.06}

// display chooses how to draw a level, from the light in the open and where people walk.
func display(lit lightprobe.Scene, open lightprobe.SH, walked []lightprobe.SH, s Settings) Display {
	if len(walked) == 0 {
		walked = []lightprobe.SH{open}
	}
	levels := make([]float32, len(walked))
	for i := range walked {
		levels[i] = level(&walked[i])
	}
	slices.Sort(levels)
	d := Display{Exposure: exposure(levels, level(&open))}
	if s.Exposure != nil {
		d.Exposure = *s.Exposure
	}
	// Ambient light makes up what the darkest fifth of the ground lacks, unless the designer has chosen the exposure.
	const enough = 0.25
	d.Ambient = leastAmbient
	if lack := 1 - d.Exposure*levels[len(levels)/5]/enough; lack > 0 && s.Exposure == nil {
		d.Ambient += (mostAmbient - leastAmbient) * lack * lack
	}
	if s.Ambient != nil {
		d.Ambient = *s.Ambient
	}
	sun := brightest(lit.Suns)
	d.Glow, d.Sun, d.ToSun = d.Exposure, colorOf(sun.Irradiance, d.Exposure/math.Pi), narrow(sun.Direction).Scale(-1).Unit()
	// An eye that has opened up indoors would see the sky as plain white.
	skyExposure := d.Exposure / max(1, d.Exposure*brightness(lit.Sky.Horizon)/0.9)
	d.Zenith, d.Horizon, d.Ground = colorOf(lit.Sky.Zenith, skyExposure), colorOf(lit.Sky.Horizon, skyExposure), colorOf(lit.Sky.Ground, skyExposure)
	return d
}

// level returns how brightly a probe lights the ground and a person on it, as irradiance over π.
func level(sh *lightprobe.SH) float32 {
	allRound := brightness(lightprobe.RGB{R: sh[0], G: sh[1], B: sh[2]}) * Diffuse[0]
	return (allRound + brightness(sh.Irradiance(r3.Vec{Y: 1}))/math.Pi) / 2
}

// exposure shows the better-lit ground as daylight, but never so that the open air would be glaring.
func exposure(levels []float32, open float32) float32 {
	const daylight, mostGain, most = 0.75, 2.5, 1e6
	bright := max(levels[len(levels)*4/5], open/mostGain)
	if bright < daylight/most {
		return 1
	}
	return daylight / bright
}

// paint returns the lightmap as display light.
func (d Display) paint(baked *lightprobe.Lightmap, g *geometry) Map {
	m := Map{Width: baked.Width, Height: baked.Height, Pixels: make([]byte, 0, 4*len(baked.Texels)), UVs: corners(baked.Front)}
	if g.twoSided {
		m.BackUVs = corners(baked.Back)
	}
	encode := func(light float32) byte { return byte(min(255, 255*geom.Sqrt(1.004*(1-1/(1+light)))+0.5)) }
	for _, t := range baked.Texels {
		const floor = 0.15 // the share of ambient light that even a crack gets
		facing := ambientShape[0] + ambientShape[1]*t.Normal[1] + ambientShape[2]*t.Normal[2] + ambientShape[3]*t.Normal[0]
		ambient, light := d.Ambient*facing*(floor+(1-floor)*t.Openness), colorOf(t.Irradiance, d.Exposure/math.Pi)
		m.Pixels = append(m.Pixels, encode(light[0]+ambient), encode(light[1]+ambient), encode(light[2]+ambient), 255)
	}
	return m
}

func corners(triangles [][3][2]float32) [][2]float32 {
	uvs := make([][2]float32, 0, 3*len(triangles))
	for _, t := range triangles {
		uvs = append(uvs, t[:]...)
	}
	return uvs
}

// openAir returns the light of the sky and suns over endless grey ground.
func openAir(lit lightprobe.Scene) lightprobe.SH {
	lit = lightprobe.Scene{Geometry: plain{}, Sky: lit.Sky, Suns: lit.Suns}
	set, err := lightprobe.Bake(context.Background(), lit, []r3.Vec{{Y: 1}}, lightprobe.Options{Bounces: 1, Noise: 0.01, Workers: 1})
	if err != nil {
		panic(err) // it has geometry, a finite position and no deadline
	}
	return set.Probe(0).SH
}

// plain is the plane y = 0, seen from above.
type plain struct{}

func (plain) Cast(from, dir r3.Vec) (lightprobe.Hit, bool) {
	return lightprobe.Hit{Distance: -from.Y / dir.Y, Normal: r3.Vec{Y: 1}}, dir.Y < -1e-6
}
func (plain) Blocked(_, to r3.Vec) bool { return to.Y < 0 }
func (plain) Inside(p r3.Vec) bool      { return p.Y < 0 }
func (plain) Surface(lightprobe.Hit) lightprobe.Surface {
	return lightprobe.Surface{Albedo: lightprobe.RGB{R: 0.35, G: 0.35, B: 0.35}}
}
