package protocol

import (
	"github.com/throng-crowd/throng/protocol/internal/pack"
	"gonum.org/v1/gonum/spatial/r3"
)

// Players reports where a host's own engine has its players. One who is not mentioned stays as they were.
type Players struct {
	Gone  []uint32 // the keys of those who have left the game; these apply first
	Poses []PlayerPose
}

// PlayerPose is one of a host's players, who gets a body with their first. It need not be on the navmesh.
type PlayerPose struct {
	Key     uint32 // the host's own number for them, from one up; it comes back as [Body.Key]
	At      r3.Vec // the feet
	Heading float32
	Pitch   float32 // of the view, radians above the horizon
	FOV     float32 // radians from corner to corner of the view; zero leaves it to the server
	Eye     *r3.Vec // where they look from; nil is [Avatar.EyeHeight] above the feet
}

func (*Players) kind() string { return "players" }

func (m *Players) fields(c *pack.Codec) {
	pack.List(c, "gone", &m.Gone, pack.IntValue)
	pack.Maps(c, "poses", &m.Poses, (*PlayerPose).fields)
}

func (p *PlayerPose) fields(c *pack.Codec) {
	pack.Int(c, "key", &p.Key)
	c.Require(p.Key > 0, "must count from 1")
	point(c, "at", &p.At)
	pack.Float32(c, "heading", &p.Heading)
	viewFields(c, &p.Pitch, &p.FOV)
	optionalPoint(c, "eye", &p.Eye)
}
