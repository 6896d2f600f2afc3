package export

import (
	"bytes"
	"fmt"
	"image/color"
	"image/png"
	"slices"
	"testing"

	"github.com/throng-crowd/throng/internal/scene"
	"github.com/throng-crowd/throng/internal/scene/shape"
	"github.com/throng-crowd/throng/internal/spawnpoint"
)

func TestPlanShowsEachThingWhereItIs(t *testing.T) {
	level, dir := exported(t)
	if paths, err := Reports(level, dir); err != nil || len(paths) != 3 {
		t.Fatalf("wrote %v: %v", paths, err)
	}
	picture, err := png.Decode(bytes.NewReader(read(t, dir, "bake.png")))
	if err != nil {
		t.Fatal(err)
	}
	p := &sheet{source: source{Baked: &level.Baked}}
	p.box = p.extent()
	p.arrange()
	left, top := p.corner(0)
	for _, c := range []struct {
		what        string
		east, north float64
		color       string
	}{
		{"a kept point", 15, 1, "#007a55"},
		{"a point on the platform", 11, 11, "#b4559a"},
		{"the long arm", 12.3, 2.3, reached},
		{"the platform", 12.3, 10.3, unreached},
		{"the start", 2, 8, ink},
		{"the space within the L", 7.3, 7.3, paper},
	} {
		x, y := left+(c.east-float64(p.box.Min.X))*p.scale, top+(float64(-p.box.Min.Z)-c.north)*p.scale
		r, g, b, _ := picture.At(int(x), int(y)).RGBA()
		if got := fmt.Sprintf("#%02x%02x%02x", r>>8, g>>8, b>>8); got != c.color {
			t.Errorf("%s is %s, want %s", c.what, got, c.color)
		}
	}
}

func TestAProbeIsDrawnInTheStoreyOfTheFloorBeneathIt(t *testing.T) {
	level, err := baked(shape.Scene(shape.Floor(0, 0, 8, 8, 0), shape.Floor(0, 0, 8, 8, 2.2)), `"light": {"quality": "draft", "texel": 4}`)
	if err != nil {
		t.Fatal(err)
	}
	p := &sheet{source: source{Baked: &level.Baked, solids: level.Solids}, storeys: storeys{1}, scale: 50}
	if columns := p.probeColumns(); len(columns[0]) == 0 || 2*len(columns[0]) != len(level.Light.Probes) || len(columns[1]) != 0 {
		t.Errorf("%d probes are drawn at %v", len(level.Light.Probes), columns)
	}
}

func TestEveryReasonHasItsOwnSymbol(t *testing.T) {
	colors := []color.NRGBA{{}, spawnpoint.KeptSymbol.Color}
	for _, why := range spawnpoint.Reasons {
		if slices.Contains(colors, spawnpoint.RejectedSymbols[why].Color) {
			t.Errorf("%s has no colour of its own", why)
		}
		colors = append(colors, spawnpoint.RejectedSymbols[why].Color)
	}
}

func TestStoreys(t *testing.T) {
	// Ramps zigzag up the side of a building with three floors under a roof.
	building := []scene.Mesh{
		shape.Floor(0, 0, 20, 16, 0), shape.Floor(0, 0, 20, 10, 3), shape.Floor(0, 0, 20, 10, 6), shape.Floor(0, 0, 20, 10, 9),
		shape.Ramp(4, 10, 16, 13, 0, 3), shape.Floor(16, 10, 20, 16, 3), shape.Ramp(4, 13, 16, 16, 6, 3), shape.Floor(0, 10, 4, 16, 6),
	}
	for name, c := range map[string]struct {
		meshes  []scene.Mesh
		heights []float32 // one in each storey
	}{
		"a hillside":     {[]scene.Mesh{shape.Ramp(0, 0, 60, 10, 0, 20)}, []float32{10}},
		"a bridge":       {[]scene.Mesh{shape.Floor(0, 0, 30, 12, 0), shape.Ramp(2, 0, 14, 2, 0, 4), shape.Floor(14, 0, 24, 2, 4)}, []float32{0, 4}},
		"a narrow tower": {[]scene.Mesh{shape.Floor(0, 0, 2.6, 2.6, 0), shape.Floor(0, 0, 2.6, 2.6, 3)}, []float32{0, 3}},
		"a building":     {building, []float32{0, 3, 6, 9}},
	} {
		level, err := baked(shape.Scene(c.meshes...), `"light": {"quality": "off"}`)
		if err != nil {
			t.Fatal(err)
		}
		s := source{Baked: &level.Baked}.storeys()
		for i, height := range c.heights {
			if len(s) != len(c.heights)-1 || s.of(height) != i {
				t.Errorf("%s is cut at %v", name, s)
				break
			}
		}
	}
}
