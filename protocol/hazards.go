package protocol

import (
	"fmt"
	"slices"

	"github.com/throng-crowd/throng/protocol/internal/pack"
	"gonum.org/v1/gonum/spatial/r3"
)

// Hazards lists all the world's dangers as they are from now on. Until the first, and after a [Reload], there are none.
type Hazards struct {
	Tick    uint32
	Hazards []Hazard // by name
}

// Hazard is ground that hurts, as squares of floor.
type Hazard struct {
	Name  string
	Look  string   // what to draw it as, such as "fire", "smoke" or "water"; the world chooses the word
	Size  float64  // of a square, in metres; its sides lie along X and Z
	Kept  uint32   // how many of the spots that it had before come before these; zero in a [Replica], which has them all
	Spots []r3.Vec // the squares' centres, in the order in which it reached them
}

func (*Hazards) kind() string { return "hazards" }

func (m *Hazards) fields(c *pack.Codec) {
	pack.Int(c, "tick", &m.Tick)
	pack.Maps(c, "hazards", &m.Hazards, (*Hazard).fields)
}

func (h *Hazard) fields(c *pack.Codec) {
	pack.String(c, "name", &h.Name)
	pack.String(c, "look", &h.Look)
	pack.Float64(c, "size", &h.Size)
	pack.OptionalInt(c, "kept", &h.Kept)
	pack.List(c, "spots", &h.Spots, pointValue)
}

func (r *Replica) applyHazards(m *Hazards) error {
	before := map[string][]r3.Vec{}
	for _, h := range r.hazards {
		before[h.Name] = h.Spots
	}
	var hazards []Hazard
	for _, h := range m.Hazards {
		spots := before[h.Name]
		if uint64(h.Kept) > uint64(len(spots)) {
			return fmt.Errorf("the hazard %q keeps %d spots of %d", h.Name, h.Kept, len(spots))
		}
		delete(before, h.Name)
		h.Kept, h.Spots = 0, slices.Concat(spots[:h.Kept], h.Spots)
		hazards = append(hazards, h)
	}
	r.hazards = hazards
	return nil
}
