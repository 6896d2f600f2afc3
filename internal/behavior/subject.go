package behavior

import (
	"cmp"
	"math"

	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/geom"
)

// Subject is the settings of an action that is about somebody or something, without walking to it.
type Subject struct {
	Who    string        `json:"who" doc:"player, leader, sender (of the last signal), or the nearest NPC with that name or tag. Default: player."`
	Place  string        `json:"place" doc:"Or the nearest place with that name, tag or kind."`
	At     *config.Point `json:"at" doc:"Or a point, [x, y, z] in metres."`
	Within float64       `json:"within" above:"0" max:"1000" doc:"How far to look for a player or an NPC, metres."`
}

// A locator says where a subject is now, if it is anywhere.
type locator func(*thought) (geom.Vec3, bool)

func (s *Subject) locator(c *compiler, at diag.Scope) locator {
	switch {
	case s.Who != "" && s.Place != "", s.At != nil && s.Who+s.Place != "":
		at.Errorf(`give only one of "who", "place" and "at"`)
	case s.At != nil:
		point := geom.Local(s.At.Vec(), c.origin)
		return func(*thought) (geom.Vec3, bool) { return point, true }
	case s.Place != "":
		places := c.placesAt(at.In("place"), s.Place)
		return func(t *thought) (geom.Vec3, bool) { return t.nearestMiddle(places) }
	}
	find := c.finder(at.In("who"), cmp.Or(s.Who, thePlayer), s.Within)
	return func(t *thought) (geom.Vec3, bool) {
		if other := find(t); other.exists() {
			point, _ := t.locate(other)
			return point.Pos, true
		}
		return t.sentFrom, s.Who == theSender && t.sender.exists()
	}
}

func (t *thought) nearestMiddle(places []int32) (nearest geom.Vec3, ok bool) {
	least := float32(math.MaxFloat32)
	for _, i := range places {
		middle := t.place(i).Middle
		if d := middle.Dist(t.at.Pos); d < least {
			nearest, least, ok = middle, d, true
		}
	}
	return nearest, ok
}
