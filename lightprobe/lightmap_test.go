package lightprobe_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/lightprobe"
)

var (
	coarse = lightprobe.Detail{Texel: 0.25, Patch: 1}
	quick  = lightprobe.Options{Bounces: 1, Rays: 48}
	down   = xyz(0, -1, 0)
)

func lightmap(t testing.TB, s lightprobe.Scene, d lightprobe.Detail, o lightprobe.Options) *lightprobe.Lightmap {
	t.Helper()
	m, err := lightprobe.BakeLightmap(t.Context(), s, d, o)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func mapProbes(t testing.TB, m *lightprobe.Lightmap, at ...r3.Vec) *lightprobe.Set {
	t.Helper()
	set, err := m.Probes(t.Context(), at, lightprobe.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return set
}

// lightOn reads the green irradiance where a ray lands, as a renderer would.
func lightOn(t testing.TB, s lightprobe.Scene, m *lightprobe.Lightmap, from, dir r3.Vec) float32 {
	t.Helper()
	hit, ok := s.Geometry.Cast(from, r3.Unit(dir))
	if !ok {
		t.Fatalf("nothing lies along %v from %v", dir, from)
	}
	uv := m.Front[hit.Face]
	if r3.Dot(hit.Normal, dir) > 0 {
		uv = m.Back[hit.Face]
	}
	place := func(axis, size int) (int, float32) {
		at := (float32(1-hit.U-hit.V)*uv[0][axis]+float32(hit.U)*uv[1][axis]+float32(hit.V)*uv[2][axis])*float32(size) - 0.5
		return int(at), at - float32(int(at))
	}
	x, right := place(0, m.Width)
	y, lower := place(1, m.Height)
	row := func(y int) float32 {
		texels := m.Texels[min(y, m.Height-1)*m.Width:]
		return texels[x].Irradiance.G*(1-right) + texels[min(x+1, m.Width-1)].Irradiance.G*right
	}
	return row(y)*(1-lower) + row(y+1)*lower
}

func TestShadowFallsWhereItShould(t *testing.T) {
	sun := []lightprobe.Sun{{Direction: xyz(1, -1, 0), Irradiance: white}}
	s := ground(6, black).solid(xyz(-1, 0, -3), xyz(0, 2, 3), black).lit(lightprobe.Scene{Suns: sun})
	m := lightmap(t, s, coarse, quick)
	for x, lit := range map[float64]float64{-1.01: 1, 0.01: 0, 1.7: 0, 2.3: 1, 5.99: 1} {
		near(t, fmt.Sprint("the ground at ", x), lightOn(t, s, m, xyz(x, 1, 0), down), lit*math.Sqrt(0.5), 0.01)
	}
	near(t, "the shadow's edge", lightOn(t, s, m, xyz(2, 1, 0), down), math.Sqrt(0.5)/2, 0.2)
}

func TestLampOverTheGround(t *testing.T) {
	s := ground(6, grey).lit(lightprobe.Scene{Lamps: []lightprobe.Lamp{{At: xyz(0, 3, 0), Intensity: white}}})
	m := lightmap(t, s, coarse, quick)
	for _, x := range []float64{0, 1.1, 4} {
		near(t, fmt.Sprint("the ground at ", x), lightOn(t, s, m, xyz(x, 1, 0), down), 3/math.Pow(9+x*x, 1.5), 0.01)
	}
}

func TestManyLampsLeaveNoBlotches(t *testing.T) {
	var lit lightprobe.Scene
	for _, p := range lattice(12, 2) {
		lit.Lamps = append(lit.Lamps, lightprobe.Lamp{At: xyz(p.X, 4, p.Z), Intensity: white})
	}
	s := ground(4, grey).lit(lit)
	m := lightmap(t, s, coarse, lightprobe.Options{Rays: 128})
	for _, p := range lattice(3, 1.5) {
		want := 0.0
		for _, lamp := range s.Lamps {
			want += 4 / math.Pow(r3.Norm(r3.Sub(lamp.At, p)), 3)
		}
		near(t, fmt.Sprint("the ground at ", p), lightOn(t, s, m, r3.Add(p, up), down), want, 0.03)
	}
}

func TestNoLightSeepsUnderAThinWall(t *testing.T) {
	// The sizes of the ground put its texels before, in and behind the walls.
	for _, half := range []float64{3, 3.06, 3.19} {
		for _, viewpoints := range [][]r3.Vec{nil, {up, xyz(2.6, 1, 0)}} {
			s := ground(half, grey).hut().lit(lightprobe.Scene{Sky: whiteSky, Suns: noon, Viewpoints: viewpoints})
			m := lightmap(t, s, coarse, lightprobe.Options{Bounces: 2, Rays: 8})
			outside := lightOn(t, s, m, xyz(-2.9, 1, -2.9), down)
			for z := -1.99; z < 2; z += 0.199 {
				for _, p := range []r3.Vec{xyz(-1.99, 1, z), xyz(1.99, 1, z), xyz(z, 1, -1.99), xyz(z, 1, 1.99)} {
					if floor, ceiling := lightOn(t, s, m, p, down), lightOn(t, s, m, p, up); max(floor, ceiling) > 0.02*outside {
						t.Fatalf("ground %g: at %v the floor gets %g and the ceiling %g; outside is %g", half, p, floor, ceiling, outside)
					}
				}
			}
		}
	}
}

func TestWhatIsHiddenLeavesNoDarkRim(t *testing.T) {
	low, high, both := xyz(-1.1, -0.5, -1.1), xyz(1.1, 2, 1.1), lightprobe.Surface{TwoSided: true}
	for name, l := range map[string]*level{
		"a solid":             ground(4, black).solid(low, high, black),
		"an inside-out solid": ground(4, black).room(low, high, both),
		"a rug":               ground(4, black).quad(xyz(-1.1, 0.02, -1.1), xyz(0, 0, 2.2), xyz(2.2, 0, 0), black),
	} {
		sun := []lightprobe.Sun{{Direction: down, Irradiance: white}}
		s := l.lit(lightprobe.Scene{Suns: sun, Viewpoints: []r3.Vec{xyz(3, 1, 0)}})
		m := lightmap(t, s, coarse, quick)
		for z := -1.0; z <= 1; z += 0.1 {
			near(t, "the ground beside "+name, lightOn(t, s, m, xyz(1.11, 1, z), down), 1, 0.05)
		}
	}
}

func TestEachSideOfASheetHasItsOwnLight(t *testing.T) {
	s := ground(1, lightprobe.Surface{TwoSided: true}).lit(lightprobe.Scene{Suns: []lightprobe.Sun{{Direction: up, Irradiance: white}}})
	m := lightmap(t, s, coarse, quick)
	near(t, "the front", lightOn(t, s, m, up, down), 0, 0)
	near(t, "the back", lightOn(t, s, m, down, up), 1, 0.001)
}

func TestSpiralRampDoesNotShareTexelsBetweenTurns(t *testing.T) {
	const steps = 12
	l := new(level)
	at := func(step int, radius float64) r3.Vec {
		sin, cos := math.Sincos(2 * math.Pi * float64(step) / steps)
		return xyz(radius*cos, 2*float64(step)/steps, radius*sin)
	}
	for i := range 2 * steps {
		l.triangles = append(l.triangles,
			lightprobe.Triangle{Corners: [3]r3.Vec{at(i, 2), at(i+1, 2), at(i+1, 4)}, Normals: [3]r3.Vec{up, up, up}},
			lightprobe.Triangle{Corners: [3]r3.Vec{at(i, 2), at(i+1, 4), at(i, 4)}, Normals: [3]r3.Vec{up, up, up}})
		l.looks = append(l.looks, black, black)
	}
	s := l.lit(lightprobe.Scene{Suns: []lightprobe.Sun{{Direction: down, Irradiance: white}}})
	m := lightmap(t, s, coarse, quick)
	near(t, "the upper turn", lightOn(t, s, m, xyz(-3, 9, 0.3), down), 1, 0.01)
	near(t, "the lower turn", lightOn(t, s, m, xyz(-3, 2, 0.3), down), 0, 0)
}

func TestRoundTowerHasNoSeams(t *testing.T) {
	const sides = 16
	l := ground(4, grey)
	rim := func(i float64) r3.Vec {
		sin, cos := math.Sincos(2 * math.Pi * i / sides)
		return xyz(2*cos, 0, 2*sin)
	}
	for i := range sides {
		l.quad(rim(float64(i)), xyz(0, 3, 0), r3.Sub(rim(float64(i+1)), rim(float64(i))), grey)
	}
	s := l.lit(lightprobe.Scene{Sky: whiteSky, Suns: noon})
	m := lightmap(t, s, coarse, quick)
	for i := range sides {
		read := func(turn float64) float32 {
			out := rim(float64(i) + turn)
			return lightOn(t, s, m, r3.Add(r3.Scale(1.5, out), xyz(0, 1.4, 0)), r3.Scale(-1, out))
		}
		near(t, fmt.Sprint("the light beyond edge ", i), read(0.001), float64(read(-0.001)), 0.01)
	}
}

func TestProbesAgreeWithTheGround(t *testing.T) {
	s := ground(6, grey).solid(xyz(-3, 0, -3), xyz(-1, 4, 3), grey).lit(lightprobe.Scene{Sky: whiteSky, Suns: noon})
	m := lightmap(t, s, coarse, lightprobe.Options{Bounces: 2, Rays: 128})
	for _, x := range []float64{-0.4, 3} {
		sh := mapProbes(t, m, xyz(x, 0.05, 0)).Probe(0).SH
		near(t, fmt.Sprint("a probe on the ground at ", x), sh.Irradiance(up).G, float64(lightOn(t, s, m, xyz(x, 1, 0), down)), 0.08)
	}
}

func TestWorkersChangeNothing(t *testing.T) {
	s := ground(4, grey).solid(xyz(0, 0, 0), xyz(1, 2, 1), lightprobe.Surface{Emission: lightprobe.RGB{R: 9}}).
		lit(lightprobe.Scene{Sky: whiteSky, Suns: noon, Viewpoints: []r3.Vec{xyz(2, 1, 2)}})
	result := func(workers int, seed uint64) []any {
		o := lightprobe.Options{Bounces: 2, Rays: 64, Workers: workers, Seed: seed}
		m := lightmap(t, s, coarse, o)
		return []any{m.Texels, m.Front, m.Back, bake(t, s, o, lightprobe.Place(s.Geometry, lattice(4, 2), lightprobe.Columns{Heights: []float64{1}})...)}
	}
	if one := result(1, 0); !reflect.DeepEqual(one, result(3, 0)) {
		t.Error("one worker and three differ")
	} else if reflect.DeepEqual(one, result(1, 1)) {
		t.Error("the seed changes nothing")
	}
}

func TestLightmapSurvivesBrokenTriangles(t *testing.T) {
	l := ground(1, grey).quad(up, r3.Vec{}, r3.Vec{}, grey).quad(xyz(math.NaN(), 0, 0), up, down, grey).
		quad(xyz(5, 0, 0), xyz(1e-5, 0, 0), xyz(0, 900, 0), grey)
	for _, l := range []*level{l, {}} {
		m := lightmap(t, l.lit(lightprobe.Scene{Sky: whiteSky}), lightprobe.Detail{}, quick)
		if slices.ContainsFunc(m.Texels, func(t lightprobe.Texel) bool { return !(t.Irradiance.G >= 0 && t.Irradiance.G < 4) }) {
			t.Error("a texel is out of range")
		}
		for _, corners := range slices.Concat(m.Front, m.Back) {
			if slices.ContainsFunc(corners[:], func(uv [2]float32) bool { return !(min(uv[0], uv[1]) > 0 && max(uv[0], uv[1]) < 1) }) {
				t.Errorf("%v lies outside the picture", corners)
			}
		}
	}
}

func TestLightmapStopsWhereverItIsCancelled(t *testing.T) {
	s := ground(2, grey).solid(xyz(0, 0, 0), xyz(1, 1, 1), grey).lit(lightprobe.Scene{Sky: whiteSky, Suns: noon})
	for limit := 0.0; limit < 0.95; limit += 0.02 {
		ctx, cancel := context.WithCancel(t.Context())
		o, last := quick, 0.0
		o.Workers, o.Progress = 1, func(share float64) {
			if share < last {
				t.Errorf("progress fell from %g to %g", last, share)
			}
			if last = share; share >= limit {
				cancel()
			}
		}
		if _, err := lightprobe.BakeLightmap(ctx, s, coarse, o); !errors.Is(err, context.Canceled) {
			t.Errorf("cancelled at %g, it gave %v", limit, err)
		}
		cancel()
	}
}

// A probe sees little but the patches next to it, so it must not take them from a round of few rays.
func TestProbesByASmallWindowAgreeBetweenSeeds(t *testing.T) {
	l := ground(3, grey).quad(xyz(-99, 1.5, -99), xyz(100, 0, 0), xyz(0, 0, 198), black).quad(xyz(1.6, 1.5, -99), xyz(100, 0, 0), xyz(0, 0, 198), black)
	floor := l.triangles[:2:2] // the roof needs no light
	s := l.lit(lightprobe.Scene{Sky: lightprobe.Sky{Zenith: white}})
	s.Triangles = floor
	var at []r3.Vec
	for _, p := range lattice(2, 1) {
		at = append(at, xyz(p.X, 0.3, p.Z))
	}
	var sets [2]*lightprobe.Set
	for seed := range sets {
		m := lightmap(t, s, coarse, lightprobe.Options{Bounces: 1, Rays: 2048, Noise: 0.01, Seed: uint64(seed)})
		sets[seed] = mapProbes(t, m, at...)
	}
	squares := 0.0
	for i := range at {
		a, b := sets[0].Probe(i).SH, sets[1].Probe(i).SH
		x, y := a.Irradiance(down).G, b.Irradiance(down).G
		squares += math.Pow(float64(2*(x-y)/(x+y)), 2)
	}
	if rms := math.Sqrt(squares / float64(len(at))); !(rms < 0.1) { // the last bounce alone gives 50%
		t.Errorf("the light from the floor differs by %.1f%% of its own value", 100*rms)
	}
}
