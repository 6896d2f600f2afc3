package view

import (
	"math"

	"github.com/throng-crowd/throng/internal/avatar"
	"github.com/throng-crowd/throng/internal/geom"
)

// Mode says how the camera relates to the player.
type Mode uint8

// The modes.
const (
	FirstPerson Mode = iota // from the player's eyes
	ThirdPerson             // from behind the player's shoulder
	Free                    // flying, while the player stands
)

const (
	steepest   = 89 * math.Pi / 180
	stairLag   = 0.11 // seconds in which the eye closes on a step by a factor of e
	stairSlack = 0.6  // metres by which the eye may trail the feet
	boomLength = 3.8  // metres behind the head
	boomSide   = 0.55 // metres to the right of it
	boomRise   = 0.1  // metres above it
	boomMargin = 0.2  // metres kept between the camera and a wall
	boomLag    = 0.3  // seconds; it lengthens slowly, and shortens at once
)

// Cast returns how far a ray gets through the level, up to far. Its direction is a unit vector.
type Cast func(from, direction geom.Vec3, far float32) float32

// Rig carries the camera.
type Rig struct {
	Pose
	Mode Mode

	floor  float32 // the height of the feet, smoothed
	boom   float32 // metres
	placed bool
}

// Look turns the view right and up by angles in radians.
func (r *Rig) Look(right, up float32) {
	r.Heading = Turn(0, r.Heading-right)
	r.Pitch = min(max(r.Pitch+up, -steepest), steepest)
}

// Fly moves a free camera by metres along the line of sight, to the right, and straight up.
func (r *Rig) Fly(forward, right, up float32) {
	side, _, ahead := r.Axes()
	r.Eye = r.Eye.Add(ahead.Scale(forward)).Add(side.Scale(right)).Add(geom.Vec3{Y: up})
}

// Follow puts the camera where the mode wants it, dt seconds after the last call.
func (r *Rig) Follow(dt float32, feet geom.Vec3, cast Cast) {
	if !r.placed {
		r.floor, r.placed = feet.Y, true
	}
	r.floor += (feet.Y - r.floor) * Ease(dt, stairLag)
	r.floor = min(max(r.floor, feet.Y-stairSlack), feet.Y+stairSlack)
	head := feet.Flat().At(r.floor + avatar.EyeHeight)
	switch r.Mode {
	case FirstPerson:
		r.Eye, r.boom = head, 0
	case ThirdPerson:
		r.Eye = r.behind(dt, head, cast)
	}
}

// behind returns the end of the boom, which stops short of whatever is in its way.
func (r *Rig) behind(dt float32, head geom.Vec3, cast Cast) geom.Vec3 {
	right, up, forward := r.Axes()
	full := forward.Scale(-boomLength).Add(right.Scale(boomSide)).Add(up.Scale(boomRise))
	room := full.Len()
	// Rays to four sides of the camera stand for its width, which a wall seen edge-on would cut.
	for _, side := range [...]geom.Vec3{right, right.Scale(-1), up, up.Scale(-1)} {
		ray := full.Add(side.Scale(2 * boomMargin)).Unit()
		room = min(room, cast(head, ray, full.Len()+boomMargin)-boomMargin)
	}
	room = max(min(room, cast(head, full.Unit(), full.Len()+boomMargin)-boomMargin), 0)
	r.boom = min(room, r.boom+(room-r.boom)*Ease(dt, boomLag))
	return head.Add(full.Unit().Scale(r.boom))
}
