package lighting

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/scene"
	"github.com/throng-crowd/throng/internal/scene/shape"
)

func xyz(x, y, z float32) geom.Vec3 { return geom.Vec3{X: x, Y: y, Z: z} }

var up, down = xyz(0, 1, 0), xyz(0, -1, 0)

// input gives the level spawn points on the ground at odd metres, within the distance of its middle.
func input(level *scene.Scene, half float32) Input {
	in := Input{Scene: level, Solids: scene.NewBVH(level, scene.Solid), Sight: scene.NewBVH(level, scene.Opaque), Spacing: 2}
	for x := 1 - half; x < half; x += 2 {
		for z := 1 - half; z < half; z += 2 {
			in.Points = append(in.Points, xyz(x, 0, z))
		}
	}
	return in
}

// baked returns the light as a client has it: after encoding.
func baked(t testing.TB, in Input, s Settings) *Baked {
	t.Helper()
	b, err := Bake(t.Context(), in, s)
	if err == nil {
		b, err = Decode(b.Encode())
	}
	if err != nil {
		t.Fatal(err)
	}
	return b
}

// drawn returns the display light of the texel at which a ray lands.
func drawn(t *testing.T, in Input, b *Baked, from, dir geom.Vec3) (light [3]float32) {
	t.Helper()
	hit, ok := in.Sight.Cast(from, dir, 1e3)
	if !ok {
		t.Fatalf("nothing lies along %v from %v", dir, from)
	}
	uvs := b.Map.UVs
	if hit.Back {
		uvs = b.Map.BackUVs
	}
	for _, m := range in.Scene.Meshes[:hit.Mesh] {
		if !m.Hidden {
			uvs = uvs[len(m.Indices):]
		}
	}
	uv := uvs[3*hit.Triangle:]
	at := func(axis, size int) int {
		return int(((1-hit.U-hit.V)*uv[0][axis] + hit.U*uv[1][axis] + hit.V*uv[2][axis]) * float32(size))
	}
	for c := range light {
		v := float32(b.Map.Pixels[4*(at(1, b.Map.Height)*b.Map.Width+at(0, b.Map.Width))+c]) / 255
		light[c] = v * v / (1.004 - v*v)
	}
	return light
}

// shaded returns the display light on a person's surface.
func shaded(b *Baked, at, n geom.Vec3) (light [3]float32) {
	shade := b.Shade(at)
	for i, k := range [9]float32{1, n.Y, n.Z, n.X, n.X * n.Y, n.Y * n.Z, 3*n.Z*n.Z - 1, n.X * n.Z, n.X*n.X - n.Y*n.Y} {
		for c := range light {
			light[c] += k * shade[3*i+c]
		}
	}
	return light
}

func near(t *testing.T, what string, got float32, want, share float64) {
	t.Helper()
	if !(math.Abs(float64(got)-want) <= share*math.Abs(want)) {
		t.Errorf("%s is %.5g, want %.5g within %g%%", what, got, want, 100*share)
	}
}

func night() Settings { return Settings{Quality: Draft, Sun: &Sun{}, Sky: &Sky{}} }

func noted(b *Baked, words string) bool { return strings.Contains(strings.Join(b.Notes, "\n"), words) }

// hut returns walls and a roof 10 cm thick round the space within 2 m of the middle.
func hut() []scene.Mesh {
	return []scene.Mesh{
		shape.Box(-2.1, -2.1, -2, 2.1, 0, 3), shape.Box(2, -2.1, 2.1, 2.1, 0, 3), shape.Box(-2, -2.1, 2, -2, 0, 3), shape.Box(-2, 2, 2, 2.1, 0, 3),
		shape.Box(-2.1, -2.1, 2.1, 2.1, 3, 3.1),
	}
}

