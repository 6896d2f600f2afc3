package figure

import (
	"math"

	"gonum.org/v1/gonum/num/quat"
	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/internal/geom"
)

type bone uint8

// Each limb's bones come as a left one and then a right one; see [bone.on].
const (
	hips bone = iota
	chest
	head
	upperArm
	_
	forearm
	_
	hand
	_
	thigh
	_
	shin
	_
	foot
	_
	boneCount
)

// side is the sign of X on that side of the body.
type side float32

const left, right side = 1, -1

var sides = []side{left, right}

func (b bone) on(s side) bone {
	if s == right && b >= upperArm {
		return b + 1
	}
	return b
}

// An adult's measures, in metres.
const (
	ankleHeight = 0.08
	kneeHeight  = 0.49
	hipHeight   = 0.9
	chinHeight  = 1.48
	legSpread   = 0.088 // from the middle
	heelReach   = 0.07  // behind the ankle
	toeReach    = 0.17  // before it
)

// joint is where a bone turns. In the bind pose no bone is turned, and the legs hang straight down.
type joint struct {
	name   string
	parent bone // the hips are their own
	at     vec
}

var skeleton = func() (joints [boneCount]joint) {
	joints[hips] = joint{"Hips", hips, xyz(0, hipHeight, 0)}
	joints[chest] = joint{"Chest", hips, xyz(0, 1.08, 0)}
	joints[head] = joint{"Head", chest, xyz(0, 1.5, 0)}
	for b, j := range map[bone]joint{
		upperArm: {"UpperArm", chest, xyz(0.17, 1.365, 0)},
		forearm:  {"Forearm", upperArm, xyz(0.212, 1.12, 0)},
		hand:     {"Hand", forearm, xyz(0.235, 0.89, 0)},
		thigh:    {"Thigh", hips, xyz(legSpread, hipHeight, 0)},
		shin:     {"Shin", thigh, xyz(legSpread, kneeHeight, 0)},
		foot:     {"Foot", shin, xyz(legSpread, ankleHeight, 0)},
	} {
		joints[b.on(left)] = joint{j.name + ".L", j.parent.on(left), j.at}
		joints[b.on(right)] = joint{j.name + ".R", j.parent.on(right), xyz(-j.at.X, j.at.Y, j.at.Z)}
	}
	return joints
}()

// pivot returns a bone's joint in the bind pose.
func (f *Figure) pivot(b bone) vec { return f.stretch(skeleton[b].at) }

// offset returns where a bone's joint lies from its parent's.
func (f *Figure) offset(b bone) vec {
	if b == hips {
		return f.pivot(hips)
	}
	return f.pivot(b).Sub(f.pivot(skeleton[b].parent))
}

// turn is a rotation.
type turn quat.Number

var unturned = turn{Real: 1}

const degree = math.Pi / 180

// pitch tips what points up forwards, and so swings a hanging limb back. Angles are in degrees.
func pitch(angle float32) turn { return about(r3.Vec{X: 1}, angle) }

// yaw turns to the left.
func yaw(angle float32) turn { return about(r3.Vec{Y: 1}, angle) }

// roll swings a hanging limb to the left.
func roll(angle float32) turn { return about(r3.Vec{Z: 1}, angle) }

func about(axis r3.Vec, angle float32) turn { return turn(r3.NewRotation(float64(angle)*degree, axis)) }

// then returns t followed by next.
func (t turn) then(next turn) turn { return turn(quat.Mul(quat.Number(next), quat.Number(t))) }

func (t turn) inverse() turn { return turn(quat.Conj(quat.Number(t))) }

func (t turn) of(v vec) vec { return geom.Local(r3.Rotation(t).Rotate(v.World(r3.Vec{})), r3.Vec{}) }
