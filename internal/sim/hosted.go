package sim

import (
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
)

// hosted is what sets apart a player whom another engine moves.
type hosted struct {
	feet, eye geom.Vec3
	placed    uint32 // the tick of their last pose
	grounded  bool   // whether the navmesh is under them; if not, NPCs neither notice nor avoid them
}

// place takes a pose. Their velocity is how far they have come since the last.
func (s *Sim) place(pose Hosted) {
	const fastest = 100 // m/s; beyond it they were put there
	s.join(pose.Key)
	p := &s.players.list[s.players.byKey[pose.Key]]
	if p.hosted == nil {
		p.hosted = &hosted{feet: pose.Feet}
	}
	h := p.hosted
	if p.vel = pose.Feet.Sub(h.feet).Scale(1 / (TickSeconds * float32(max(1, s.tick-h.placed)))); p.vel.Len() > fastest {
		p.vel = geom.Vec3{}
	}
	h.feet, h.eye, h.placed = pose.Feet, pose.Eye, s.tick
	p.heading, p.pitch, p.fov = pose.Heading, pose.Pitch, pose.FOV
}

// ground finds the navmesh under a hosted player. It reaches down far enough that a jump leaves no trigger.
func (s *Sim) ground(p *player) {
	const (
		patience = 3   // ticks without a pose after which they have stopped
		jump     = 2.5 // metres
		step     = 0.6 // metres
	)
	h := p.hosted
	p.moved = s.tick-h.placed < patience
	at, found := s.level.Mesh.Nearest(h.feet, navmesh.Reach{Across: 1, Vertical: step})
	if !found {
		at, found = s.level.Mesh.Nearest(h.feet.Sub(geom.Vec3{Y: jump / 2}), navmesh.Reach{Across: 1, Vertical: jump / 2})
	}
	if h.grounded = found; found {
		p.at = at
	}
}

// carryHosted keeps hosted players where they are, in the level's own coordinates, over a reload.
func (s *Sim) carryHosted(carry carrier) {
	for i := range s.players.list {
		if h := s.players.list[i].hosted; h != nil {
			h.feet, h.eye = carry.shift(h.feet), carry.shift(h.eye)
		}
	}
}
