package stage

import (
	"math"

	"github.com/throng-crowd/throng/client-g3n/internal/picture"
	"github.com/throng-crowd/throng/client-g3n/internal/sketch"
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

func rgb(c [3]float32) geom.Vec3 { return geom.Vec3{X: c[0], Y: c[1], Z: c[2]} }

func newAir(light *lighting.Baked, across float32) Air {
	sun := rgb(light.Sun)
	low := 1 - geom.Abs(light.ToSun.Y) // a low sun shines through more air
	return Air{
		Horizon: rgb(light.Horizon), Glare: sun.Scale((0.15 + 0.5*low*low) / max(1, sun.X, sun.Y, sun.Z)), ToSun: light.ToSun,
		haze:   min(max(0.7*across, 190), 600),
		zenith: rgb(light.Zenith), ground: rgb(light.Ground), sun: sun,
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
	sin, cos := math.Sincos(float64(pitch))
	return geom.Facing(heading).Scale(float32(cos)).At(float32(sin))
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

// spot is an ellipse that fades out from its core to its rim.
type spot struct {
	at         geom.Vec3
	wide, high float32 // its radii
	core       float32 // the share of them that does not fade
	light      geom.Vec3
	alpha      float32
}

// draw adds the spot, square on to a line of sight.
func (s spot) draw(into *sketch.Marks, sight geom.Vec3) {
	const sides = 14
	right := sight.Flat().Unit().Perp().At(0)
	if right == (geom.Vec3{}) {
		right.X = 1
	}
	up := right.Cross(sight)
	// Without a core the middle ring is fainter, which bends the fade like a real glow's.
	middle, strength := s.core, s.alpha
	if s.core == 0 {
		middle, strength = 0.35, 0.3*s.alpha
	}
	centre := sketch.Vertex{At: s.at, Color: picture.Shown(s.light, s.alpha)}
	inner, outer := picture.Shown(s.light, strength), picture.Shown(s.light, 0)
	spoke := func(i int) (sketch.Vertex, sketch.Vertex) {
		d := geom.Facing(float32(i%sides) * 2 * math.Pi / sides)
		rim := right.Scale(d.X * s.wide).Add(up.Scale(d.Z * s.high))
		return sketch.Vertex{At: s.at.Add(rim.Scale(middle)), Color: inner}, sketch.Vertex{At: s.at.Add(rim), Color: outer}
	}
	for i := range sides {
		a, b := spoke(i)
		c, d := spoke(i + 1)
		into.Triangles = append(into.Triangles, centre, a, c, a, b, d, a, d, c)
	}
}
