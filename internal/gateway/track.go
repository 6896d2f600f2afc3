package gateway

import (
	"math"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/protocol"
)

// units keep a walker's velocity within two bytes of msgpack, and a heading within one.
var units = protocol.Units{Position: positionUnit, Velocity: velocityUnit, Heading: headingUnit}

const (
	positionUnit = 0.01 // metres
	velocityUnit = 0.02 // m/s
	headings     = 128
	headingUnit  = 2 * math.Pi / headings
)

// tiers allow an error of about a fifth of a degree of the view at their far edges.
var tiers = [...]protocol.Tier{
	{Within: 15, Horizontal: 0.05, Vertical: 0.08, Heading: 0.25},
	{Within: 35, Horizontal: 0.15, Vertical: 0.15, Heading: 0.5},
	{Horizontal: 0.25, Vertical: 0.25, Heading: 0.8},
}

// track is a straight line, in units.
type track struct {
	start      uint32 // tick
	x, y, z    int32
	vx, vy, vz int16
	heading    uint8
}

func newTrack(tick uint32, at, vel geom.Vec3, heading float32) track {
	position := func(x float32) int32 { return int32(count(x, positionUnit, math.MaxInt32)) }
	velocity := func(v float32) int16 { return int16(count(v, velocityUnit, math.MaxInt16)) }
	return track{
		start: tick, x: position(at.X), y: position(at.Y), z: position(at.Z),
		vx: velocity(vel.X), vy: velocity(vel.Y), vz: velocity(vel.Z),
		heading: uint8(count(heading, headingUnit, math.MaxInt32) & (headings - 1)),
	}
}

// count returns the nearest whole number of units, from −most to most.
func count(x float32, unit, most float64) int64 {
	return int64(min(max(math.Round(float64(x)/unit), -most), most))
}

// holds reports whether the track is within the tier's tolerance, that many seconds after its start.
func (t *track) holds(tier *protocol.Tier, seconds float64, at geom.Vec3, heading float32) bool {
	off := func(from int32, v int16, x float32) float64 {
		return float64(from)*positionUnit + float64(v)*velocityUnit*seconds - float64(x)
	}
	dx, dy, dz := off(t.x, t.vx, at.X), off(t.y, t.vy, at.Y), off(t.z, t.vz, at.Z)
	turn := float64(t.heading)*headingUnit - float64(heading)
	turn -= 2 * math.Pi * math.RoundToEven(turn/(2*math.Pi))
	return dx*dx+dz*dz <= tier.Horizontal*tier.Horizontal && math.Abs(dy) <= tier.Vertical && math.Abs(turn) <= tier.Heading
}

func (t *track) wire(id, tick uint32) protocol.Track {
	return protocol.Track{ID: id, Age: tick - t.start, X: t.x, Y: t.y, Z: t.z, VX: t.vx, VY: t.vy, VZ: t.vz, Heading: t.heading}
}
