package population

import (
	"maps"
	"math"
	"slices"

	"github.com/paulmach/orb"

	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/spawn"
)

// Shape is a flat shape that moves and turns with a player: a circle, a ring, a sector or a box.
type Shape struct {
	Radius   float64 `json:"radius" short:"true" min:"0" max:"5000" doc:"Makes it a circle of this radius, m."`
	Inner    float64 `json:"inner" min:"0" max:"5000" doc:"Makes the circle a ring: the radius of its hole, m."`
	Angle    float64 `json:"angle" min:"0" max:"360" doc:"Makes the circle a sector that opens ahead: from edge to edge, degrees."`
	Width    float64 `json:"width" min:"0" max:"10000" doc:"Makes it a box: from left to right, m."`
	Length   float64 `json:"length" min:"0" max:"10000" doc:"A box from back to front, m."`
	Ahead    float64 `json:"ahead" min:"-5000" max:"5000" doc:"How far in front of the player its centre is, m."`
	Right    float64 `json:"right" min:"-5000" max:"5000" doc:"How far to the player's right its centre is, m."`
	Turn     float64 `json:"turn" min:"-360" max:"360" doc:"Turns it clockwise about its centre, degrees."`
	Vertical float64 `json:"vertical" min:"0" max:"10000" doc:"How far above and below the player's eye it reaches, m. Zero is every floor."`
}

// Area is a shape that is kept filled.
type Area struct {
	Shape
	Factor float64 `json:"factor" above:"0" max:"100" doc:"Multiplies the density in it. Where areas overlap, the greatest holds."`
}

// SetDefaults sets what an area gets when it says nothing.
func (a *Area) SetDefaults() { *a = Area{Factor: 1} }

func (s *Shape) area() spawn.Area {
	return spawn.Area{
		Radius: s.Radius, Inner: s.Inner, Angle: s.Angle * degree, Width: s.Width, Length: s.Length,
		Centre: orb.Point{s.Right, s.Ahead}, Turn: s.Turn * degree, Vertical: s.Vertical,
	}
}

// check reports whether the keys make a shape.
func (s *Shape) check(at diag.Scope) bool {
	switch circle, box := s.Radius > 0, s.Width > 0 || s.Length > 0; {
	case circle && box:
		at.Errorf(`this is both a circle and a box; keep "radius", or "width" and "length"`)
	case !circle && (s.Width <= 0 || s.Length <= 0):
		at.Errorf(`this has no size; give it a "radius", or a "width" and a "length"`)
	case box && (s.Inner > 0 || s.Angle > 0):
		at.Errorf(`a box has no use for "inner" or "angle"; remove them, or make it a circle`)
	case circle && s.Inner >= s.Radius:
		at.In("inner").Errorf(`the hole is as large as the circle; make "inner" less than %g`, s.Radius)
	default:
		return true
	}
	return false
}

// beyond is how far, in metres, the default area reaches past the sight distance, and the default
// despawn area past that. On open ground the band between is where people appear ahead of a player.
const beyond = 12

// areas returns the spawn areas, in the order of their names.
func (a *Ambient) areas() (areas []spawn.Area) {
	for _, name := range slices.Sorted(maps.Keys(a.Areas)) {
		given := a.Areas[name]
		area := given.area()
		area.Density = given.Factor
		areas = append(areas, area)
	}
	switch {
	case len(areas) > 0:
		return areas
	case a.Despawn != nil:
		return []spawn.Area{a.areaWithin(a.Despawn.area())}
	}
	return []spawn.Area{{Radius: a.Sight.Distance + beyond, Density: 1}}
}

// areaWithin returns the default area, drawn in to fit a despawn area that the designer gave.
func (a *Ambient) areaWithin(despawn spawn.Area) spawn.Area {
	const most = 0.9
	if usual := (spawn.Area{Radius: (a.Sight.Distance + beyond) / most, Vertical: despawn.Vertical}); encloses(despawn, usual) {
		return spawn.Area{Radius: usual.Radius * most, Vertical: despawn.Vertical * most, Density: 1}
	}
	area := despawn
	area.Radius, area.Width, area.Length, area.Vertical = area.Radius*most, area.Width*most, area.Length*most, area.Vertical*most
	area.Density = 1
	return area
}

func (a *Ambient) despawn() spawn.Area {
	if a.Despawn != nil {
		return a.Despawn.area()
	}
	return spawn.Area{Radius: reach(a.areas()) + beyond}
}

func reach(areas []spawn.Area) (farthest float64) {
	for _, area := range areas {
		farthest = max(farthest, area.Reach())
	}
	return farthest
}

func (a *Ambient) checkAreas(at diag.Scope) {
	sound := a.Despawn == nil || a.Despawn.check(at.In("despawn"))
	if sound && a.Despawn != nil && a.Despawn.Inner > 0 {
		at.In("despawn", "inner").Errorf(`a despawn area with a hole would take away the people next to the player; remove "inner"`)
		sound = false
	}
	for name, area := range a.Areas {
		if !area.check(at.In("areas", name)) || !sound || a.Despawn == nil {
			continue
		}
		inner, outer := area.area(), a.Despawn.area()
		if outer.Vertical > 0 && (inner.Vertical == 0 || inner.Vertical > outer.Vertical) {
			at.In("areas", name, "vertical").Errorf(`the spawn area %q reaches floors outside the despawn area, where people would vanish as they came; give it a "vertical" of at most %g`,
				name, outer.Vertical)
		} else if !encloses(outer, inner) {
			at.In("areas", name).Errorf(`the spawn area %q reaches outside the despawn area, where people would vanish as they came; shrink it, or make "despawn" a circle with a radius of %g or more`,
				name, math.Ceil(inner.Reach()))
		}
	}
}

// encloses reports whether all of one area's edge lies in another, which has no hole.
func encloses(outer, inner spawn.Area) bool {
	const samples = 16 // along each side, since a wide sector is not convex
	ring := inner.Outline()[0]
	for i, p := range ring[1:] {
		for n := range samples {
			t := float64(n) / samples
			if !outer.Contains(orb.Point{p[0] + t*(ring[i][0]-p[0]), p[1] + t*(ring[i][1]-p[1])}) {
				return false
			}
		}
	}
	return true
}
