// Package view holds the camera: what it sees, and where on the screen.
//
// A [Camera] is a pose and a lens. [Camera.Frustum] culls, [Camera.Project] and
// [Camera.Ray] go between the level and the screen, and a [Rig] moves the camera
// as the player asks.
package view

import (
	"math"

	"github.com/throng-crowd/throng/internal/geom"
)

// Near is the distance of the near clipping plane, in metres. Its corners must stay
// closer to the eye than the navmesh's inset lets a wall come.
const Near = 0.1

// DefaultFOV is the vertical field of view, in radians.
const DefaultFOV = 58 * math.Pi / 180

// Pose is where a camera is and which way it looks.
type Pose struct {
	Eye     geom.Vec3
	Heading float32 // see [geom.Vec2.Heading]
	Pitch   float32 // radians above the horizon
}

// Forward returns the unit vector along the line of sight.
func (p Pose) Forward() geom.Vec3 {
	sin, cos := math.Sincos(float64(p.Pitch))
	return geom.Facing(p.Heading).Scale(float32(cos)).At(float32(sin))
}

// Axes returns the screen's right and up, and the line of sight.
func (p Pose) Axes() (right, up, forward geom.Vec3) {
	right, forward = geom.Facing(p.Heading).Perp().At(0), p.Forward()
	return right, right.Cross(forward), forward
}

// Towards returns the pose at eye that looks at target.
func Towards(eye, target geom.Vec3) Pose {
	d := target.Sub(eye)
	return Pose{eye, d.Flat().Heading(), float32(math.Atan2(float64(d.Y), float64(d.Flat().Len())))}
}

// Camera is a pose with a lens and a screen.
type Camera struct {
	Pose
	FOV           float32 // from the top of the screen to the bottom, radians
	Far           float32 // metres
	Width, Height float32 // of the screen, in points; (0, 0) is its top left
}

// Slopes returns the tangents of half the view's width and half its height.
func (c Camera) Slopes() (across, up float32) {
	up = float32(math.Tan(float64(c.FOV) / 2))
	return up * c.Width / c.Height, up
}

// Diagonal returns the field of view from corner to corner, in radians.
func (c Camera) Diagonal() float32 {
	across, up := c.Slopes()
	return 2 * float32(math.Atan(math.Hypot(float64(across), float64(up))))
}

// Focal returns how many points tall a metre looks from a metre away.
func (c Camera) Focal() float32 {
	_, up := c.Slopes()
	return c.Height / 2 / up
}

// Matrix takes a point relative to the eye to clip space. It is stored by column.
func (c Camera) Matrix() [16]float32 {
	r, u, f := c.Axes()
	across, up := c.Slopes()
	r, u = r.Scale(1/across), u.Scale(1/up)
	z := f.Scale((c.Far + Near) / (c.Far - Near))
	return [16]float32{
		r.X, u.X, z.X, f.X,
		r.Y, u.Y, z.Y, f.Y,
		r.Z, u.Z, z.Z, f.Z,
		0, 0, -2 * c.Far * Near / (c.Far - Near), 0,
	}
}

// Project returns where p is on the screen, which may be past its edges, and whether it is in front of the camera.
func (c Camera) Project(p geom.Vec3) (x, y float32, ahead bool) {
	right, up, forward := c.Axes()
	d := p.Sub(c.Eye)
	depth := d.Dot(forward)
	if depth < Near {
		return 0, 0, false
	}
	scale := c.Focal() / depth
	return c.Width/2 + d.Dot(right)*scale, c.Height/2 - d.Dot(up)*scale, true
}

// Ray returns the unit vector from the eye through a point of the screen.
func (c Camera) Ray(x, y float32) geom.Vec3 {
	right, up, forward := c.Axes()
	return forward.Scale(c.Focal()).Add(right.Scale(x - c.Width/2)).Add(up.Scale(c.Height/2 - y)).Unit()
}

// Turn returns the shortest turn from one heading to another, from −π to π.
func Turn(from, to float32) float32 {
	const whole = 2 * math.Pi
	d := to - from
	return d - whole*float32(geom.Floor(d/whole+0.5))
}

// Ease returns the share of a gap to close in dt seconds, so that it shrinks by a factor
// of e every lag seconds at any frame rate.
func Ease(dt, lag float32) float32 { return 1 - float32(math.Exp(float64(-dt/lag))) }
