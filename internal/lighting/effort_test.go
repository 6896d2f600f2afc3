package lighting

import (
	"fmt"
	"testing"

	"github.com/throng-crowd/throng/internal/scene/shape"
)

func TestDefaultQualitySamplesEveryMetreWithinItsLimits(t *testing.T) {
	e := effortOf(Settings{}, 60e3)
	for area := 1.0; area < 1e9; area *= 1.3 {
		d := e.detail(area, nil)
		if area <= 400e3 && d.Patch > 1 {
			t.Errorf("%.0f m² gets %+v", area, d)
		}
		if area/(d.Texel*d.Texel) > 1.5*e.texels || area/(d.Patch*d.Patch) > 2*e.patches {
			t.Errorf("%.0f m² gets %+v, which is too much work", area, d)
		}
	}
	if e.bounces != 2 {
		t.Errorf("%d bounces", e.bounces)
	}
}

func TestHugeLevelFallsBackAndSaysSo(t *testing.T) {
	usual := efforts[Default]
	defer func() { efforts[Default] = usual }()
	small := usual
	small.texels, small.patches, small.probes = 8000, 1000, 100
	efforts[Default] = small

	b := baked(t, input(shape.Scene(shape.Floor(-2000, -2000, 2000, 2000, 0)), 40), Settings{})
	if !noted(b, "coarser than usual") || !noted(b, "probes stand at least") || len(b.Probes) > 120 || b.Map.Width*b.Map.Height > 20e3 {
		t.Errorf("%d probes, %d × %d texels, notes %q", len(b.Probes), b.Map.Width, b.Map.Height, b.Notes)
	}

	small.faces = 20
	efforts[Default] = small
	if b := baked(t, courtyard(), Settings{}); !noted(b, "50 triangles, so its light is coarser") {
		t.Errorf("notes %q", b.Notes)
	}
}

func TestWithNoLightmapTheProbesAgreeAndTheLevelGetsTheOpenAir(t *testing.T) {
	in, s := courtyard(), Settings{Exposure: new(float32(1))}
	unmapped, err := newBaking(in, s, lightsOf(in.Scene, s)).finish(t.Context(), nil)
	if err == nil {
		unmapped, err = Decode(unmapped.Encode())
	}
	if err != nil {
		t.Fatal(err)
	}
	mapped := baked(t, in, s)
	if unmapped.Map.Width != 0 || len(unmapped.Probes) != len(mapped.Probes) {
		t.Fatalf("a map %d wide, and %d probes of %d", unmapped.Map.Width, len(unmapped.Probes), len(mapped.Probes))
	}
	for i, p := range mapped.Probes {
		near(t, fmt.Sprint("the probe at ", p.At), unmapped.Probes[i].SH[1], float64(p.SH[1]), 0.08)
	}
	if s.Quality = Off; unmapped.OpenShade() != baked(t, in, s).Shade(up) {
		t.Error("the level is not lit as with no bake")
	}
}
