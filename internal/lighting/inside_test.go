package lighting

import (
	"slices"
	"testing"

	"github.com/throng-crowd/throng/internal/scene/shape"
)

func TestWalkingThroughABushKeepsTheLight(t *testing.T) {
	for _, twoSided := range []bool{false, true} {
		bush := shape.Box(-2, -1.5, 4, 1.5, -0.1, 2)
		bush.Decoration = true
		level := shape.Scene(shape.Floor(-8, -8, 8, 8, 0), bush)
		level.Materials[0].DoubleSided = twoSided
		b := baked(t, input(level, 8), Settings{Quality: Draft, Probes: ProbeSettings{Spacing: new(float32(2))}})
		open := b.Sample(xyz(-7, 1.1, 7))[1]
		for x := float32(-3); x < 5; x += 0.25 {
			if light := b.Sample(xyz(x, 1.1, 0.8))[1]; light < open/4 {
				t.Errorf("two-sided %v: at x = %g a person gets %g of %g", twoSided, x, light, open)
			}
		}
	}
}

func TestARoomOfDecorationAndCollidersKeepsItsProbes(t *testing.T) {
	room, colliders := shape.Box(-2, -2, 2, 2, -0.1, 3), hut()
	room.Decoration = true
	for i := range colliders {
		colliders[i].Hidden = true
	}
	level := shape.Scene(append(colliders, room, shape.Floor(-6, -6, 6, 6, 0))...)
	level.Materials[0].DoubleSided = true
	b := baked(t, input(level, 6), Settings{Quality: Draft})
	indoors := slices.ContainsFunc(b.Probes, func(p Probe) bool { return p.At.Flat().Len() < 2 })
	if light, open := b.Sample(xyz(0, 1.1, 0))[1], b.Sample(xyz(5, 1.1, 5))[1]; !indoors || light > 0.02*open {
		t.Errorf("probes indoors: %v; a person there gets %g of %g", indoors, light, open)
	}
}
