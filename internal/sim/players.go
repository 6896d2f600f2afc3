package sim

import (
	"cmp"
	"math"
	"slices"

	"github.com/throng-crowd/throng/internal/avatar"
	"github.com/throng-crowd/throng/internal/behavior"
	"github.com/throng-crowd/throng/internal/crowd"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/population"
	"github.com/throng-crowd/throng/internal/scene"
)

// players is everyone who looks at the world from outside it.
type players struct {
	list    []player       // by rising ID
	byKey   map[uint32]int // into list; only looked up, never ranged over
	cameras []Camera       // by rising key

	// The same, as the other packages want them in this tick.
	bodies  []behavior.Player
	guests  []crowd.Guest
	viewers []population.Viewer
}

type player struct {
	key, id, seq        uint32
	at                  navmesh.Point
	vel                 geom.Vec3
	heading, pitch, fov float32
	moved               bool    // in this tick
	hosted              *hosted // nil for one who sends intents
}

func (p *player) feet() geom.Vec3 {
	if p.hosted != nil {
		return p.hosted.feet
	}
	return p.at.Pos
}

func (s *Sim) movePlayers(in Inputs) {
	ps := &s.players
	for _, key := range in.Leaves {
		ps.leave(key)
	}
	for _, key := range in.Joins {
		s.join(key)
	}
	for _, move := range in.Moves {
		if i, ok := ps.byKey[move.Key]; ok && ps.list[i].hosted == nil {
			s.move(&ps.list[i], move)
		}
	}
	for _, camera := range in.Cameras {
		ps.look(camera)
	}
	for _, pose := range in.Hosted {
		s.place(pose)
	}
	for i := range ps.list {
		if p := &ps.list[i]; p.hosted != nil {
			s.ground(p)
		}
	}
	ps.publish()
	s.crowd.SetGuests(ps.guests)
}

func (ps *players) leave(key uint32) {
	ps.cameras = slices.DeleteFunc(ps.cameras, func(c Camera) bool { return c.Key == key })
	if gone, ok := ps.byKey[key]; ok {
		delete(ps.byKey, key)
		ps.list = slices.Delete(ps.list, gone, gone+1)
		for i := gone; i < len(ps.list); i++ {
			ps.byKey[ps.list[i].key] = i
		}
	}
}

func (s *Sim) join(key uint32) {
	ps := &s.players
	if _, joined := ps.byKey[key]; joined {
		return
	}
	if ps.byKey == nil {
		ps.byKey = map[uint32]int{}
	}
	ps.byKey[key] = len(ps.list)
	ps.list = append(ps.list, player{key: key, id: s.newID(), at: s.level.Start, heading: s.startHeading()})
}

func (s *setup) startHeading() float32 {
	for _, marker := range s.level.Scene.Markers {
		if marker.Kind == scene.StartMarker {
			return marker.Heading
		}
	}
	return 0
}

func (s *Sim) move(p *player, move Move) {
	const smoothing = TickSeconds / 0.3 // of the vertical speed, over the steps of a stair
	from := p.at.Pos
	p.at = avatar.Step(s.crowd.Mesh(), p.at, move.Intent, s.world.Player, TickSeconds)
	vel := p.at.Pos.Sub(from).Scale(1 / TickSeconds)
	if vel.Y = p.vel.Y + (vel.Y-p.vel.Y)*smoothing; geom.Abs(vel.Y) < 1e-3 || p.at.Pos == from {
		vel.Y = 0
	}
	p.vel, p.moved, p.seq = vel, true, move.Seq
	p.heading, p.pitch, p.fov = move.Intent.Heading(), move.Pitch, move.FOV
}

func (ps *players) look(camera Camera) {
	i, known := slices.BinarySearchFunc(ps.cameras, camera.Key, func(c Camera, key uint32) int { return cmp.Compare(c.Key, key) })
	if known {
		ps.cameras[i] = camera
	} else {
		ps.cameras = slices.Insert(ps.cameras, i, camera)
	}
}

// publish lists the players for the other phases. A player who has a camera too looks through that.
func (ps *players) publish() {
	ps.bodies, ps.guests, ps.viewers = ps.bodies[:0], ps.guests[:0], ps.viewers[:0]
	for i := range ps.list {
		p := &ps.list[i]
		if !p.moved {
			p.vel = geom.Vec3{}
		}
		p.moved = false
		eye := p.at.Pos.Add(geom.Vec3{Y: avatar.EyeHeight})
		if p.hosted != nil {
			eye = p.hosted.eye
		}
		if p.hosted == nil || p.hosted.grounded {
			ps.bodies = append(ps.bodies, behavior.Player{ID: p.id, At: p.at, Vel: p.vel.Flat()})
			ps.guests = append(ps.guests, crowd.Guest{At: p.at, Vel: p.vel.Flat(), Radius: avatar.Radius})
		}
		ps.viewers = append(ps.viewers, Camera{p.key, eye, p.heading, p.pitch, p.fov}.viewer())
	}
	for _, camera := range ps.cameras {
		if i, isPlayer := ps.byKey[camera.Key]; isPlayer {
			ps.viewers[i] = camera.viewer()
		} else {
			ps.viewers = append(ps.viewers, camera.viewer())
		}
	}
}

func (c Camera) viewer() population.Viewer {
	sin, cos := math.Sincos(float64(c.Pitch))
	return population.Viewer{Key: c.Key, Eye: c.Eye, Look: geom.Facing(c.Heading).Scale(float32(cos)).At(float32(sin)), FOV: c.FOV}
}
