package sim

import (
	"slices"

	"github.com/throng-crowd/throng/internal/avatar"
	"github.com/throng-crowd/throng/internal/behavior"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
)

func (h *host) Taken(at navmesh.Point, radius float32) bool {
	const storey = 1.5 // metres
	var widest float32
	for i := range h.catalog.Kinds {
		widest = max(widest, float32(h.catalog.Kinds[i].Radius))
	}
	touches := func(other navmesh.Point, its float32) bool {
		off := other.Pos.Sub(at.Pos)
		return off.Flat().Len() < radius+its && geom.Abs(off.Y) < storey && h.level.Mesh.Sees(at, other)
	}
	var room [64]int32
	return slices.ContainsFunc(h.crowd.Near(at, radius+widest, room[:0]), func(slot int32) bool { return touches(h.crowd.At(slot), h.crowd.Radius(slot)) }) ||
		slices.ContainsFunc(h.players.bodies, func(p behavior.Player) bool { return touches(p.At, avatar.Radius) })
}

// Waiting returns how many people are due, and kept outside by a blocked entrance or a full pool.
func (s *Sim) Waiting() int { return s.pops.Waiting() }