func TestWhiteSkyOverWhiteGroundIsUniform(t *testing.T) {
	level, white := shape.Scene(shape.Floor(-4, -4, 4, 4, 0)), Color{1, 1, 1}
	level.Materials[0].Color = [4]float32{1, 1, 1, 1}
	for _, p := range baked(t, input(level, 4), Settings{Sun: &Sun{}, Sky: &Sky{white, white, white, 1}}).Probes {
		near(t, "the first harmonic", p.SH[0], 3.544908, 0.01)
		if slices.Max(p.SH[3:]) > 0.035 || slices.Min(p.SH[3:]) < -0.035 {
			t.Fatalf("the probe at %v has other harmonics: %v", p.At, p.SH)
		}
	}
}

func TestSealedRoomBesideASunlitYard(t *testing.T) {
	in := input(shape.Scene(append(hut(), shape.Floor(-6, -6, 6, 6, 0))...), 6)
	b := baked(t, in, Settings{Ambient: new(float32(0))})
	outside, ground := b.Sample(xyz(-2.4, 1.1, 0))[1], drawn(t, in, b, xyz(-3, 1, 3), down)[1]
	for z := float32(-1.99); z < 2; z += 0.199 {
		for _, p := range []geom.Vec3{xyz(-1.99, 1.1, z), xyz(z, 1.1, 1.99)} {
			if person, floor := b.Sample(p)[1], drawn(t, in, b, p, down)[1]; person > 0.02*outside || floor > 0.02*ground {
				t.Errorf("at %v a person gets %g of %g, and the floor %g of %g", p, person, outside, floor, ground)
			}
		}
	}
}

func TestPeopleAndGroundAgree(t *testing.T) {
	hidden := shape.Box(-6, -6, 6, 6, 8, 9)
	hidden.Hidden = true
	in := input(shape.Scene(hidden, shape.Floor(-8, -8, 8, 8, 0), shape.Box(-8, -8, -4, 8, 0, 6)), 8)
	in.Points = slices.DeleteFunc(in.Points, func(p geom.Vec3) bool { return p.X < -4 })
	b := baked(t, in, Settings{Sun: &Sun{Elevation: 45, Azimuth: 270, Color: Color{1, 1, 1}, Intensity: 3}})
	shade, sun := xyz(-1, 0.5, 1), xyz(5, 0.5, 1)
	for _, p := range []geom.Vec3{shade, sun} {
		near(t, "the light on a head", shaded(b, p, up)[1], float64(drawn(t, in, b, p, down)[1]), 0.1)
	}
	if shaded(b, sun, up)[0] < 3*shaded(b, shade, up)[0] {
		t.Error("a sun in the west casts no shadow to the east")
	}
}

func TestBareInteriorIsLitEnoughToWalkIn(t *testing.T) {
	// A room as one double-sided box seems from within to be a solid.
	box := shape.Scene(shape.Box(-2, -2, 2, 2, -1, 3), shape.Floor(-2, -2, 2, 2, 0))
	box.Materials[0].DoubleSided = true
	for name, level := range map[string]*scene.Scene{"walls": shape.Scene(append(hut(), shape.Floor(-2, -2, 2, 2, 0))...), "one box": box} {
		in := input(level, 2)
		b := baked(t, in, Settings{Quality: Draft})
		floor, east, south := drawn(t, in, b, up, down)[1], drawn(t, in, b, up, xyz(1, 0, 0))[1], drawn(t, in, b, up, xyz(0, 0, 1))[1]
		if len(b.Probes) == 0 || min(floor, east, south, shaded(b, up, xyz(1, 0, 0))[1]) < 0.2 || geom.Abs(east-south) < 0.02 || !noted(b, "ambient") {
			t.Errorf("%s: %d probes, floor %g, walls %g and %g, notes %q", name, len(b.Probes), floor, east, south, b.Notes)
		}
	}
}

func TestInsideOfAnAwningIsLit(t *testing.T) {
	hood := shape.Box(-1, -1, 1, 1, 2, 2.4)
	hood.Indices = hood.Indices[:len(hood.Indices)-6]
	level := shape.Scene(shape.Floor(-4, -4, 4, 4, 0), hood)
	level.Materials[0].DoubleSided = true
	in := input(level, 4)
	if light := drawn(t, in, baked(t, in, Settings{Quality: Draft}), xyz(0, 2.2, 0), xyz(1, 0, 0)); light[1] < 0.08 {
		t.Errorf("it gets %v", light)
	}
}

