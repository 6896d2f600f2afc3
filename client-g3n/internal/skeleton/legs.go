package skeleton

import (
	"github.com/throng-crowd/throng/internal/character"
	"github.com/throng-crowd/throng/internal/geom"
)

// leg is three bones, whose pivots are the hip, the knee and the ankle.
type leg struct{ thigh, shin, foot int }

// legsOf returns none unless each foot hangs from two bones of its own.
func legsOf(m *character.Model) (legs []leg) {
	for _, foot := range m.Feet {
		if foot < 0 || m.Bones[foot].Parent < 0 {
			return nil
		}
		shin := m.Bones[foot].Parent
		legs = append(legs, leg{m.Bones[shin].Parent, shin, foot})
	}
	if legs[0].thigh < 0 || legs[1].thigh < 0 || legs[0].thigh == legs[1].thigh {
		return nil
	}
	return legs
}

// HasLegs reports whether [Skeleton.Plant] can move the feet, which are the model's Feet.
func (s *Skeleton) HasLegs() bool { return len(s.legs) > 0 }

// Plant raises each foot by some metres, as far as its leg reaches. The hips stay, and the soles keep their tilt.
func (s *Skeleton) Plant(pose []character.Matrix, lift [2]float32) {
	for i, l := range s.legs {
		if geom.Abs(lift[i]) < 1e-3 {
			continue
		}
		hip, knee, ankle := s.Joint(pose, l.thigh), s.Joint(pose, l.shin), s.Joint(pose, l.foot)
		newKnee, newAnkle := bend(hip, knee, ankle, ankle.Add(geom.Vec3{Y: lift[i]}))

		upper := carry(between(knee.Sub(hip), newKnee.Sub(hip)), hip, hip)
		s.move(pose, l.thigh, upper)
		lower := carry(between(upper.Point(ankle).Sub(newKnee), newAnkle.Sub(newKnee)), newKnee, newKnee)
		s.move(pose, l.shin, lower)
		both := product(&lower, &upper)
		level := inverse(&both)
		shift(&level, newAnkle.Sub(ankle))
		s.move(pose, l.foot, level)
	}
}

// bend returns where the knee and the ankle go when the ankle reaches for a target.
func bend(hip, knee, ankle, target geom.Vec3) (newKnee, newAnkle geom.Vec3) {
	thigh, shin := knee.Dist(hip), ankle.Dist(knee)
	along := target.Sub(hip).Unit()
	reach := min(max(target.Dist(hip), geom.Abs(thigh-shin)+1e-4), thigh+shin)
	if reach <= 0 {
		return knee, ankle
	}
	// The knee points as it did, and forwards if the leg was straight.
	out := knee.Sub(hip.Lerp(ankle, thigh/(thigh+shin))).Add(geom.Vec3{Z: 0.1 * thigh})
	out = out.Sub(along.Scale(out.Dot(along))).Unit()
	down := (thigh*thigh - shin*shin + reach*reach) / (2 * reach)
	newKnee = hip.Add(along.Scale(down)).Add(out.Scale(geom.Sqrt(max(thigh*thigh-down*down, 0))))
	return newKnee, hip.Add(along.Scale(reach))
}
