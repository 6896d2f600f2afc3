package figure

import "github.com/throng-crowd/throng/internal/geom"

// gait is a way of walking or running. A loop is one stride, and starts as the left heel lands.
//
// The feet are placed first, on ground that passes at exactly the gait's speed, and the legs are bent to reach them.
type gait struct {
	speed  float32 // m/s
	frames int     // in a stride

	stance          float32 // the share of a stride for which a foot is down
	lead            float32 // the share of its way under the body that lies ahead of the hips
	strike, pushOff float32 // the foot's pitch as it lands and as it leaves, degrees
	lift            float32 // of an adult's swinging foot, metres
	bob             float32 // of an adult's hips in mid-stance, metres; a runner's is below zero
	lean            float32 // degrees
	swing, elbow    float32 // of the arms, degrees
}

func walking(speed float32, frames int, swing float32) gait {
	return gait{
		speed: speed, frames: frames, stance: 0.6, lead: 0.4, strike: -16, pushOff: 48,
		lift: 0.035, bob: 0.016, lean: 2, swing: swing, elbow: 16,
	}
}

func running(speed float32, frames int) gait {
	return gait{
		speed: speed, frames: frames, stance: 1.0 / 3, lead: 0.36, strike: -8, pushOff: 55,
		lift: 0.2, bob: -0.028, lean: 9, swing: 36, elbow: 84,
	}
}

func (g gait) stride() float32 { return g.speed * float32(g.frames) / frameRate }

// grounded returns the ankle and the pitch of a foot that landed a share t of a stride ago, and is still down.
// It rocks on its heel, lies flat, and rises on its toe.
func (f *Figure) grounded(g gait, t float32) (ankle vec, angle float32) {
	u := t / g.stance
	rise := max(0, u-0.55) / 0.45
	angle = g.strike*(1-ease(0, 0.22, u)) + g.pushOff*rise*rise
	touch := f.stretch(vec{Z: toeReach})
	if angle < 0 {
		touch = f.stretch(vec{Z: -heelReach})
	}
	ground := vec{Z: g.stride() * (g.stance*g.lead - t)}
	return ground.Add(touch).Add(pitch(angle).of(f.stretch(vec{Y: ankleHeight}).Sub(touch))), angle
}

// swinging is like grounded for a foot in the air, a share u of the way to its next landing.
func (f *Figure) swinging(g gait, u float32) (ankle vec, angle float32) {
	from, _ := f.grounded(g, g.stance)
	to, _ := f.grounded(g, 0)
	ankle = from.Lerp(to, ease(0, 1, u))
	// It leaves and lands going backwards under the body, as the ground does.
	ankle.Z -= 0.6 * g.stride() * (1 - g.stance) * u * (1 - u) * (1 - 2*u)
	ankle.Y += g.lift * f.tall * wave(u/2) * (1.5 - u)
	angle = mix(g.pushOff, g.strike, ease(0.05, 0.85, u))
	for _, end := range []float32{toeReach, -heelReach} {
		clearance := 0.025 * f.tall * min(1, 2*wave(u/2))
		ankle.Y = max(ankle.Y, clearance-pitch(angle).of(f.stretch(xyz(0, -ankleHeight, end))).Y)
	}
	return ankle, angle
}

func (f *Figure) footing(g gait, s side, t float32) footing {
	if s == right {
		t += 0.5
	}
	t -= float32(geom.Floor(t))
	ankle, angle := f.grounded(g, t)
	if t > g.stance {
		ankle, angle = f.swinging(g, (t-g.stance)/(1-g.stance))
	}
	ankle.X = f.pivot(foot.on(s)).X * 0.85
	return footing{ankle, pitch(angle)}
}

// sway returns a pose with only the hips placed, and those not yet lowered for the legs to reach the ground.
func (f *Figure) sway(g gait, t float32) *pose {
	p := f.rest()
	midStance := t - g.stance/2
	p.shift = f.stretch(xyz(0.014*wave(midStance+0.25), g.bob*wave(2*midStance+0.25), 0))
	p.turns[hips] = roll(2 * wave(midStance+0.3)).then(yaw(-6 * wave(t+0.25))).then(pitch(g.lean / 2))
	return p
}

// crouch returns how far the hips must sink for both feet to be in reach all through a stride.
func (f *Figure) crouch(g gait) (sink float32) {
	reach := 0.997 * f.legLength()
	for frame := range g.frames {
		t := float32(frame) / float32(g.frames)
		for _, s := range sides {
			leg := f.sway(g, t).hipJoint(s).Sub(f.footing(g, s, t).ankle)
			sink = max(sink, leg.Y-geom.Sqrt(reach*reach-leg.Flat().Len2()))
		}
	}
	return sink
}

func (f *Figure) gaitClip(name string, g gait) clip {
	sink := f.crouch(g)
	return clip{name, g.frames, func(t float32) *pose {
		p := f.sway(g, t)
		p.shift.Y -= sink
		leftAhead := wave(t + 0.24)
		p.carry(g.lean/2, (6+g.swing/4)*leftAhead, pitch(1.2*wave(2*t)))
		for _, s := range sides {
			p.plant(s, f.footing(g, s, t))
			ahead := -float32(s) * leftAhead
			p.holdArm(s, armPose{
				forward: g.swing*ahead - g.elbow/6, out: 3 + g.elbow/14, inward: g.elbow / 4,
				elbow: g.elbow + g.swing*0.45*ahead, wrist: 8,
			})
		}
		return p
	}}
}
