package sim

import (
	"cmp"
	"math"
	"slices"

	"github.com/throng-crowd/throng/internal/behavior"
	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/place"
	"github.com/throng-crowd/throng/internal/population"
	"github.com/throng-crowd/throng/protocol"
)

// maxPins bounds the NPCs that clients may keep, and so how far they can make the pool grow.
const maxPins = 1 << 16

// toNPC makes a verb of something that is done to the NPC whom a command names.
func toNPC(do func(s *Sim, c *Command, slot int32) protocol.Result) func(*Sim, *Command) protocol.Result {
	return func(s *Sim, c *Command) protocol.Result {
		slot, _, there := s.body(c.ID)
		if !there || slot < 0 {
			return refuse(protocol.RefusedNotFound, "no NPC has the id %d now", c.ID)
		}
		if p, _ := s.pinOf(c.ID); p != nil && p.By != c.By {
			return refuse(protocol.RefusedTaken, "another client has pinned the NPC %d; it must release it first", c.ID)
		}
		return do(s, c, slot)
	}
}

// body finds somebody's feet. A player's slot is −1.
func (s *Sim) body(id uint32) (slot int32, feet geom.Vec3, there bool) {
	if slot, ok := s.roster.find(id); ok && s.roster.npcs[slot].id == id {
		return slot, s.crowd.At(slot).Pos, true
	}
	i, there := slices.BinarySearchFunc(s.players.list, id, func(p player, id uint32) int { return cmp.Compare(p.id, id) })
	if there {
		feet = s.players.list[i].feet()
	}
	return -1, feet, there
}

func (s *Sim) spawn(c *Command) protocol.Result {
	kind, known := s.catalog.Index(c.Name)
	if !known {
		var names []string
		for i := range s.catalog.Kinds {
			names = append(names, s.catalog.Kinds[i].Name)
		}
		return refuse(protocol.RefusedNotFound, "%s", diag.Unknown("NPC", c.Name, names))
	}
	at, result := s.floor("at", c.At, s.level.Start)
	switch {
	case result.Refused != "":
		return result
	case s.crowd.Mesh().Closed(at):
		return refuse(protocol.RefusedNoFloor, "that ground is closed; open it first")
	case len(s.out.Pins) >= maxPins:
		return refuse(protocol.RefusedBusy, "%d NPCs are pinned, which is the most; release some", maxPins)
	}
	if s.pops.MakeRoom() {
		s.crowd.Grow(s.pops.Slots())
		s.minds.Grow()
		s.reserve()
	}
	facing := geom.Facing(float32(math.Remainder(float64(c.Heading), 2*math.Pi)))
	slot := s.pops.Summon(population.Arrival{Kind: kind, At: at, Facing: facing, AtRest: true}, s.world.Seed)
	return protocol.Result{ID: s.pin(slot, c.By).ID}
}

func (s *Sim) pinNPC(c *Command, slot int32) protocol.Result {
	s.pin(slot, c.By)
	return protocol.Result{}
}

func (s *Sim) releaseNPC(c *Command, _ int32) protocol.Result {
	s.release(func(p *Pin) bool { return p.ID == c.ID })
	return protocol.Result{}
}

func (s *Sim) removeNPC(_ *Command, slot int32) protocol.Result {
	s.pops.Remove(slot)
	return protocol.Result{}
}

func (s *Sim) setVariable(c *Command, slot int32) protocol.Result {
	variable, err := s.program.Variable(c.Name)
	if err != nil {
		return refuseIf(protocol.RefusedNotFound, err)
	}
	return refuseIf(protocol.RefusedInvalid, s.minds.Set(slot, variable, c.Value, c.Text))
}

func (s *Sim) behave(c *Command, slot int32) protocol.Result {
	if s.minds.Fallen(slot) {
		return refuseFallen(c)
	}
	if err := s.minds.Behave(slot, c.Name); err != nil {
		return refuseIf(protocol.RefusedNotFound, err)
	}
	p := s.pin(slot, c.By)
	s.endOrder(p, "replaced")
	p.diverted, p.behaving = true, true
	return protocol.Result{}
}

func refuseFallen(c *Command) protocol.Result {
	return refuse(protocol.RefusedInvalid, "the NPC %d has fallen, and can do nothing", c.ID)
}

func (s *Sim) order(c *Command, slot int32) (result protocol.Result) {
	o := behavior.Order{Do: string(c.Do), Clip: c.Name, Text: c.Text, Distance: float32(c.Distance), Speed: float32(c.Speed), Seconds: c.Seconds}
	switch {
	case s.minds.Fallen(slot):
		return refuseFallen(c)
	case c.Do == protocol.DoGoTo:
		o.Goal, result = s.goal(c, s.crowd.At(slot))
		o.Distance, o.Seconds = cmp.Or(o.Distance, place.Arrival), 0
	case c.Do == protocol.DoFace && c.At != nil:
		o.Towards = geom.Local(*c.At, s.level.Origin)
	case c.Do == protocol.DoFace, c.Do == protocol.DoFollow:
		var there bool
		o.Other = c.Other
		if o.OtherSlot, o.Towards, there = s.body(c.Other); c.Other == 0 || c.Other == c.ID {
			result = refuse(protocol.RefusedInvalid, `give "other", the id of another body`)
		} else if !there {
			result = refuse(protocol.RefusedNotFound, "nobody has the id %d now", c.Other)
		}
	}
	if result.Refused != "" {
		return result
	}
	if err := s.minds.Command(slot, o); err != nil && c.Do == protocol.DoPlay {
		return refuseIf(protocol.RefusedNotFound, err)
	} else if err != nil {
		return refuseIf(protocol.RefusedInvalid, err)
	}
	p := s.pin(slot, c.By)
	s.endOrder(p, "replaced")
	p.diverted, p.behaving, p.ordered, p.order, p.other = true, false, true, c.N, o.Other
	return result
}

// goal returns where an order sends somebody: to its point, or to the nearest spot of the places that it names.
func (s *Sim) goal(c *Command, from navmesh.Point) (goal navmesh.Point, result protocol.Result) {
	mesh, unreachable := s.crowd.Mesh().For(from), refuse(protocol.RefusedUnreachable, "the NPC %d has no way there", c.ID)
	if c.At != nil || c.Name == "" {
		if goal, result = s.floor("at", c.At, from); result.Refused == "" && !mesh.Reachable(from, goal) {
			return goal, unreachable
		}
		return goal, result
	}
	if !s.places.Knows(c.Name) {
		return goal, refuse(protocol.RefusedNotFound, "%s", diag.Unknown("place", c.Name, s.places.Names()))
	}
	result, least := unreachable, float32(math.MaxFloat32)
	for _, i := range s.places.Find(c.Name) {
		for _, spot := range s.places.Places[i].Goals {
			if d := spot.Pos.Dist(from.Pos); d < least && mesh.Reachable(from, spot) {
				goal, least, result = spot, d, protocol.Result{}
			}
		}
	}
	return goal, result
}
