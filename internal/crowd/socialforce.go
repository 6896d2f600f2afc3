package crowd

import (
	"math"
	"slices"

	"github.com/throng-crowd/throng/internal/crowd/anticipate"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/rng"
)

// SocialForce holds the parameters of the model of Helbing, Farkas and Vicsek (2000).
type SocialForce struct {
	Mass       float64 `json:"mass" min:"10" max:"500" doc:"Of a person, kg."`
	Relaxation float64 `json:"relaxation" min:"0.05" max:"10" doc:"τ, the time in which a person reaches the velocity that they want, s."`
	Strength   float64 `json:"strength" min:"0" max:"1e4" doc:"A, the repulsion of a person or a wall at touching, N."`
	Range      float64 `json:"range" min:"0.04" max:"0.3" doc:"B, the distance over which that repulsion falls by a factor of e, m."`
	Stiffness  float64 `json:"stiffness" min:"0" max:"1e6" doc:"k, the body's resistance to being pressed, kg/s²."`
	Friction   float64 `json:"friction" min:"0" max:"1e7" doc:"κ, the sliding friction between pressed bodies, kg/(m·s)."`
}

// SetDefaults sets the published values.
func (s *SocialForce) SetDefaults() {
	*s = SocialForce{Mass: 80, Relaxation: 0.5, Strength: 2000, Range: 0.08, Stiffness: 1.2e5, Friction: 2.4e5}
}

// socialForce moves bodies by forces. A step lists each body's neighbours and walls once, and then
// takes sub-steps, in each of which every body reads the motions of the sub-step before.
type socialForce struct {
	*Crowd
	// Per kilogram.
	strength, stiffness, friction float32
	reach                         float32 // beyond this gap the repulsion is under a thousandth of that at touching, m
	subSteps                      int

	far model // for those who are far, whose long step would take as many sub-steps as it saves

	bodies      []particle // by index in the grid
	was, will   []motion   // likewise
	pressures   []float32  // by slot
	begin, push func(worker, from, to int)
	end         func(worker, from, to int)
}

type motion struct{ pos, vel geom.Vec2 }

// particle is what a body works from during a step.
type particle struct {
	from          navmesh.Point
	wish          geom.Vec2
	pressed       float32 // the sum of load.pressed over the sub-steps
	near          [32]int32
	walls         [12]navmesh.Wall
	nNear, nWalls uint8
}

// The model has no randomness of its own, so a symmetric pair or the last few at a door could stand in balance for ever.
// A noise on the wished velocity undoes that.
const (
	tremor      = 0.01 // m/s
	fidget      = 1.0  // m/s, in one who has got no nearer for two seconds
	tremorSteps = 10   // between draws
)

func newSocialForce(c *Crowd) model {
	p := &c.settings.SocialForce
	f := &socialForce{
		Crowd: c, strength: float32(p.Strength / p.Mass), stiffness: float32(p.Stiffness / p.Mass),
		friction: float32(p.Friction / p.Mass), reach: float32(7 * p.Range),
	}
	f.begin, f.push = c.forBodies(false, f.prepare), c.forBodies(false, f.subStep)
	if c.detail != nil {
		f.far = anticipateFor(c, true)
	}
	f.end = c.forBodies(false, func(w *walker, i int32, _ *catch) {
		b := &f.bodies[i]
		f.pressures[c.grid.discs[i].slot] = b.pressed * float32(p.Mass) / float32(f.subSteps) / (2 * math.Pi * w.radius)
		c.moved(w, b.from)
	})
	return f
}

func (f *socialForce) step() {
	// A body between six others, pressed by two ranges, rings at about this many radians a second.
	ringing := geom.Sqrt(6 * (f.stiffness + 7.4*f.strength/float32(f.settings.SocialForce.Range)))
	f.subSteps = int(math.Ceil(float64(f.dt*max(ringing/0.8, 100)) - 1e-3))
	n := len(f.grid.discs)
	if cap(f.bodies) < n {
		room := max(n, cap(f.grid.discs))
		f.bodies, f.was, f.will = make([]particle, room), make([]motion, room), make([]motion, room)
	}
	f.pressures = append(f.pressures, make([]float32, len(f.walkers)-len(f.pressures))...)
	for i := range f.grid.discs {
		d := &f.grid.discs[i]
		f.was[i], f.will[i] = motion{d.Pos, d.Vel}, motion{d.Pos, d.Vel}
	}
	f.pool.For(n, 128, f.begin)
	for range f.subSteps {
		f.pool.For(n, 256, f.push)
		f.was, f.will = f.will, f.was
	}
	f.pool.For(n, 512, f.end)
	if f.far != nil {
		f.far.step()
	}
}

// Pressure returns how hard a body was pressed in the last step by the people and walls that touch it, in newtons
// for each metre of its circumference. The repulsion is a wish to keep away, and does not count.
// Only the social-force model has forces, and none act on a body that is pinned or far.
func (c *Crowd) Pressure(slot int32) float32 {
	if f, ok := c.model.(*socialForce); ok && int(slot) < len(f.pressures) && !c.walkers[slot].fresh && !c.walkers[slot].far {
		return f.pressures[slot]
	}
	return 0
}

