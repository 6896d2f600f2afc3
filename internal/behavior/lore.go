package behavior

import (
	"errors"
	"maps"
	"math"
	"slices"

	"github.com/throng-crowd/throng/internal/behavior/formula"
	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/hazard"
	"github.com/throng-crowd/throng/internal/knowledge"
	"github.com/throng-crowd/throng/internal/place"
)

// Knowable is what the people of a world may come to know of, beside its places.
type Knowable struct {
	knowledge.Settings
	Hazards []hazard.Hazard // in the order of their names
	Zones   []string        // the places that are the navmesh's first zones, in order
}

// lore is the part of a program that is about knowledge.
type lore struct {
	knowable Knowable
	refuges  []int32
	areas    map[string]*area // by name: the places that may be closed or dangerous, and the refuges
	ponders  bool             // an action or a condition needs to know what people know
	sendable []string
}

// area is a place that people may learn something about.
type area struct {
	place    int32
	zone     int // or −1
	polys    []int32
	landmark knowledge.Landmark
}

// Sent returns the signals that any state or event sends, or that come from outside.
func (p *Program) Sent() []string { return p.sendable }

// Dangerous returns the names by which the behaviours' guidance tells of danger.
func Dangerous(behaviors map[string]Settings) (names []string) {
	for _, b := range behaviors {
		for _, s := range b.States {
			if a, ok := s.Action.(*say); ok && a.Tell != nil {
				names = append(names, a.Tell.Danger...)
			}
		}
	}
	return names
}

// layLore comes once the states are compiled.
func (c *compiler) layLore() {
	if c.knowable, c.sendable = c.Knowable, c.sent; c.Places == nil {
		return
	}
	c.areas = map[string]*area{}
	for zone, name := range c.Knowable.Zones {
		if i, ok := c.Places.Index(name); ok {
			c.areas[name] = &area{place: i, zone: zone, polys: c.mesh.ZonePolys(zone)}
		}
	}
	for _, i := range c.Places.Find(place.Refuge) {
		if pl := &c.Places.Places[i]; pl.Kind == place.Refuge {
			if c.refuges = append(c.refuges, i); c.areas[pl.Name] == nil {
				c.areas[pl.Name] = &area{place: i, zone: -1}
			}
		}
	}
	if len(c.refuges) > 0 {
		c.openDoorways(c.refuges)
	}
	for a := range maps.Values(c.areas) {
		points := c.Places.Places[a.place].Goals
		if c.doorways != nil {
			points = slices.Concat(points, c.doorways[a.place].points)
		}
		a.landmark = knowledge.Around(c.mesh, a.polys, points...)
	}
}

func (k *Knowable) hazardNames() (names []string) {
	for i := range k.Hazards {
		names = append(names, k.Hazards[i].Name)
	}
	return names
}

// addKnowledgeWords adds what conditions may ask of what somebody knows.
func (c *compiler) addKnowledgeWords(words *formula.Vocabulary[*thought]) {
	believes := func(kinds ...knowledge.Kind) term {
		return boolean(func(t *thought) bool {
			return slices.ContainsFunc(t.facts(t.slot), func(f knowledge.Fact) bool { return slices.Contains(kinds, f.Kind) })
		})
	}
	maps.Copy(words.Names, map[string]term{
		"danger.here":      boolean(func(t *thought) bool { return t.aware != nil && t.aware.of[t.slot].endangered }),
		"danger.known":     believes(knowledge.Hazard, knowledge.Dangerous),
		"danger.distance":  number(func(t *thought) float64 { return float64(max(0, t.clearance(t.slot, t.at, false))) }),
		"danger.clearance": number(func(t *thought) float64 { return float64(t.clearance(t.slot, t.at, true)) }),
		"sheltered":        boolean(func(t *thought) bool { return t.sheltered(t.slot) }),
		"refuge.known": boolean(func(t *thought) bool {
			return slices.ContainsFunc(t.refuges, func(i int32) bool { return t.hopesFor(t.slot, i) })
		}),
		"safety.reachable": boolean(func(t *thought) bool { return t.wayToSafety(t.at) != nowhereNear }),
		"told":             believes(knowledge.Told),
		"alarmed":          believes(knowledge.Alarmed),
	})
	words.Calls["knows"] = c.knowsTerm
}

// noteReads is told the names that each expression reads.
func (c *compiler) noteReads(names []string) {
	if slices.Contains(names, "alarmed") {
		c.ponders, c.heeded = true, append(c.heeded, c.Knowable.Alarm)
	}
}

func (c *compiler) knowsTerm(name string) (term, error) {
	subjects, hazards := []string{name}, c.Knowable.hazardNames()
	if c.Places != nil && !c.Places.Knows(name) && !slices.Contains(hazards, name) {
		return term{}, errors.New(diag.Unknown("place or hazard", name, append(c.Places.Names(), hazards...)))
	}
	places, _ := c.placesCalled(name)
	for _, i := range places {
		subjects = append(subjects, c.Places.Places[i].Name)
	}
	return boolean(func(t *thought) bool {
		return slices.ContainsFunc(places, func(i int32) bool { return t.knowsClosed(t.slot, i) || t.knowsRefuge(t.slot, i) }) ||
			slices.ContainsFunc(t.facts(t.slot), func(f knowledge.Fact) bool {
				return (f.Kind == knowledge.Hazard || f.Kind == knowledge.Dangerous) && slices.Contains(subjects, f.Name)
			})
	}), nil
}

var nowhereNear = float32(math.Inf(1))