func TestTexturesColourTheBounceAndCutHoles(t *testing.T) {
	picture := image.NewNRGBA(image.Rect(0, 0, 2, 1))
	picture.Set(0, 0, color.NRGBA{R: 255, A: 255})
	var stored bytes.Buffer
	if err := png.Encode(&stored, picture); err != nil {
		t.Fatal(err)
	}
	canopy := shape.Floor(-4, -4, 4, 4, 3)
	canopy.UVs, canopy.Material = [][2]float32{{0, 0}, {0, 1}, {1, 1}, {1, 0}}, 1
	level := shape.Scene(shape.Floor(-4, -4, 4, 4, 0), canopy)
	level.Materials = append(level.Materials, scene.Material{Color: [4]float32{1, 1, 1, 1}, Texture: &scene.Image{Data: stored.Bytes()}, Cutoff: 0.5, DoubleSided: true})
	in, s := input(level, 4), night()
	s.Sun, s.Bounces, s.Ambient = &Sun{Elevation: 90, Color: Color{1, 1, 1}, Intensity: 3}, new(2), new(float32(0))
	b := baked(t, in, s)
	if under, open := drawn(t, in, b, xyz(-2, 1, 0), down), drawn(t, in, b, xyz(2, 1, 0), down); under[0] == 0 || under[1] > 0 || open[1] < 0.5 {
		t.Errorf("the ground under the red half has %v, and under the hole %v", under, open)
	}
}

func TestLampShinesThroughItsOwnBulb(t *testing.T) {
	level := shape.Scene(shape.Floor(-4, -4, 4, 4, 0), shape.Box(0.9, 0.9, 1.1, 1.1, 3.6, 3.8))
	level.Origin = r3.Vec{X: 5000}
	s := night()
	s.Bounces, s.Lamps = new(0), map[string]Lamp{"green": {At: &[3]float64{5001, 3.7, 1}, Color: Color{0, 1, 0}, Intensity: 8}}
	s.Probes.Spacing = new(float32(2))
	near(t, "green two metres under it", baked(t, input(level, 4), s).Sample(xyz(1, 1.7, 1))[1], 0.2820948*8/4, 0.001)
}

func TestProbeSettings(t *testing.T) {
	wall := shape.Box(10, -1, 12, 1, -1, 9)
	wall.Hidden = true
	level := shape.Scene(shape.Floor(-14, -4, 14, 4, 0), wall)
	level.Origin = r3.Vec{Z: 100}
	s := Settings{Quality: Draft, Probes: ProbeSettings{Spacing: new(float32(2)), Heights: []float32{1, 2, 3}, Boxes: map[string]Box{
		"air":    {Min: &[3]float64{6, 5, 100}, Max: &[3]float64{7, 6, 100}, Spacing: 1},
		"walled": {Min: &[3]float64{11, 1, 100}, Max: &[3]float64{11, 2, 100}, Spacing: 1},
	}}}
	b := baked(t, input(level, 2), s)
	if len(b.Probes) != 4*3+4 || b.Probes[2].At != xyz(-1, 3, -1) || b.Probes[15].At != xyz(7, 6, 0) || !noted(b, `"walled"`) {
		t.Errorf("got %d probes, and notes %q", len(b.Probes), b.Notes)
	}
}

func TestLargeEvenSetsAreThinned(t *testing.T) {
	in := input(shape.Scene(shape.Floor(-30, -30, 30, 30, 0)), 16)
	s := Settings{Quality: Draft, Probes: ProbeSettings{Spacing: new(float32(2))}}
	all := len(baked(t, in, s).Probes)
	s.Probes.ThinAbove = new(100)
	if thin := len(baked(t, in, s).Probes); all != 512 || thin > all/2 {
		t.Errorf("%d probes were thinned to %d", all, thin)
	}
}

