package figure

import (
	"math"

	"github.com/throng-crowd/throng/internal/geom"
)

// pose is a figure at one moment.
type pose struct {
	*Figure
	shift vec             // of the hips, from the bind pose
	turns [boneCount]turn // each relative to the bone's parent
}

func (f *Figure) rest() *pose {
	p := &pose{Figure: f}
	for b := range p.turns {
		p.turns[b] = unturned
	}
	return p
}

// carry turns the chest, and the head so that it keeps looking ahead but for the given turn. The hips come first.
func (p *pose) carry(lean, twist float32, look turn) {
	p.turns[chest] = pitch(p.stoop + lean).then(yaw(twist))
	p.turns[head] = look.then(pitch(p.stoop / 4)).then(p.turns[chest].then(p.turns[hips]).inverse())
}

// armPose is an arm's angles in degrees, the same for either side.
type armPose struct {
	forward, out float32 // at the shoulder
	inward       float32 // of the upper arm about itself, which brings a bent forearm across the body
	elbow        float32
	palm         float32 // of the hand about the forearm; at zero the palm faces the thigh, and at 90 back
	wrist        float32 // towards the palm
}

func (p *pose) holdArm(s side, a armPose) {
	mirror := float32(s)
	p.turns[upperArm.on(s)] = yaw(-mirror * a.inward).then(roll(mirror * a.out)).then(pitch(-a.forward - p.stoop/2))
	p.turns[forearm.on(s)] = yaw(-mirror * a.palm / 2).then(pitch(-a.elbow))
	p.turns[hand.on(s)] = roll(-mirror * a.wrist).then(yaw(-mirror * a.palm / 2))
}

// footing is where an ankle is, and how its foot is turned.
type footing struct {
	ankle vec
	turn  turn
}

// hipJoint returns where a leg hangs from.
func (p *pose) hipJoint(s side) vec {
	return p.pivot(hips).Add(p.shift).Add(p.turns[hips].of(p.offset(thigh.on(s))))
}

func (f *Figure) legLength() float32 { return (hipHeight - ankleHeight) * f.tall }

// plant bends a leg, knee forwards, so that its foot is as given. The thigh is as long as the shin.
func (p *pose) plant(s side, to footing) {
	reach := to.ankle.Sub(p.hipJoint(s))
	degrees := func(y, x float32) float32 { return float32(math.Atan2(float64(y), float64(x)) / degree) }
	splay := roll(degrees(reach.X, -reach.Y))
	ahead := degrees(reach.Z, geom.Sqrt(reach.X*reach.X+reach.Y*reach.Y))
	bend := float32(math.Acos(float64(min(1, reach.Len()/p.legLength()))) / degree)
	upper, lower := pitch(-ahead-bend).then(splay), pitch(-ahead+bend).then(splay)
	p.turns[thigh.on(s)] = upper.then(p.turns[hips].inverse())
	p.turns[shin.on(s)] = lower.then(upper.inverse())
	p.turns[foot.on(s)] = to.turn.then(lower.inverse())
}

// wave is a sine that goes round once as t goes from zero to one.
func wave(t float32) float32 { return geom.Facing(2 * math.Pi * t).X }

// ease goes smoothly from zero to one as t goes from one bound to the other.
func ease(from, to, t float32) float32 {
	u := min(1, max(0, (t-from)/(to-from)))
	return u * u * (3 - 2*u)
}

func mix(a, b, t float32) float32 { return a + (b-a)*t }
