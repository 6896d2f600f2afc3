package streetmap

import (
	"github.com/throng-crowd/throng/internal/geom/overlay"
	"github.com/throng-crowd/throng/internal/rng"
	"github.com/throng-crowd/throng/internal/scene/osm"
)

// building is an outline between two heights, in metres.
type building struct {
	*osm.Feature
	shape       overlay.Shape
	base, top   float64
	walls, roof int      // which of the colours
	refs        []string // that its doors carry
	tenants     []string // the names and uses of the amenities in it
	hasDoor     bool
}

const (
	lowestBuilding = 2.5
	headRoom       = 2.2 // people walk under what starts this high
	canopyHeight   = 3.5
	canopyDepth    = 0.3
)

var sheds = []string{"shed", "garage", "garages", "hut", "kiosk", "toilets", "service", "cabin", "container", "greenhouse", "shelter"}

func isBuilding(f *osm.Feature) bool {
	sunk := f.Tags.Is("location", "underground") || ordinal(f.Tags, "layer") < 0 && ordinal(f.Tags, "building:levels") <= 0 && !f.Tags.Has("height")
	return f.Tags.Has("building") && f.Points == nil && !sunk
}

// addBuilding notes a feature that is a building above the ground, and reports whether it is one.
func (t *town) addBuilding(f *osm.Feature) bool {
	if !isBuilding(f) {
		return false
	}
	b := &building{Feature: f, shape: t.fill(f, wallTolerance)}
	if f.Clipped = f.Clipped || f.Outer == nil; !t.box.Contains(f.Bound().Min) || !t.box.Contains(f.Bound().Max) {
		b.shape = overlay.Intersect(b.shape, t.convex(t.box.ToRing()...))
	}
	if len(b.shape) == 0 {
		return true
	}
	luck := rng.New(t.Seed, rng.Key(f.ID))
	b.walls, b.roof = int(luck.Float64()*float64(len(wallColors))), int(luck.Float64()*float64(len(roofColors)))
	b.base, b.top = t.heightsOf(f, t.Heights[0]+luck.Float64()*(t.Heights[1]-t.Heights[0]))
	if t.buildings = append(t.buildings, b); b.grounded() {
		t.add(buildingLayer, b.shape)
	}
	return true
}

func (b *building) grounded() bool { return b.base == 0 }

func (t *town) heightsOf(f *osm.Feature, guess float64) (base, top float64) {
	metres := func(height, levels string) (float64, bool) {
		if x, ok := t.number(f, height, 1000); ok && x > 0 {
			return x, true
		}
		x, ok := t.number(f, levels, 200)
		return x * t.Storey, ok && x > 0
	}
	base, _ = metres("min_height", "building:min_level")
	top, known := metres("height", "building:levels")
	switch {
	case f.Tags.Is("building", "roof", "carport", "canopy") || f.Tags.Is("wall", "no"):
		top = max(top, canopyHeight)
		return top - canopyDepth, top
	case f.Tags.Is("building", "bridge"):
		base = max(base, canopyHeight)
		return base, max(top, base+t.Storey)
	case !known && f.Tags.Is("building", sheds...):
		top = t.Storey
	case !known:
		top = guess
	}
	if base < headRoom {
		return 0, max(top, lowestBuilding)
	}
	return base, max(top, base+lowestBuilding)
}
