// Package packing finds room on a navmesh for people to stand, from a sparse scatter to a crush.
//
// Each body first tries spots at random, from its own stream, so that adding people moves none of
// those before them. That jams at about half of the ground. Groups that are denser share a
// close packing, as wide as their number allows, and take spots of it at random.
package packing

import (
	"slices"

	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/place"
	"github.com/throng-crowd/throng/internal/rng"
)

// Group is bodies that stand on the same ground.
type Group struct {
	Bodies []Body
	Fixed  bool           // they already have their spots
	In     []*place.Place // none is all that can be reached from the start
	Except []*place.Place
}

// Body is somebody who needs a spot.
type Body struct {
	At     navmesh.Point
	Radius float32
	Luck   rng.Stream
	Beside *navmesh.Point // it stands as near to this as there is room, short of a close packing
}

// Refusal says that a group does not fit.
type Refusal struct {
	Group  int
	Fitted int  // how many of its bodies did
	Shared bool // others take some of its ground
}

// Stand gives every body its spot.
func Stand(mesh *navmesh.Mesh, start navmesh.Point, groups []Group) *Refusal {
	var loose, dense []*party
	var widest float32
	for i := range groups {
		for _, b := range groups[i].Bodies {
			widest = max(widest, b.Radius)
		}
		if !groups[i].Fixed && len(groups[i].Bodies) > 0 {
			loose = append(loose, newParty(i, &groups[i], mesh, start))
		}
	}
	for {
		taken, refusal := fix(groups, widest)
		if refusal == nil && len(dense) > 0 {
			refusal = pack(dense, taken)
		}
		if refusal != nil {
			return refusal
		}
		jammed := slices.IndexFunc(loose, func(p *party) bool { return !p.scatter(taken) })
		if jammed < 0 {
			return nil
		}
		dense, loose = append(dense, loose[jammed]), slices.Delete(loose, jammed, jammed+1)
	}
}

// fix returns the spots of the fixed groups. They may be as close as they like, short of one spot.
func fix(groups []Group, widest float32) (*spots, *Refusal) {
	const apart = 0.05 // metres
	taken := newSpots(max(2*widest, closest))
	for i, g := range groups {
		for n, b := range g.Bodies {
			if !g.Fixed {
				break
			}
			if !taken.clear(b.At.Pos, apart, 0) {
				return nil, &Refusal{Group: i, Fitted: n}
			}
			taken.add(b.At.Pos, b.Radius)
		}
	}
	return taken, nil
}
