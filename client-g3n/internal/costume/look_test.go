package costume

import (
	"testing"

	"github.com/throng-crowd/throng/client-g3n/internal/picture"
	"github.com/throng-crowd/throng/internal/geom"
)

func TestMaterialNames(t *testing.T) {
	type parsed struct {
		role    Role
		styles  uint8
		highest int
	}
	for name, want := range map[string]parsed{
		"Skin.001": {Skin, 0xff, 0}, "hair_grey#13": {Hair, 0b101, 3}, "hat#8": {Plain, 0x80, 8},
		"Material #25": {Plain, 0xff, 0}, "clothes#9": {Clothes, 0xff, 0}, "skinny": {Plain, 0xff, 0}, "": {Plain, 0xff, 0},
	} {
		if role, styles, highest := parseName(name); (parsed{role, styles, highest}) != want {
			t.Errorf("%q is role %d, styles %b up to %d", name, role, styles, highest)
		}
	}
}

func TestPeopleDifferAndWearTheirConfigsColours(t *testing.T) {
	c, colors := Costume{styles: 4, varied: true}, [][3]uint8{{255, 0, 0}, {0, 0, 255}}
	looks, clothes := map[Look]bool{}, map[geom.Vec3]bool{}
	for appearance := range uint16(100) {
		look := c.Look(appearance, colors)
		if look != c.Look(appearance, colors) || look.Style >= 4 || look.Tints[Plain] != picture.Linear(255, 255, 255) {
			t.Fatalf("appearance %d has the look %+v", appearance, look)
		}
		looks[look], clothes[look.Tints[Clothes]] = true, true
	}
	if len(looks) != 100 || len(clothes) != 2 || !clothes[geom.Vec3{X: 1}] {
		t.Errorf("%d looks, in the clothes %v", len(looks), clothes)
	}
	if c.varied = false; c.Look(0, colors).Tints[Plain] != (geom.Vec3{X: 1}) {
		t.Error("a model with no named materials does not take its config's colour")
	}
}