func (f *socialForce) prepare(w *walker, index int32, in *catch) {
	self, b := &f.grid.discs[index], &f.bodies[index]
	b.from, b.pressed = w.at, 0
	speed := f.wish(w, self.slot)
	b.wish = w.aim.Scale(speed)
	travel := w.top * f.dt
	for radius := w.radius + f.widest + f.reach + travel; ; radius *= 0.85 {
		if f.grid.within(self.Pos, radius, in); in.found <= len(b.near)+1 || radius <= 0.05 {
			break
		}
	}
	b.nNear = uint8(copy(b.near[:], f.felt(w, index, 0, in)))
	fills := func(i int32) bool { return f.grid.discs[i].Fills(self.Pos, w.aim, w.end.Pos.Flat(), w.radius) }
	if w.stage == Walking && w.stalled > anticipate.SettleTime && slices.ContainsFunc(b.near[:b.nNear], fills) {
		w.arrive(true)
		b.wish, w.aim = geom.Vec2{}, geom.Vec2{}
	}
	walls, _ := f.meshOf(w).Walls(w.at, w.radius-f.mesh.Inset()+f.reach+travel, b.walls[:0])
	b.nWalls = uint8(len(walls))
	if w.aim != (geom.Vec2{}) {
		noise, size := rng.New(uint64(w.id), uint64(f.tick+w.id)/tremorSteps), float32(tremor)
		if w.stage == Walking && w.stalled > 2 {
			size = fidget
		}
		b.wish = b.wish.Add(geom.Vec2{X: noise.Between(-size, size), Z: noise.Between(-size, size)})
	}
}

// load is the sum of the forces on a kilogram of a body: push − drag × velocity.
type load struct {
	push       geom.Vec2
	xx, xz, zz float32 // the drag, a symmetric matrix
	pressed    float32 // the sum of the sizes of the forces that compress it
}

// add takes in the force from something that lies opposite to away, overlaps by so much, and has that velocity.
func (f *socialForce) add(l *load, away geom.Vec2, overlap float32, vel geom.Vec2) {
	if overlap < -f.reach {
		return
	}
	// Past four ranges the exponential is held, so that two who start on one spot part and do not explode.
	force := f.strength * geom.Exp(min(4, overlap/float32(f.settings.SocialForce.Range)))
	if overlap > 0 {
		force += f.stiffness * overlap
		l.pressed += f.stiffness * overlap
		t, drag := away.Perp(), f.friction*overlap
		l.push = l.push.Add(t.Scale(drag * vel.Dot(t)))
		l.xx, l.xz, l.zz = l.xx+drag*t.X*t.X, l.xz+drag*t.X*t.Z, l.zz+drag*t.Z*t.Z
	}
	l.push = l.push.Add(away.Scale(force))
}

func (f *socialForce) subStep(w *walker, index int32, _ *catch) {
	if w.intent.Pinned {
		f.will[index].vel = geom.Vec2{}
		return
	}
	b, at, rate := &f.bodies[index], w.at.Pos.Flat(), float32(1/f.settings.SocialForce.Relaxation)
	l := load{push: b.wish.Scale(rate), xx: rate, zz: rate}
	for _, other := range b.near[:b.nNear] {
		away, dist := at.Sub(f.was[other].pos), at.Dist(f.was[other].pos)
		if away = away.Scale(1 / dist); dist <= 1e-4 {
			away = w.apart()
		}
		f.add(&l, away, w.radius+f.grid.discs[other].Radius-dist, f.was[other].vel)
	}
	var room [len(b.walls)]geom.Vec2
	for _, off := range nearestFaces(at, b.walls[:b.nWalls], room[:0]) {
		d := off.Len()
		f.add(&l, off.Scale(1/d), w.radius-d-f.mesh.Inset(), geom.Vec2{})
	}
	b.pressed += l.pressed
	// Friction between pressed bodies is far too stiff for an explicit step, so the drag is taken implicitly.
	dt := f.dt / float32(f.subSteps)
	xx, xz, zz, v := 1+dt*l.xx, dt*l.xz, 1+dt*l.zz, w.vel.Add(l.push.Scale(dt))
	v = geom.Vec2{X: zz*v.X - xz*v.Z, Z: xx*v.Z - xz*v.X}.Scale(1 / (xx*zz - xz*xz))
	f.shift(w, v.Limit(w.top), dt)
	f.will[index] = motion{w.at.Pos.Flat(), w.vel}
}

// nearestFaces appends the vector to p from each wall, but takes walls that lie much the same way from it,
// such as the pieces of a rounded corner, as the nearest of them alone.
func nearestFaces(p geom.Vec2, walls []navmesh.Wall, faces []geom.Vec2) []geom.Vec2 {
	for _, wall := range walls {
		off := p.Sub(p.OnSegment(wall.From, wall.To))
		if wall.To.Sub(wall.From).Cross(off) <= 0 {
			continue
		}
		same := slices.IndexFunc(faces, func(face geom.Vec2) bool {
			return face.Dot(off) > 0 && 4*face.Dot(off)*face.Dot(off) > face.Len2()*off.Len2()
		})
		if same < 0 {
			faces = append(faces, off)
		} else if off.Len2() < faces[same].Len2() {
			faces[same] = off
		}
	}
	return faces
}
