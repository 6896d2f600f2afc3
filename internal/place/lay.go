package place

import (
	"math"
	"slices"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
)

// Distances in metres.
const (
	defaultRadius = 1.5
	pointReach    = 4   // a point may be in the middle of a fountain or a statue
	slotReach     = 1.2 // a slot may be on a bench or against a counter
	legRoom       = 0.5 // in front of a seat, where its user stands
)

// lay puts the draft on the navmesh and reports what does not fit.
func (d *draft) lay(g *ground) (pl Place, ok bool) {
	pl = Place{Name: d.name, Kind: d.Kind, Written: d.written, Tags: slices.Compact(slices.Sorted(slices.Values(d.Tags)))}
	pl.Capacity, pl.Unknown = d.Capacity, d.Known != nil && !*d.Known
	switch {
	case !d.Area.Empty():
		d.layArea(g, &pl)
	case len(d.points) > 0:
		d.layPoints(g, &pl)
	default:
		d.fault(d.firstWritten("area", "at", "slots", "route"), `the place %q is nowhere; give it "at", "area", "slots" or "route", or name an empty in the level "place.%s"`, d.name, d.name)
	}
	if len(pl.Goals) == 0 {
		return pl, false
	}
	pl.Middle, pl.Interest = d.middle(&pl), d.interest()
	if !g.reachable(pl.Goals[0]) && !d.Isolated {
		d.fault("", `nobody can reach the place %q from the start; move it, open a way to it, or say "isolated": true`, d.name)
	}
	d.laySlots(g, &pl)
	d.layLine(g, &pl)
	for _, p := range d.route {
		if point, ok := d.snap(g, &pl, "route", p, pointReach); ok {
			pl.Route = append(pl.Route, point)
		}
	}
	return pl, true
}

func (d *draft) middle(pl *Place) geom.Vec3 {
	box := geom.EmptyBox()
	if d.Area.Empty() {
		for _, p := range d.points {
			box = box.With(p)
		}
	} else {
		for _, goal := range pl.Goals {
			box = box.With(goal.Pos)
		}
	}
	return box.Centre()
}

func (d *draft) layPoints(g *ground, pl *Place) {
	pl.radius = d.region(g.Origin).radius
	for _, p := range d.points {
		point, ok := g.snap(p, max(pl.radius, pointReach), !d.Isolated)
		if !ok {
			continue
		}
		// Whoever has come as near as can be is there.
		if gap := point.Pos.Flat().Dist(p.Flat()); gap > pl.radius-Arrival {
			p = point.Pos
		}
		pl.centres = append(pl.centres, p.Flat().At(point.Pos.Y))
		pl.Goals = append(pl.Goals, point)
	}
	if len(pl.Goals) == 0 {
		d.fault("at", "the place %q, at %s, has no floor near it; check its position, and that y is its height", d.name, g.format(d.points[0]))
		return
	}
	if pl.radius > 2*defaultRadius {
		if spread, _ := g.cover(&pl.region); len(spread) > 0 {
			pl.Goals = spread
		}
	}
	pl.Goals = g.preferReachable(pl.Goals)
}

// Arrival is how near to a place's goal a walker must come, in metres.
const Arrival = 0.5

func (d *draft) layArea(g *ground, pl *Place) {
	pl.region = d.region(g.Origin)
	goals, stacked := g.cover(&pl.region)
	if d.interest().ofInterest && !d.Isolated && !slices.ContainsFunc(goals, g.reachable) {
		// It is the outline of a counter or a fountain, which people come up to from any side.
		if round, floors := g.along(&pl.region, Arrival); len(round) > 0 {
			goals, stacked = round, floors
		}
	}
	if len(goals) == 0 {
		goals, stacked = d.offFloor(g, pl)
	}
	if len(goals) == 0 {
		d.fault("area", "the area of %q covers no floor; its corners are east and north, where north is -z, and it must suit any \"heights\"", d.name)
		return
	}
	pl.Goals = g.preferReachable(goals)
	if d.Heights != nil {
		return
	}
	pl.low, pl.high = math.MaxFloat32, -math.MaxFloat32
	for _, goal := range pl.Goals {
		pl.low, pl.high = min(pl.low, goal.Pos.Y), max(pl.high, goal.Pos.Y)
	}
	if stacked {
		d.fault("area", `the area of %q spans several floors, from %.1f m to %.1f m; say which with "heights": [low, high]`,
			d.name, float64(pl.low)+g.Origin.Y, float64(pl.high)+g.Origin.Y)
	}
	pl.low, pl.high = pl.low-storey, pl.high+storey
}

// offFloor returns the goals of an area that holds no floor. An exit is entered anywhere along it.
func (d *draft) offFloor(g *ground, pl *Place) (goals []navmesh.Point, stacked bool) {
	const touching = 0.1 // metres
	if d.Kind == Exit {
		goals, stacked = g.along(&pl.region, touching)
	}
	if len(goals) == 0 {
		goals = g.beside(&pl.region)
	}
	if d.Kind == Exit && g.AllFloor && len(goals) > 0 && !stacked {
		d.at.In("area").Warnf(`the exit %q lies against a wall, so people go as they come near it, far quicker than through a door of its width; `+
			`draw a metre of floor beyond the door, and put the exit at its end`, d.name)
	}
	return goals, stacked
}

func (d *draft) laySlots(g *ground, pl *Place) {
	for _, slot := range d.slots {
		from, reach := slot.at, float32(slotReach)
		if d.Kind == Seat {
			from = from.Add(slot.face.Scale(legRoom).At(0))
		} else if len(d.Slots) == 0 {
			reach = max(pl.radius, pointReach) // it is the place's own point
		}
		point, ok := d.snap(g, pl, "slots", from, reach)
		if !ok {
			continue
		}
		spot := Spot{At: point, Body: point.Pos.Flat(), Face: slot.face}
		towards := slot.at.Sub(point.Pos).Flat().Unit()
		if d.Kind == Seat {
			spot.Body, towards = slot.at.Flat(), towards.Scale(-1)
		}
		if spot.Face == (geom.Vec2{}) && point.Pos.Flat().Dist(slot.at.Flat()) > 0.1 {
			spot.Face = towards
		}
		pl.Slots = append(pl.Slots, spot)
	}
}

// snap finds the floor under a part of a place, which must be joined to the rest of it.
func (d *draft) snap(g *ground, pl *Place, key string, p geom.Vec3, reach float32) (navmesh.Point, bool) {
	point, ok := g.Mesh.NearestIn(g.Mesh.Component(pl.Goals[0]), p, navmesh.Reach{Across: reach, Vertical: storey})
	if !ok {
		d.fault(key, "nobody can reach the point %s of the place %q; move it to open floor", g.format(p), d.name)
	}
	return point, ok
}
