package figure

const (
	trunkSides = 8
	limbSides  = 6
)

// spine binds a vertex to the hips, but for a share that follows the chest.
func spine(share float32) skin { return skin{hips, chest, share} }

// torso returns the rings of a shirt or a jacket, from its hem to its collar.
func (m *model) torso() []ring {
	return []ring{
		{y: 0.9, z: m.belly / 3, rx: 0.164, rz: 0.112 + m.belly/3, dim: 0.15, skin: spine(0)},
		{y: 1.07, z: m.belly / 2, rx: 0.134 + m.belly/2, rz: 0.098 + m.belly*0.8, dim: 0.08, skin: spine(0.5)},
		{y: 1.27, z: 0.006, rx: 0.152, rz: 0.114, skin: spine(1)},
		{y: 1.41, z: -0.008, rx: 0.152, rz: 0.08, skin: spine(1)},
		{y: 1.462, z: -0.008, rx: 0.052, rz: 0.052, skin: spine(1)},
	}
}

func (m *model) trunk() {
	m.onBody("clothes").tube(trunkSides, m.torso()...)
	m.onBody("trousers").tube(trunkSides, rigid(hips,
		ring{y: 0.79, dim: 0.4}, ring{y: 0.83, z: -0.006, rx: 0.13, rz: 0.085, dim: 0.15}, ring{y: 0.92, rx: 0.15, rz: 0.1, dim: 0.3})...)
	m.onBody("skin").tube(limbSides,
		ring{y: 1.44, z: -0.008, rx: 0.05, rz: 0.05, dim: 0.1, skin: only(chest)},
		ring{y: 1.55, rx: 0.046, rz: 0.048, dim: 0.45, skin: only(head)})
}

// arm draws the left arm, or its mirror image.
func (m *model) arm(s side) {
	wrist := ring{x: 0.235, y: 0.895, rx: 0.03, rz: 0.033, dim: 0.1, skin: only(forearm)}
	elbow := ring{x: 0.212, y: 1.12, rx: 0.039, rz: 0.044, dim: 0.06, skin: skin{upperArm, forearm, 0.5}}
	biceps := ring{x: 0.2, y: 1.2, rx: 0.042, rz: 0.049, skin: only(upperArm)}
	shoulder := []ring{
		{x: 0.168, y: 1.37, z: -0.004, rx: 0.046, rz: 0.057, skin: only(upperArm)},
		{x: 0.145, y: 1.416, z: -0.006, skin: skin{upperArm, chest, 0.5}},
	}
	sleeve, flesh := m.onBody("clothes").on(s), m.onBody("skin").on(s)
	if m.summery {
		flesh.tube(limbSides, wrist.grown(-0.003), elbow.grown(-0.004), biceps.grown(-0.006))
		sleeve.tube(limbSides, append([]ring{biceps.grown(-0.008), biceps.grown(0.006)}, shoulder...)...)
	} else {
		sleeve.tube(limbSides, append([]ring{wrist.grown(0.003), elbow, biceps}, shoulder...)...)
	}
	flesh.tube(limbSides, rigid(hand,
		ring{x: 0.222, y: 0.752}, ring{x: 0.229, y: 0.775, rx: 0.013, rz: 0.028},
		ring{x: 0.237, y: 0.84, rx: 0.021, rz: 0.038}, ring{x: 0.235, y: 0.91, rx: 0.022, rz: 0.024, dim: 0.15})...)
	flesh.tube(3, rigid(hand,
		ring{x: 0.22, y: 0.8, z: 0.066}, ring{x: 0.224, y: 0.83, z: 0.052, rx: 0.009, rz: 0.009},
		ring{x: 0.232, y: 0.88, z: 0.018, rx: 0.01, rz: 0.011})...)
}

// leg draws the left leg, or its mirror image.
func (m *model) leg(s side) {
	const x = legSpread
	ankle := ring{x: x, y: 0.085, rx: 0.042, rz: 0.047, dim: 0.15, skin: only(shin)}
	calf := ring{x: x, y: 0.4, z: -0.006, rx: 0.053, rz: 0.06, skin: only(shin)}
	knee := ring{x: x, y: kneeHeight, z: 0.004, rx: 0.055, rz: 0.062, skin: skin{thigh, shin, 0.5}}
	above := ring{x: x, y: 0.58, rx: 0.062, rz: 0.068, skin: only(thigh)}
	top := ring{x: 0.072, y: 0.91, rx: 0.068, rz: 0.08, dim: 0.15, skin: skin{thigh, hips, 0.35}}
	trousers := m.onBody("trousers").on(s)
	if m.summery {
		m.onBody("skin").on(s).tube(limbSides, ankle.grown(-0.008), calf.grown(-0.004), knee.grown(-0.006), above.grown(-0.008))
		trousers.tube(limbSides, above.grown(-0.01), above.grown(0.006), top)
	} else {
		trousers.tube(limbSides, ankle, calf, knee, above, top)
	}
	sole := ring{x: x, z: (toeReach - heelReach) / 2, rx: 0.047, rz: (toeReach + heelReach) / 2, dim: 0.45}
	shoes := m.onBody("shoes").on(s)
	shoes.tube(limbSides, rigid(foot, ring{x: x, z: sole.z, dim: 0.5}, sole)...)
	shoes.tube(limbSides, rigid(foot,
		sole, ring{x: x, y: 0.048, z: sole.z - 0.005, rx: 0.046, rz: sole.rz - 0.008}, ring{x: x, y: 0.115, rx: 0.033, rz: 0.042})...)
}
