package sim

import (
	"cmp"
	"slices"

	"github.com/throng-crowd/throng/internal/behavior"
)

// Pin is an NPC whom a client keeps in the world.
type Pin struct {
	ID uint32
	By uint32 // the client's key

	slot     int32
	diverted bool // from its own behaviour
	behaving bool // as it was told to, which may take it out by an exit
	ordered  bool // an order runs:
	order    uint32
	other    uint32 // whom that is about, or zero
}

func (s *Sim) pinOf(id uint32) (*Pin, int) {
	i, pinned := slices.BinarySearchFunc(s.out.Pins, id, func(p Pin, id uint32) int { return cmp.Compare(p.ID, id) })
	if !pinned {
		return nil, i
	}
	return &s.out.Pins[i], i
}

func (s *Sim) pin(slot int32, by uint32) *Pin {
	id := s.roster.npcs[slot].id
	p, i := s.pinOf(id)
	if p != nil {
		return p
	}
	s.pops.SetPinned(s.holds)
	s.pops.Pin(slot, true)
	s.out.Pins = slices.Insert(s.out.Pins, i, Pin{ID: id, By: by, slot: slot})
	return &s.out.Pins[i]
}

func (s *Sim) holds(slot int32) bool {
	p, _ := s.pinOf(s.roster.npcs[slot].id)
	return p != nil && !(p.behaving && s.minds.Departing(slot))
}

func (s *Sim) isGone(p *Pin) bool { return s.roster.npcs[p.slot].id != p.ID }

// release gives back the NPCs whose pins match.
func (s *Sim) release(match func(*Pin) bool) {
	for i := range s.out.Pins {
		if p := &s.out.Pins[i]; match(p) && !s.isGone(p) {
			s.endOrder(p, "released")
			if s.pops.Pin(p.slot, false); p.diverted && !s.minds.Fallen(p.slot) {
				s.minds.Resume(p.slot)
			}
			p.By = 0
		}
	}
	s.out.Pins = slices.DeleteFunc(s.out.Pins, func(p Pin) bool { return p.By == 0 })
}

func (s *Sim) endOrder(p *Pin, how string) {
	if p.ordered {
		s.tell(p, Event{Kind: OrderEnded, Text: how, N: p.order})
		p.ordered = false
	}
}

func (s *Sim) tell(p *Pin, e Event) {
	e.Who, e.For, e.At = p.ID, p.By, s.crowd.At(p.slot).Pos
	s.commands.news = append(s.commands.news, e)
}

// followOrders reports the orders that have ended, and the pinned who have gone. Whoever has
// finished an order stands, until they get another or are released.
func (s *Sim) followOrders() {
	for i := range s.out.Pins {
		switch p := &s.out.Pins[i]; {
		case s.isGone(p):
			s.endOrder(p, "gone")
			s.tell(p, Event{Kind: Gone})
		case p.ordered:
			how := s.minds.Ordered(p.slot)
			if how == "" && p.other != 0 {
				if _, _, there := s.body(p.other); !there {
					how = "missing"
				}
			}
			if how != "" {
				s.endOrder(p, how)
			}
			if how != "" && how != "interrupted" {
				s.minds.Command(p.slot, behavior.Order{Do: "stand"})
			}
		}
	}
	s.out.Pins = slices.DeleteFunc(s.out.Pins, func(p Pin) bool { return s.isGone(&p) })
}
