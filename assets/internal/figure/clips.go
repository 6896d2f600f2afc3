package figure

const frameRate = 30

// SeatHeight is that of the seat on which figures sit, in metres. Their hips are then over the origin.
const SeatHeight = 0.45

// clip is a loop. Its function gives the pose a share t of the way round.
type clip struct {
	name   string
	frames int
	at     func(t float32) *pose
}

func (f *Figure) clips() []clip {
	return []clip{
		{"idle", 4 * frameRate, f.idle},
		f.gaitClip("walk", f.walk),
		f.gaitClip("run", f.run),
		{"sit", 4 * frameRate, f.sit},
		{"wave", 40, f.wave},
		{"talk", 3 * frameRate, f.talk},
	}
}

// stand returns a figure at ease, with its weight towards the left foot (1) or the right (−1).
func (f *Figure) stand(weight float32) *pose {
	p := f.rest()
	p.shift = f.stretch(xyz(0.022*weight, -0.004-f.stoop/2000, -f.stoop/500))
	p.turns[hips] = roll(1.5 * weight)
	for _, s := range sides {
		ankle := f.pivot(foot.on(s))
		ankle.X *= 1.2
		p.plant(s, footing{ankle, yaw(9 * float32(s))})
		p.holdArm(s, armPose{forward: -3, out: 3 - 1.5*weight*float32(s), inward: 15, elbow: 14, wrist: 10})
	}
	return p
}

func (f *Figure) idle(t float32) *pose {
	p := f.stand(wave(t))
	p.carry(0.9*wave(2*t), 2*wave(t+0.2), yaw(11*wave(t+0.15)).then(pitch(1.5*wave(2*t+0.3))))
	return p
}

func (f *Figure) wave(t float32) *pose {
	p := f.stand(0.6 + 0.15*wave(t))
	p.carry(-2, -4, roll(5).then(pitch(-3)))
	p.holdArm(right, armPose{forward: 22, out: 78, inward: -80, elbow: 76 + 24*wave(2*t), wrist: -8})
	return p
}

func (f *Figure) talk(t float32) *pose {
	p := f.stand(0.7 * wave(t+0.1))
	p.carry(1+1.5*wave(2*t), 5*wave(t), pitch(4*wave(4*t)*wave(t+0.3)).then(roll(4*wave(t))))
	for i, s := range sides {
		turn := t + 0.45*float32(i) // the hands take turns to make a point
		keen := 0.5 + 0.5*wave(turn)
		p.holdArm(s, armPose{
			forward: 4 + 12*keen, out: 8, inward: 12 - 30*keen, elbow: 45 + 42*keen + 11*keen*wave(4*turn),
			palm: -55 * keen, wrist: -12 * keen,
		})
	}
	return p
}

func (f *Figure) sit(t float32) *pose {
	const cushion = 0.075 // from an adult's hip joint down to the seat
	p := f.rest()
	half := f.legLength() / 2
	hip := xyz(0, SeatHeight+cushion*f.wide, 0.35-0.95*half) // short thighs sit further forward, to clear the edge
	p.shift = hip.Sub(f.pivot(hips))
	p.turns[hips] = pitch(-12)
	p.carry(10+0.8*wave(2*t), 2*wave(t), yaw(16*wave(t+0.05)))
	for _, s := range sides {
		ankle := f.pivot(foot.on(s))
		ankle.X, ankle.Z = ankle.X*1.25, hip.Z+half+0.04*float32(s)
		toes := yaw(8 * float32(s))
		if dangling := hip.Y - half; dangling > ankle.Y+0.1 {
			kick := pitch(-8 + 20*float32(s)*wave(3*t))
			ankle, toes = xyz(ankle.X, hip.Y, hip.Z+half).Add(kick.of(vec{Y: -half})), pitch(15).then(kick)
		}
		p.plant(s, footing{ankle, toes})
		p.holdArm(s, armPose{forward: 16, out: 2, inward: 30, elbow: 50, palm: 70, wrist: -18})
	}
	return p
}