func courtyard() Input {
	level := shape.Scene(append(hut()[1:], shape.Floor(-6, -6, 6, 6, 0))...)
	level.Lights = []scene.Light{{At: xyz(1, 2.5, 1), Color: [3]float32{1, 0.5, 0}, Intensity: 1}}
	return input(level, 6)
}

func TestSameBytesOnAnyNumberOfWorkers(t *testing.T) {
	in := courtyard()
	in.Workers = 1
	one := baked(t, in, Settings{}).Encode()
	if in.Workers = 2; !bytes.Equal(one, baked(t, in, Settings{}).Encode()) {
		t.Error("one worker and two differ")
	}
}

func TestTwoSeedsAgree(t *testing.T) {
	a, b := baked(t, courtyard(), Settings{}), baked(t, courtyard(), Settings{Seed: 1})
	var probes, texels [2]float64
	add := func(sums *[2]float64, x, y float64) { sums[0], sums[1] = sums[0]+(x-y)*(x-y), sums[1]+x*x }
	for i := range a.Probes {
		for c, x := range a.Probes[i].SH {
			add(&probes, float64(x), float64(b.Probes[i].SH[c]))
		}
	}
	light := func(v byte) float64 { return 1/(1-math.Pow(float64(v)/255, 2)/1.004) - 1 }
	for i, v := range a.Map.Pixels {
		if i%4 < 3 {
			add(&texels, light(v), light(b.Map.Pixels[i]))
		}
	}
	for what, sums := range map[string][2]float64{"probes": probes, "texels": texels} {
		if rms := math.Sqrt(sums[0] / sums[1]); !(rms > 0 && rms < 0.05) {
			t.Errorf("the %s of two seeds differ by %.1f%%", what, 100*rms)
		}
	}
}

func TestOffTracesNothingAndKeepsTheSun(t *testing.T) {
	b := baked(t, Input{Scene: &scene.Scene{}}, Settings{Quality: Off, Sun: &Sun{Azimuth: 90, Elevation: 10, Color: Color{1, 0, 0}, Intensity: 3}})
	east, west := shaded(b, up, xyz(1, 0, 0)), shaded(b, up, xyz(-1, 0, 0))
	if len(b.Probes) > 0 || b.Map.Width > 0 || b.ToSun.X < 0.98 || east[0] < 3*west[0] || west[1] < 0.1 {
		t.Errorf("%d probes, sun towards %v, east side %v, west side %v", len(b.Probes), b.ToSun, east, west)
	}
}

func TestProgressRisesToItsTotal(t *testing.T) {
	in, last := courtyard(), [2]int{-1, 0}
	in.Progress = func(done, total int) {
		if done < last[0] {
			t.Errorf("progress fell from %d to %d", last[0], done)
		}
		last = [2]int{done, total}
	}
	if baked(t, in, Settings{Quality: Draft}); last[0] != last[1] {
		t.Errorf("progress ended at %v", last)
	}
}

func BenchmarkGridTown(b *testing.B) {
	in := input(shape.GridTown(), 200)
	in.Points = slices.DeleteFunc(in.Points, func(p geom.Vec3) bool { return in.Solids.Inside(p.Add(up)) })
	for b.Loop() {
		baked(b, in, Settings{})
	}
}

func TestAbsurdNumbersInTheLevelStillBake(t *testing.T) {
	in, nan := courtyard(), float32(math.NaN())
	in.Scene.Materials[0] = scene.Material{Color: [4]float32{255, -1, nan, 1}, Emissive: [3]float32{math.MaxFloat32, nan, -1}}
	in.Scene.Lights = []scene.Light{
		{At: up, Color: [3]float32{9, -1, nan}, Intensity: math.MaxFloat32},
		{Kind: scene.SunLight, Color: [3]float32{1, 1, 1}, Intensity: math.MaxFloat32},
		{Kind: scene.SpotLight, At: xyz(1e30, 0, 0), Color: [3]float32{1, 1, 1}, Intensity: 1, Range: -1},
	}
	if light := shaded(baked(t, in, Settings{Quality: Draft, Bounces: new(16)}), up, up); !(light[0] > 0 && light[0] < 1e3) {
		t.Errorf("a person gets %v", light)
	}
}
