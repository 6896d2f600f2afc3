package people

import (
	"math"

	"github.com/throng-crowd/throng/client-g3n/internal/skeleton"
	"github.com/throng-crowd/throng/internal/character"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/scene"
	"github.com/throng-crowd/throng/protocol"
)

// Fallen is the mood of someone who has no hit points left.
const Fallen = "fallen"

const fallSeconds = 0.7

// fall is how someone lies. Few models have a clip for that, so the whole body is tipped over.
type fall struct {
	down    bool
	share   float32 // of the way to the ground
	heading float32 // along which there is room
	slope   float32 // radians by which the head is above the feet
}

// lies reports whether a pose is to be tipped over. The built-in behaviour names "sit" as the nearest clip that
// every model has. If a world names another that the model has, that is its own way of falling.
func (p *Person) lies(pose *protocol.Pose) bool {
	if pose.Mood != Fallen && pose.Clip != "lie" {
		return false
	}
	return pose.Clip == "sit" || p.costume.Model.Clip(pose.Clip) == p.costume.Idle
}

// tumble follows someone down, or up again. Whoever lies there when first seen is not seen to fall.
func (p *Person) tumble(pose *protocol.Pose, feet geom.Vec3, ground *scene.BVH, dt float32) {
	f, down := &p.fall, p.lies(pose)
	if down && !f.down {
		f.heading, f.slope = p.restingPlace(feet, ground)
		if p.seen == 0 {
			f.share, p.Heading, p.act = 1, f.heading, action{name: "idle", weight: 1}
		}
	}
	if f.down = down; !down {
		dt = -dt
	}
	f.share = min(max(f.share+dt/fallSeconds, 0), 1)
}

// restingPlace finds the heading nearest to their own along which the body is in no wall, and the ground's slope there.
func (p *Person) restingPlace(feet geom.Vec3, ground *scene.BVH) (heading, slope float32) {
	half, most := p.Height()/2, float32(-1)
	for _, turn := range [...]float32{0, 1, -1, 2, -2, 3} {
		try, room := p.Heading+turn*math.Pi/6, half
		for _, end := range [...]float32{1, -1} {
			if hit, ok := ground.Cast(feet.Add(geom.Vec3{Y: footReach}), geom.Facing(try).Scale(end).At(0), half); ok {
				room = min(room, hit.Distance)
			}
		}
		if room > most {
			heading, most = try, room
		}
	}
	along := geom.Facing(heading).Scale(0.7 * half).At(0)
	head, underHead := groundAt(ground, feet.Sub(along))
	heels, underHeels := groundAt(ground, feet.Add(along))
	if underHead && underHeels {
		slope = float32(math.Atan2(float64(head.At.Y-heels.At.Y), float64(2*along.Len())))
	}
	return heading, slope
}

// tipped is the share, gathering speed as a fall does.
func (f fall) tipped() float32 { return f.share * f.share }

func (f fall) pose(bones *skeleton.Skeleton, pose []character.Matrix) {
	bones.Tip(pose, f.tipped(), f.slope)
}
