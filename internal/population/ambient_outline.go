package population

import (
	"maps"
	"slices"

	"github.com/throng-crowd/throng/spawn"
)

// Outline is the edge of an area that moves with a player, for an editor to draw.
type Outline struct {
	Population string
	Use        string         // "spawn", "despawn" or "sight"
	Rings      [][][2]float64 // closed, in metres to the player's right and ahead; a second one is a hole
}

// Outlines returns the areas of every population that follows the players.
func Outlines(populations map[string]Settings) (outlines []Outline) {
	for _, name := range slices.Sorted(maps.Keys(populations)) {
		a, ok := populations[name].Own.(*Ambient)
		if !ok {
			continue
		}
		if !a.Everywhere {
			for _, area := range a.areas() {
				outlines = append(outlines, outline(name, "spawn", area))
			}
			outlines = append(outlines, outline(name, "despawn", a.despawn()))
		}
		outlines = append(outlines, outline(name, "sight", spawn.Area{Radius: a.Sight.Distance}))
	}
	return outlines
}

func outline(population, use string, area spawn.Area) Outline {
	o := Outline{Population: population, Use: use}
	for _, ring := range area.Outline() {
		corners := make([][2]float64, len(ring))
		for i, p := range ring {
			corners[i] = p
		}
		o.Rings = append(o.Rings, corners)
	}
	return o
}

// Reach returns how far off a client may show people without showing any come or go, and how far
// from a player people are kept, in metres. Without an ambient population it gives that of the default one.
func Reach(populations map[string]Settings) (sight, farthest float64) {
	note := func(a *Ambient) {
		if sight == 0 || a.Sight.Distance < sight {
			sight = a.Sight.Distance
		}
		farthest = max(farthest, a.despawn().Reach(), a.Sight.Distance)
	}
	for _, s := range populations {
		if a, ok := s.Own.(*Ambient); ok {
			note(a)
		}
	}
	if sight == 0 {
		var usual Ambient
		usual.SetDefaults()
		note(&usual)
	}
	return sight, farthest
}
