package stage

import (
	"math"

	"github.com/throng-crowd/throng/client-g3n/internal/picture"
	"github.com/throng-crowd/throng/client-g3n/internal/sketch"
	"github.com/throng-crowd/throng/internal/geom"
)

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
