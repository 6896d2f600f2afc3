package lightprobe_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/lightprobe"
)

// first is the first harmonic, by which a point source's irradiance is multiplied.
const first = 0.2820948

func TestUniformSkyGivesOnlyTheFirstHarmonic(t *testing.T) {
	for seed := range uint64(20) {
		sh := bake(t, new(level).lit(lightprobe.Scene{Sky: whiteSky}), lightprobe.Options{Seed: seed}, r3.Vec{}).Probe(0).SH
		for i, c := range sh {
			if i < 3 {
				near(t, "the first harmonic", c, 3.544908, 1e-4)
			} else if math.Abs(float64(c)) > 0.01*3.544908 {
				t.Errorf("seed %d: coefficient %d is %g, want none", seed, i, c)
			}
		}
		near(t, "irradiance", sh.Irradiance(xyz(0.6, 0, 0.8)).G, math.Pi, 0.01)
	}
}

func TestLampFallsOffAsTheInverseSquare(t *testing.T) {
	s := new(level).lit(lightprobe.Scene{Lamps: []lightprobe.Lamp{{Intensity: white}}})
	for _, d := range []float64{0.5, 1, 2, 7, 300} {
		sh := bake(t, s, lightprobe.Options{}, xyz(d, 0, 0)).Probe(0).SH
		near(t, "the first harmonic", sh[0], first/(d*d), 1e-4)
		// Nine harmonics give 17/16 of the irradiance on a surface that faces a point source.
		near(t, "irradiance towards the lamp", sh.Irradiance(xyz(-1, 0, 0)).R, 17.0/16/(d*d), 1e-4)
	}
}

func TestHarmonicsAreInThePublishedOrder(t *testing.T) {
	x, y, z := 2.0/7, 3.0/7, 6.0/7
	sun := lightprobe.Sun{Direction: xyz(-x, -y, -z), Irradiance: lightprobe.RGB{R: 1, G: 2, B: 3}}
	sh := bake(t, new(level).lit(lightprobe.Scene{Suns: []lightprobe.Sun{sun}}), lightprobe.Options{}, r3.Vec{}).Probe(0).SH
	for i, want := range []float64{
		0.282095, 0.488603 * y, 0.488603 * z, 0.488603 * x,
		1.092548 * x * y, 1.092548 * y * z, 0.315392 * (3*z*z - 1), 1.092548 * x * z, 0.546274 * (x*x - y*y),
	} {
		for c := range 3 {
			near(t, fmt.Sprint("coefficient ", 3*i+c), sh[3*i+c], want*float64(c+1), 1e-4)
		}
	}
}

func TestSpotKeepsToItsConeAndRange(t *testing.T) {
	spot := lightprobe.Lamp{Intensity: white, Direction: xyz(0, -2, 0), Inner: 0.3, Outer: 0.5, Range: 10}
	set := bake(t, new(level).lit(lightprobe.Scene{Lamps: []lightprobe.Lamp{spot}}), lightprobe.Options{},
		xyz(0, -5, 0), xyz(2, -2, 0), xyz(0, 2, 0), xyz(0, -10.1, 0))
	near(t, "light on the axis", set.Probe(0).SH[0], first/25*(1-1.0/16), 1e-4)
	for i := 1; i < set.Len(); i++ {
		near(t, fmt.Sprint("light at ", set.Probe(i).At), set.Probe(i).SH[0], 0, 0)
	}
}

func TestManyLampsAddUp(t *testing.T) {
	var s lightprobe.Scene
	at, want := xyz(3, 1, -2), 0.0
	for _, p := range lattice(30, 3) {
		p.Y = 4
		s.Lamps, want = append(s.Lamps, lightprobe.Lamp{At: p, Intensity: white}), want+first/r3.Norm2(r3.Sub(p, at))
	}
	near(t, "the first harmonic", bake(t, new(level).lit(s), lightprobe.Options{Noise: 0.003, Rays: 1 << 16}, at).Probe(0).SH[0], want, 0.01)
}

func TestSmallGlowingFaceShinesForwardsOnly(t *testing.T) {
	panel := new(level).quad(xyz(-0.05, 0, -0.05), xyz(0, 0, 0.1), xyz(0.1, 0, 0), lightprobe.Surface{Emission: lightprobe.RGB{G: 100}})
	set := bake(t, panel.lit(lightprobe.Scene{}), lightprobe.Options{}, xyz(0, 4, 0), xyz(0, -4, 0))
	near(t, "green in front", set.Probe(0).SH[1], first*100*0.01/16, 0.02)
	near(t, "green behind", set.Probe(1).SH[1], 0, 0)
}

func TestRedWallTintsItsSide(t *testing.T) {
	red := lightprobe.Surface{Albedo: lightprobe.RGB{R: 0.9, G: 0.05, B: 0.05}}
	s := ground(8, grey).solid(xyz(-2, 0, -4), xyz(-1, 5, 4), red).lit(lightprobe.Scene{Sky: whiteSky})
	o, at := lightprobe.Options{Bounces: 2}, []r3.Vec{xyz(0, 1.5, 0)}
	for how, set := range map[string]*lightprobe.Set{"traced": bake(t, s, o, at...), "mapped": mapProbes(t, lightmap(t, s, coarse, o), at...)} {
		sh := set.Probe(0).SH
		towards, away := sh.Irradiance(xyz(-1, 0, 0)), sh.Irradiance(xyz(1, 0, 0))
		if towards.R < 3*towards.G || away.R > 1.1*away.G {
			t.Errorf("%s: the side towards the wall gets %v and the other %v", how, towards, away)
		}
	}
}

// In a closed room that glows with radiance 1 and reflects a half, each bounce adds the next power of a half.
func TestEachBounceAddsOneReflection(t *testing.T) {
	s := new(level).room(xyz(-1, 0, -1), xyz(1, 2, 1), lightprobe.Surface{Albedo: grey.Albedo, Emission: white}).lit(lightprobe.Scene{})
	for bounces, want := range []float64{1, 1.5, 1.75, 1.875} {
		o := lightprobe.Options{Bounces: bounces, Noise: 0.01}
		m := lightmap(t, s, coarse, lightprobe.Options{Bounces: bounces})
		near(t, "traced radiance", bake(t, s, o, up).Probe(0).SH[0]*first, want, 0.03)
		near(t, "radiance from the lightmap", mapProbes(t, m, up).Probe(0).SH[0]*first, want, 0.03)
		near(t, "the floor's irradiance", lightOn(t, s, m, up, xyz(0.1, -1, 0.2)), math.Pi*want, 0.04)
	}
}

func TestBakeRefusesWhatItCannotDo(t *testing.T) {
	s := ground(1, grey).lit(lightprobe.Scene{Sky: whiteSky})
	if _, err := lightprobe.Bake(t.Context(), lightprobe.Scene{}, nil, lightprobe.Options{}); err == nil {
		t.Error("baked with no geometry")
	}
	if _, err := lightprobe.Bake(t.Context(), s, []r3.Vec{{X: math.NaN()}}, lightprobe.Options{}); err == nil {
		t.Error("baked a probe at NaN")
	}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := lightprobe.Bake(ended, s, []r3.Vec{up}, lightprobe.Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled bake gave %v", err)
	}
}
