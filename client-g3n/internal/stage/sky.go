package stage

import (
	"math"

	"github.com/throng-crowd/throng/client-g3n/internal/picture"
	"github.com/throng-crowd/throng/client-g3n/internal/sketch"
	"github.com/throng-crowd/throng/client-g3n/internal/view"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/lighting"
	"github.com/throng-crowd/throng/internal/rng"
)

// Air is the colour of the sky and the haze, in display light.
type Air struct {
	Horizon geom.Vec3 // which far things fade to
	Glare   geom.Vec3 // added to it towards the sun
	ToSun   geom.Vec3

	haze, floor         float32 // at the height of the floor
	zenith, ground, sun geom.Vec3
}

// Haze returns the metres at which half of a thing's colour is the air's. The haze lies low, so a level is clear from above.
func (a Air) Haze(eye geom.Vec3) float32 {
	const depth, headroom = 25, 5 // metres
	return a.haze * (1 + max(eye.Y-a.floor-headroom, 0)/depth)
}

func newAir(light *lighting.Baked, across float32) Air {
	sun := picture.RGB(light.Sun)
	low := 1 - geom.Abs(light.ToSun.Y) // a low sun shines through more air
	return Air{
		Horizon: picture.RGB(light.Horizon), Glare: sun.Scale((0.15 + 0.5*low*low) / max(1, sun.X, sun.Y, sun.Z)), ToSun: light.ToSun,
		haze:   min(max(0.7*across, 190), 600),
		zenith: picture.RGB(light.Zenith), ground: picture.RGB(light.Ground), sun: sun,
	}
}

// glare returns what the sun adds to the air in a direction. haze in the shaders' common.glsl agrees.
func (a Air) glare(towards geom.Vec3) geom.Vec3 {
	g := max(towards.Dot(a.ToSun), 0)
	g *= g
	return a.Glare.Scale(g * g)
}

func (a Air) at(towards geom.Vec3) geom.Vec3 {
	if towards.Y < 0 {
		return a.Horizon.Lerp(a.ground, min(-1.5*towards.Y, 0.7)).Add(a.glare(towards))
	}
	return a.Horizon.Lerp(a.zenith, min(1.2*geom.Sqrt(towards.Y), 1)).Add(a.glare(towards).Scale(1 - 0.7*geom.Sqrt(towards.Y)))
}

func direction(heading, pitch float32) geom.Vec3 {
	return view.Pose{Heading: heading, Pitch: pitch}.Forward()
}

// sky returns a dome with the sun and some clouds. Colours at corners cost a software
// renderer far less than a formula at every pixel.
func (a Air) sky() *sketch.Marks {
	const around, rings = 40, 14
	sky := &sketch.Marks{}
	corner := func(i, j int) sketch.Vertex {
		t := float32(j) / rings // rings crowd at the horizon, where the colour changes fastest
		d := direction(float32(i%around)*2*math.Pi/around, t*geom.Abs(t)*math.Pi/2)
		return sketch.Vertex{At: d, Color: picture.Shown(a.at(d), 1)}
	}
	for j := -rings; j < rings; j++ {
		for i := range around {
			sky.Solids = append(sky.Solids, corner(i, j), corner(i+1, j), corner(i+1, j+1), corner(i, j), corner(i+1, j+1), corner(i, j+1))
		}
	}
	if a.sun != (geom.Vec3{}) {
		spot{at: a.ToSun, wide: 0.11, high: 0.11, light: a.sun.Scale(4), alpha: 0.55}.draw(sky, a.ToSun)
		spot{at: a.ToSun, wide: 0.026, high: 0.026, core: 0.8, light: a.sun.Scale(20), alpha: 1}.draw(sky, a.ToSun)
	}
	a.clouds(sky)
	return sky
}

func (a Air) clouds(sky *sketch.Marks) {
	const clouds, puffs = 22, 4
	r := rng.New(7)
	for i := range clouds {
		heading, pitch := (float32(i)+r.Float32())*2*math.Pi/clouds, 0.1+0.55*r.Float32()*r.Float32()
		size := (0.05 + 0.06*r.Float32()) * (0.7 + 1.5*pitch)
		for puff := range puffs {
			d := direction(heading+(float32(puff)-1.5)*size*0.7, pitch+size*0.22*r.Float32())
			light := a.Horizon.Scale(1.15).Add(a.Glare.Scale(0.7)).Add(a.glare(d))
			spot{at: d, wide: size * (0.8 + 0.6*r.Float32()), high: size * (0.13 + 0.12*r.Float32()), core: 0.45, light: light, alpha: 0.5}.draw(sky, d)
		}
	}
}
