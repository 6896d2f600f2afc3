package people

import (
	"math"

	"github.com/throng-crowd/throng/client-g3n/internal/skeleton"
	"github.com/throng-crowd/throng/client-g3n/internal/view"
	"github.com/throng-crowd/throng/internal/character"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/scene"
)

const (
	gazeLag    = 0.18 // seconds
	mostTurn   = 1.2  // radians of the head to either side
	outOfSight = 2.1  // radians: they do not try to look at someone farther round
	mostNod    = 0.5  // radians up or down

	footReach = 0.5  // metres above or below the track at which ground is believed
	footLag   = 0.04 // seconds in which a foot takes to a new step
	hipLag    = 0.09 // seconds
)

// gaze is how the head is turned on the body, in radians.
type gaze struct{ left, up float32 }

// footing is the height of the ground under each foot and under the hips, above the track. They are smoothed.
type footing struct {
	feet [2]float32
	hips float32
}

// pose fills in the bones of someone near, and returns the height at which their model stands.
func (c *Crowd) pose(p *Person, layers []skeleton.Layer, pose []character.Matrix) float32 {
	bones := p.costume.Skeleton
	bones.Blend(layers, pose)
	if p.fall.share > 0 {
		p.fall.pose(bones, pose)
		return p.Feet.Y
	}
	want, share := c.gazeOf(p), view.Ease(p.undrawn, gazeLag)
	p.gaze = gaze{p.gaze.left + (want.left-p.gaze.left)*share, p.gaze.up + (want.up-p.gaze.up)*share}
	bones.Look(pose, p.gaze.left, p.gaze.up)

	p.footing.follow(p.groundUnderFeet(c.setting.Ground, pose), p.undrawn)
	f := p.footing
	bones.Plant(pose, [2]float32{(f.feet[0] - f.hips) / p.look.Height, (f.feet[1] - f.hips) / p.look.Height})
	return p.Feet.Y + f.hips
}

func (c *Crowd) gazeOf(p *Person) gaze {
	if p.watching == 0 {
		return gaze{}
	}
	player := c.Find(p.watching)
	if player == nil {
		return gaze{}
	}
	to := player.Crown().Sub(p.Crown())
	left := view.Turn(p.Heading, to.Flat().Heading())
	if geom.Abs(left) > outOfSight {
		return gaze{}
	}
	up := float32(math.Atan2(float64(to.Y), float64(to.Flat().Len())))
	return gaze{min(max(left, -mostTurn), mostTurn), min(max(up, -mostNod), mostNod)}
}

// groundUnderFeet returns the height of the ground under each foot, above the track.
func (p *Person) groundUnderFeet(ground *scene.BVH, pose []character.Matrix) (heights [2]float32) {
	if p.seated {
		return heights // the seat is not the ground
	}
	ahead := geom.Facing(p.Heading).Scale(p.look.Girth)
	for i, foot := range p.costume.Model.Feet {
		under := p.Feet
		if p.costume.Skeleton.HasLegs() {
			// The ball of the foot is a little ahead of the ankle.
			ankle := p.costume.Skeleton.Joint(pose, foot)
			under = under.Add(ahead.Scale(ankle.Z + 0.04*p.costume.Model.Height).Sub(ahead.Perp().Scale(ankle.X)).At(0))
		}
		if hit, ok := groundAt(ground, under); ok {
			heights[i] = hit.At.Y - p.Feet.Y
		}
	}
	return heights
}

// follow lowers the hips to the lower foot, since a leg can bend but not stretch.
func (f *footing) follow(ground [2]float32, dt float32) {
	for i := range f.feet {
		f.feet[i] += (ground[i] - f.feet[i]) * view.Ease(dt, footLag)
	}
	f.hips += (min(ground[0], ground[1]) - f.hips) * view.Ease(dt, hipLag)
}

// groundAt finds the surface that someone at a point of their track stands on. Its normal points up.
func groundAt(ground *scene.BVH, at geom.Vec3) (scene.Hit, bool) {
	hit, ok := ground.Cast(at.Add(geom.Vec3{Y: footReach}), geom.Vec3{Y: -1}, 2*footReach)
	if hit.Normal.Y < 0 {
		hit.Normal = hit.Normal.Scale(-1)
	}
	return hit, ok && hit.Normal.Y > 0.5
}
