// Package place holds the named parts of a level: areas, points, routes, seats and queues.
//
// A world's [Settings] and the level's markers resolve to a [Map], which never changes.
// A [Board] records who holds which slot, and who waits for one, in one run.
package place

import (
	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/diag"
)

// The kinds of place.
const (
	Area     = "area"
	POI      = "poi"
	Exit     = "exit"
	Door     = "door"
	Seat     = "seat"
	Stall    = "stall"
	Route    = "route"
	Stop     = "stop"
	Crossing = "crossing"

	Refuge   = "refuge"
	Entrance = "entrance"
)

var kinds = []string{Area, POI, Entrance, Exit, Door, Seat, Stall, Route, Refuge, Stop, Crossing}

// Settings is one entry of a world's "places". It adds to the level's markers of the same name.
type Settings struct {
	Kind     string         `json:"kind" enum:"area,poi,entrance,exit,door,seat,stall,route,refuge,stop,crossing" doc:"What it is. A behaviour may name a kind to mean every place of that kind. Default: from its other keys or its markers."`
	Tags     []string       `json:"tags" doc:"Further names by which behaviours may ask for it, shared with other places."`
	Area     config.Area    `json:"area" doc:"The ground that it covers: a WKT polygon in plan coordinates (east = x, north = -z), metres."`
	Heights  *[2]float64    `json:"heights" doc:"The lowest and highest floor that the area covers, metres. Needed where it spans several floors."`
	At       *config.Point  `json:"at" doc:"Its point, [x, y, z] in metres, if it has no area."`
	Radius   *float64       `json:"radius" above:"0" max:"1000" doc:"How far round its point it reaches, metres. Default: 1.5."`
	Slots    []SlotSpot     `json:"slots" doc:"Spots that one person at a time may use. A place with a point and no slots has one, at its point."`
	Queue    *QueueLayout   `json:"queue" doc:"A line in which people wait for a slot. A stall has one by default."`
	Route    []config.Point `json:"route" doc:"Points to patrol, each [x, y, z] in metres."`
	Capacity *int           `json:"capacity" min:"0" doc:"How many people a refuge takes. Default: any number."`
	Known    *bool          `json:"known" doc:"Whether everybody knows of a refuge from the start. If not, they must see it or be told. Default: true."`
	Isolated bool           `json:"isolated" doc:"It is meant to have no way to it from the start, so that is no mistake."`

	Attraction *float64 `json:"attraction" min:"-1000" max:"1000" doc:"How strongly it pulls those who steer by points, and how often visitors pick it. A negative one repels. Default: 1."`
}

// SlotSpot is where one person sits or stands.
type SlotSpot struct {
	At   config.Point  `json:"at" required:"true" short:"true" doc:"The spot, [x, y, z] in metres."`
	Face *config.Point `json:"face" doc:"A point that its user looks towards. Default: the place's point, if that is another."`
}

// QueueLayout is where a place's queue stands.
type QueueLayout struct {
	Length  int            `json:"length" short:"true" min:"0" max:"1000" doc:"How many may wait."`
	Spacing float64        `json:"spacing" min:"0.5" max:"10" doc:"From one person to the next, metres."`
	Along   []config.Point `json:"along" doc:"Points that the line runs through from the first slot, each [x, y, z]. Default: straight back."`
}

// SetDefaults sets what a queue gets when it says nothing.
func (q *QueueLayout) SetDefaults() { *q = QueueLayout{Length: 6, Spacing: 0.85} }

// Check reports the mistakes in a world's places that show without the level; [Resolve] finds the rest.
func Check(at diag.Scope, places map[string]Settings) {
	for name, s := range places {
		s.check(at.In(name))
	}
}

// check reports keys that contradict each other.
func (s *Settings) check(at diag.Scope) {
	if s.Heights != nil && s.Area.Empty() {
		at.In("heights").Errorf(`"heights" limits an area, and this place has none; add "area", or remove it`)
	}
	CheckHeights(at.In("heights"), s.Heights)
	if s.Kind != Refuge && (s.Capacity != nil || s.Known != nil) {
		at.Errorf(`"capacity" and "known" are for a refuge; add "kind": "refuge", or remove them`)
	}
	if s.Radius != nil && !s.Area.Empty() {
		at.In("radius").Errorf(`a place with an area has no use for "radius"; remove one of them`)
	}
}

// CheckHeights reports a range of heights, which may be nil, that is the wrong way round.
func CheckHeights(at diag.Scope, heights *[2]float64) {
	if heights != nil && heights[0] > heights[1] {
		at.Errorf("the heights are the wrong way round; write [%v, %v]", heights[1], heights[0])
	}
}
