package lightprobe_test

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"
	"pgregory.net/rapid"

	"github.com/throng-crowd/throng/lightprobe"
)

var layers = []float64{0.5, 1.7}

// yard is a sealed hut in the sun, with probes in it, round it and on its roof.
func yard(t testing.TB) *lightprobe.Set { return yardAt(t, 1.6) }

func yardAt(t testing.TB, spacing float64) *lightprobe.Set {
	l, points := ground(8, grey).hut(), lattice(8, spacing)
	for _, p := range lattice(2, 2) {
		points = append(points, xyz(p.X, 3.1, p.Z))
	}
	return bake(t, l.lit(lightprobe.Scene{Sky: whiteSky, Suns: noon}), lightprobe.Options{Bounces: 1, Rays: 32}, lightprobe.Place(l, points, lightprobe.Columns{Heights: layers})...)
}

func TestNoLightReachesAPersonInASealedRoom(t *testing.T) {
	for _, spacing := range []float64{1.1, 1.43, 1.9, 2, 2.3, 3.1} {
		set := yardAt(t, spacing)
		outside := set.Sample(xyz(-2.3, 1, 0))[0]
		for _, p := range lattice(2, 0.1) {
			for _, p.Y = range []float64{0.05, 1.1, 1.8, 2.5} {
				if got := set.Sample(p)[0]; got > 0.02*outside {
					t.Fatalf("with probes %g m apart %v gets %g, and the yard %g", spacing, p, got, outside)
				}
			}
		}
	}
}

func TestNoDarknessLeaksOutThroughAWallOrRoof(t *testing.T) {
	set := yard(t)
	outside := set.Sample(xyz(-2.3, 1, 0))[0]
	for z := -2.0; z < 2; z += 0.1 {
		for _, p := range []r3.Vec{xyz(-2.15, 1, z), xyz(z, 3.15, 0)} {
			if got := set.Sample(p)[0]; got < 0.8*outside {
				t.Fatalf("%v gets %g of the room's darkness; the yard has %g", p, got, outside)
			}
		}
	}
}

func TestLightChangesSmoothlyOnAWalkRoundTheHut(t *testing.T) {
	const stride = 0.01
	set := yard(t)
	for _, radius := range []float64{3.3, 4.5, 8, 12} {
		at := func(gone float64) float32 {
			sin, cos := math.Sincos(gone / radius)
			return set.Sample(xyz(radius*cos, 1.1, radius*sin))[0]
		}
		for gone := 0.0; gone < 2*math.Pi*radius; gone += stride {
			if here, next := at(gone), at(gone+stride); math.Abs(float64(next-here)) > 0.02*float64(here) {
				t.Fatalf("at radius %g the light jumps from %g to %g within a centimetre", radius, here, next)
			}
		}
	}
}

func TestSampleIsNeverBlackBeyondTheSet(t *testing.T) {
	set := yard(t)
	for _, p := range []r3.Vec{xyz(9, 1, 0), xyz(500, 1, -40), xyz(6, 300, 0), xyz(6, -5, 0), xyz(1e9, 0, 0)} {
		if got := set.Sample(p)[0]; !(got > 1) {
			t.Errorf("%v gets %g", p, got)
		}
	}
	if set.Sample(xyz(math.NaN(), 0, 0)) != (lightprobe.SH{}) || new(lightprobe.Set).Sample(up) != (lightprobe.SH{}) {
		t.Error("there is light at NaN, or in an empty set")
	}
}

func TestSampleAtAProbeIsThatProbe(t *testing.T) {
	set := yard(t)
	for i := range set.Len() {
		if p := set.Probe(i); math.Abs(float64(set.Sample(p.At)[0]-p.SH[0])) > 1e-4 {
			t.Fatalf("%v has %g and samples as %g", p.At, p.SH[0], set.Sample(p.At)[0])
		}
	}
	if n := testing.AllocsPerRun(10, func() { set.Sample(xyz(2.05, 1, 0)) }); n > 0 {
		t.Errorf("Sample allocates %g times", n)
	}
}

func TestThinKeepsWhatMatters(t *testing.T) {
	l := ground(20, black)
	lamp := lightprobe.Lamp{At: xyz(10, 3, 10), Intensity: lightprobe.RGB{G: 60}, Range: 8}
	at := lightprobe.Place(l, lattice(20, 2), lightprobe.Columns{Heights: layers})
	own := []r3.Vec{xyz(-10, 1, -10), xyz(-9, 1, -10)}
	full := bake(t, l.lit(lightprobe.Scene{Sky: whiteSky, Lamps: []lightprobe.Lamp{lamp}}), lightprobe.Options{}, slices.Concat(at, own)...)
	thin := full.Thin(lightprobe.Thinning{Tolerance: 0.1, Keep: func(i int) bool { return i >= len(at) }})
	if thin.Len() > full.Len()*2/3 || thin.Probe(thin.Len()-2).At != own[0] || thin.Probe(thin.Len()-1).At != own[1] {
		t.Errorf("%d of %d probes are left, the last at %v", thin.Len(), full.Len(), thin.Probe(thin.Len()-1).At)
	}
	for i := range full.Len() {
		p := full.Probe(i)
		near(t, "green where a probe stood", thin.Sample(p.At)[1], float64(p.SH[1]), 0.15)
	}
}

func TestBinaryFormKeepsEverythingAndRefusesDamage(t *testing.T) {
	set := yard(t)
	data, _ := set.MarshalBinary()
	var read lightprobe.Set
	if err := read.UnmarshalBinary(data); err != nil || !reflect.DeepEqual(read.Sample(xyz(1.9, 1, 0)), set.Sample(xyz(1.9, 1, 0))) {
		t.Fatalf("the set came back changed, or not at all: %v", err)
	}
	for _, bad := range [][]byte{nil, data[:4], data[:len(data)-1], []byte("LPRB\x09"), []byte("{}")} {
		if read.UnmarshalBinary(bad) == nil {
			t.Errorf("read %d damaged bytes", len(bad))
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		changed := slices.Clone(data)
		changed[rapid.IntRange(0, 900).Draw(t, "at")] = rapid.Byte().Draw(t, "to")
		if read.UnmarshalBinary(changed) == nil && math.IsNaN(float64(read.Sample(xyz(-7, 1, -7))[0])) {
			t.Fatal("a set that was accepted samples as NaN")
		}
	})
}

func BenchmarkSample(b *testing.B) {
	set, points := yard(b), lattice(8, 0.37)
	for i := 0; b.Loop(); i++ {
		set.Sample(r3.Add(points[i%len(points)], up))
	}
}
