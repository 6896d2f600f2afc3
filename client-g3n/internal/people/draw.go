package people

import (
	"slices"

	"github.com/throng-crowd/throng/client-g3n/internal/skeleton"
	"github.com/throng-crowd/throng/client-g3n/internal/view"
	"github.com/throng-crowd/throng/internal/geom"
)

const (
	appearSeconds = 0.3   // in which a newcomer fades in
	fadeShare     = 0.08  // of the sight distance, over which people fade out
	closeFade     = 0.2   // metres from the camera, over which someone fades before it would cut them open
	posedHeight   = 56    // points on the screen, from which someone gets a pose of their own
	shadowHeight  = 22    // and from which they get a shadow
	relight       = 0.015 // the share of their distance that someone walks before their light is sampled again
)

// Detail says how finely to draw.
type Detail struct {
	Error     float32 // points on the screen by which a coarse mesh may stray
	Triangles int     // a budget, to keep to which Error is raised
	Whole     bool    // everyone gets their whole mesh
}

// The details for a graphics card, and for a software renderer.
var (
	Fine    = Detail{Error: 0.6, Triangles: 2_000_000}
	Thrifty = Detail{Error: 1.5, Triangles: 110_000}
)

// Viewer is who looks.
type Viewer struct {
	Camera view.Camera
	Detail Detail
	Sight  float32 // metres, horizontally, by which people have faded out; zero is no limit
	Hide   uint32  // someone to draw only the shadow of
	Room   float32 // metres round the camera in which nobody but the player is drawn
}

// Draw fills a drawing with the people in view.
func (c *Crowd) Draw(v Viewer, into *Drawing) {
	c.keepToBudget(into.Triangles, v.Detail)
	into.reset()
	frustum, focal := v.Camera.Frustum(), v.Camera.Focal()
	for _, p := range c.people {
		middle := p.Middle()
		if !frustum.Sphere(middle, p.costume.Model.Radius*max(p.look.Height, p.look.Girth)+footReach) {
			continue
		}
		alpha := min(p.seen/appearSeconds, 1)
		if v.Sight > 0 {
			alpha = min(alpha, (v.Sight-middle.Flat().Dist(v.Camera.Eye.Flat()))/(fadeShare*v.Sight))
		}
		if alpha <= 0 {
			continue
		}
		distance := max(middle.Dist(v.Camera.Eye), view.Near)
		if points := p.Height() * focal / distance; points > shadowHeight {
			c.shadow(p, alpha*min(2*(points/shadowHeight-1), 1), into)
		}
		clearance := p.clearance(v.Camera.Eye)
		if p.ID != c.own {
			clearance -= v.Room
		}
		if alpha = min(alpha, clearance/closeFade); p.ID != v.Hide && alpha > 0 {
			p.sampleLight(c.setting, relight*distance)
			c.draw(p, c.batch(p, v.Detail, focal/distance), alpha, into)
		}
	}
}

// clearance returns about how far a point is from someone's body, which is negative inside it.
func (p *Person) clearance(at geom.Vec3) float32 {
	spine := p.Feet.Flat().At(min(max(at.Y, p.Feet.Y), p.Crown().Y))
	return at.Dist(spine) - 0.16*p.Height()
}

// keepToBudget steers by the last frame, with a wide band in which nothing changes, so that meshes do not flicker.
func (c *Crowd) keepToBudget(triangles int, d Detail) {
	const step, most = 1.15, 3
	switch {
	case d.Whole:
	case triangles > d.Triangles:
		c.coarseness *= step
	case triangles < d.Triangles*2/3:
		c.coarseness /= step
	}
	c.coarseness = min(max(c.coarseness, 1), most)
}

// batch chooses the detail for someone of whom a metre is so many points on the screen.
func (c *Crowd) batch(p *Person, d Detail, points float32) Batch {
	b := Batch{Costume: p.costume, Posed: p.Height()*points > posedHeight}
	if !b.Posed {
		d.Error *= c.coarseness // the few who are near are what the eye rests on, so the many pay for the budget
	}
	if !d.Whole {
		b.Mesh = p.costume.Coarsest(d.Error / (points * p.look.Height))
	}
	return b
}

// sampleLight takes the light from the probes, unless it was taken within some metres.
func (p *Person) sampleLight(s *Setting, within float32) {
	if chest := p.Feet.Lerp(p.Crown(), 0.65); !p.lit || chest.Dist(p.litAt) > within {
		p.light, p.litAt, p.lit = s.Light.Shade(chest), chest, true
	}
}

func (c *Crowd) draw(p *Person, batch Batch, alpha float32, into *Drawing) {
	var room [5]skeleton.Layer
	layers, at, firstBone := p.layers(room[:0]), p.Feet, len(into.Bones)
	if batch.Posed {
		bones := len(p.costume.Model.Bones)
		into.Bones = slices.Grow(into.Bones, bones)[:firstBone+bones]
		at.Y = c.pose(p, layers, into.Bones[firstBone:])
		p.undrawn = 0
	} else if p.fall.tipped() > 0.5 {
		firstBone = p.costume.Lying
	} else {
		firstBone = p.costume.Frame(heaviest(layers))
	}
	one := into.add(batch)
	one.At, one.Alpha, one.FirstBone = at, alpha, float32(firstBone)
	traded := p.fall.tipped() * (p.look.Height - p.look.Girth) // whoever lies is as long as they were tall
	one.Ahead, one.Height = geom.Facing(p.Heading).Scale(p.look.Girth+traded), p.look.Height-traded
	for role, tint := range p.look.Tints {
		one.Tints[role] = Tint{tint, float32(int(1) << p.look.Style)}
	}
	one.setLight(&p.light)
}

func heaviest(layers []skeleton.Layer) (most skeleton.Layer) {
	for _, l := range layers {
		if l.Weight > most.Weight {
			most = l
		}
	}
	return most
}

// shadow lays a soft dark patch on the ground under someone.
func (c *Crowd) shadow(p *Person, strength float32, into *Drawing) {
	const darkness, radius, lift = 0.5, 0.27, 0.015
	under := p.Feet
	if p.seated {
		under.Y -= 0.8 * footReach // to look for the ground from below the seat
	}
	hit, ok := groundAt(c.setting.Ground, under)
	if !ok {
		return
	}
	ahead, size := geom.Facing(p.Heading), radius*p.Height()
	corner := func(u, v float32) ShadowVertex {
		flat := ahead.Scale(u * size * (1 + 0.25*p.stride.moving + 1.3*p.fall.tipped())).Add(ahead.Perp().Scale(v * size))
		return ShadowVertex{hit.At.Add(flat.At(lift - flat.Dot(hit.Normal.Flat())/hit.Normal.Y)), u, v, darkness * strength}
	}
	a, b, d, e := corner(-1, -1), corner(-1, 1), corner(1, 1), corner(1, -1)
	into.Shadows = append(into.Shadows, a, b, d, a, d, e)
}
