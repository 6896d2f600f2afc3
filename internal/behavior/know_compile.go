package behavior

import (
	"maps"
	"slices"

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
