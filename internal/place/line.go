package place

import (
	"math"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
)

// layLine sets out the queue from the first slot backwards, bending it where walls are in the way.
func (d *draft) layLine(g *ground, pl *Place) {
	if d.Queue == nil || d.Queue.Length == 0 {
		return
	}
	if len(pl.Slots) == 0 {
		if len(d.slots) == 0 {
			d.fault("queue", `the queue of %q leads to no slot; give the place "at" or "slots"`, d.name)
		}
		return
	}
	spacing := float32(d.Queue.Spacing)
	along := d.Queue.Along
	last, back := pl.Slots[0].At, pl.Slots[0].Face.Scale(-1)
	if back == (geom.Vec2{}) {
		back = MostOpen(g.Mesh, last, spacing*float32(d.Queue.Length))
	}
	for len(pl.Line) < d.Queue.Length {
		for ; len(along) > 0; along = along[1:] {
			towards := geom.Local(along[0].Vec(), g.Origin).Sub(last.Pos).Flat()
			if towards.Len() > spacing/2 {
				back = towards.Unit()
				break
			}
		}
		next, ok := nextInLine(g.Mesh, pl, last, back, spacing)
		if !ok {
			d.at.In("queue").Warnf(`the queue of %q has room for %d of its %d; shorten it, or lead it "along" open floor`, d.name, len(pl.Line), d.Queue.Length)
			return
		}
		back = next.Pos.Sub(last.Pos).Flat().Unit()
		pl.Line = append(pl.Line, Spot{At: next, Body: next.Pos.Flat(), Face: back.Scale(-1)})
		last = next
	}
}

// nextInLine steps back from the last spot, turning as little as it can.
func nextInLine(mesh *navmesh.Mesh, pl *Place, last navmesh.Point, back geom.Vec2, spacing float32) (navmesh.Point, bool) {
	for _, eighths := range [...]float32{0, 1, -1, 2, -2, 3, -3, 4, -4} {
		way := geom.Facing(back.Heading() + eighths*math.Pi/8)
		next, reached := mesh.Ray(last, last.Pos.Flat().Add(way.Scale(spacing)))
		if reached && clearOf(pl.Slots, next, 0.9*spacing) && clearOf(pl.Line, next, 0.9*spacing) {
			return next, true
		}
	}
	return last, false
}

func clearOf(spots []Spot, p navmesh.Point, room float32) bool {
	for _, spot := range spots {
		if spot.At.Pos.Dist(p.Pos) < room {
			return false
		}
	}
	return true
}
