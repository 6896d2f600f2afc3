package behavior

import (
	"github.com/throng-crowd/throng/internal/behavior/steering"
	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/place"
)

// helm is a state's steering terms.
type helm struct {
	steering.Settings
	social         steering.Social
	points, bounds []int32 // landmarks
	exits          int32   // one for them all
	drifts         bool    // they move somebody who has no goal
	visits         bool    // the action is "visit"
}

// helm compiles a state's terms over those of its behaviour, whose scope is given. It follows the action.
func (c *compiler) helm(behavior, at diag.Scope, s *state) {
	own := s.source.Steer
	terms := own.Over(c.Behaviors[s.behavior].Steer)
	if _, leaves := s.task.(*leaving); leaves {
		terms.Boundary = nil
	}
	if terms.Off() || s.stands && own == nil {
		return
	}
	if s.source.Keep && own != nil {
		at.In("steer").Errorf(`steering moves people, so they cannot keep a slot; remove "steer" or "keep"`)
	}
	scope := func(key string, isOwn bool) diag.Scope {
		if isOwn {
			return at.In("steer", key)
		}
		return behavior.In("steer", key)
	}
	c.useDispersal()
	action, _ := s.source.Action.(*visit)
	h := &helm{Settings: terms, social: steering.NewSocial(terms.Flocking, terms.Repulsion), drifts: s.stands || action != nil && !action.Goal, visits: action != nil}
	if terms.Points != nil {
		h.points = c.pulling(scope("points", own != nil && own.Points != nil), terms.Points.Place)
	}
	if terms.Exit != nil {
		h.exits = c.waysOut(scope("exit", own != nil && own.Exit != nil), s, terms.Exit.Place)
	}
	if terms.Boundary != nil {
		h.bounds = c.bounding(scope("boundary", own != nil && own.Boundary != nil), terms.Boundary.Place)
	}
	s.helm = h
}

func (c *compiler) pulling(at diag.Scope, names config.Names) []int32 {
	places := c.pointsOfInterest(at.In("place"), names)
	if c.Places != nil && names == nil && len(places) == 0 {
		at.Warnf(`the world has no points of interest, so nothing pulls; add a place with "kind": "poi"`)
	}
	return c.landmarksAt(places)
}

func (c *compiler) waysOut(at diag.Scope, s *state, names config.Names) int32 {
	if c.Behaviors[s.behavior].Stay == nil && !s.followsLeader() {
		at.Warnf(`exits pull by the urge to leave, and the behaviour %q gives none; add "stay" to it`, s.behavior)
	}
	if names == nil {
		names = config.Names{place.Exit}
	}
	return c.landmarkOfAny(c.placesNamed(at.In("place"), names))
}

func (c *compiler) bounding(at diag.Scope, names config.Names) []int32 {
	if names == nil {
		at.Errorf(`a boundary is the edge of a place; name one, as in {"weight": 1, "place": "square"}`)
	}
	return c.landmarksAt(c.placesNamed(at.In("place"), names))
}
