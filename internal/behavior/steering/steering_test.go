package steering

import (
	"math"
	"math/cmplx"
	"testing"

	"gonum.org/v1/gonum/stat"
	"pgregory.net/rapid"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/rng"
)

func wide(v geom.Vec2) complex128 { return complex(float64(v.X), float64(v.Z)) }

func expect(t interface{ Errorf(string, ...any) }, what string, got geom.Vec2, want complex128, tolerance float64) {
	if !(cmplx.Abs(wide(got)-want) <= tolerance) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

var east = geom.Vec2{X: 1}

func TestPointsPullByASoftenedInverseSquare(t *testing.T) {
	p := Points{Weight: 8, Core: 3, Within: 500}
	expect(t, "the pull at 4 m", p.Pull(2, east, 4), 8*2*4.0/125, 1e-6)
	expect(t, "the push at 4 m", p.Pull(-1, geom.Vec2{Z: 1}, 4), -8i*4/125, 1e-6)
	expect(t, "the pull at the point", p.Pull(2, east, 0), 0, 0)
	expect(t, "the pull far off", p.Pull(1, east, 400), 8.0/(400*400), 1e-8)
	expect(t, "the pull out of range", p.Pull(1, east, 501), 0, 0)
}

func TestTheExitPullsByTheUrge(t *testing.T) {
	e := Exit{Weight: 0.5}
	expect(t, "the pull with no urge", e.Pull(0, east), 0, 0)
	expect(t, "the pull", e.Pull(0.6, geom.Vec2{X: 0.6, Z: -0.8}), 0.18-0.24i, 1e-6)
}

func TestTheBoundaryPushesInFromTheNearestEdge(t *testing.T) {
	b := Boundary{Weight: 2, Range: 1.5}
	rings := [][]geom.Vec2{{{}, {X: 20}, {X: 20, Z: 20}, {Z: 20}}, {{X: 9, Z: 9}, {X: 11, Z: 9}, {X: 11, Z: 11}, {X: 9, Z: 11}}}
	expect(t, "the push near the west", b.Push(geom.Vec2{X: 3, Z: 10}, rings), complex(2*math.Exp(-2), 0), 1e-4)
	expect(t, "the push near the south", b.Push(geom.Vec2{X: 10, Z: 19.25}, rings), complex(0, -2*math.Exp(-0.5)), 1e-4)
	expect(t, "the push near the hole", b.Push(geom.Vec2{X: 12.5, Z: 10}, rings), complex(2*math.Exp(-1), 0), 1e-4)
	expect(t, "the push outside", b.Return(east), 2, 0)
}

func sum(s Social, facing geom.Vec2, neighbours ...Neighbour) geom.Vec2 {
	var sums Sums
	for _, n := range neighbours {
		s.Add(&sums, facing, n)
	}
	return s.Total(&sums)
}

func TestRepulsionIsHelbings(t *testing.T) {
	s := NewSocial(nil, &Repulsion{Weight: 2, Range: 0.3, Behind: 0.2})
	at := func(x, z float32) geom.Vec2 { return sum(s, east, Neighbour{To: geom.Vec2{X: x, Z: z}, Room: 0.4}) }
	expect(t, "the push on touching", at(0.4, 0), -2, 1e-4)
	expect(t, "the push from ahead", at(1, 0), complex(-2*math.Exp(-2), 0), 1e-4)
	expect(t, "the push from the side", at(0, 0.7), complex(0, -2*0.6*math.Exp(-1)), 1e-4)
	expect(t, "the push from behind", at(-0.1, 0), complex(2*0.2*math.E, 0), 1e-4)
	expect(t, "the push from out of reach", at(s.Reach(0.4)+0.01, 0), 0, 0)
}

func TestFlockingIsTheBruteForceSum(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		dice := rng.New(rapid.Uint64().Draw(t, "seed"))
		vector := func(most float32) geom.Vec2 {
			return geom.Vec2{X: dice.Between(-most, most), Z: dice.Between(-most, most)}
		}
		rule := func() Rule { return Rule{dice.Float64(), 0.3 + 3*dice.Float64()} }
		f := Flocking{Weight: 2, Radius: 3, Separation: rule(), Alignment: rule(), Cohesion: rule()}
		pos, vel := vector(10), vector(1)
		var neighbours []Neighbour
		var away, meanVel, meanPos, velWeights, posWeights complex128
		for range rapid.IntRange(0, 40).Draw(t, "neighbours") {
			x, v := pos.Add(vector(3)), vector(1)
			neighbours = append(neighbours, Neighbour{To: x.Sub(pos), Vel: v.Sub(vel)})
			if d := cmplx.Abs(wide(x) - wide(pos)); d <= f.Radius {
				weight := func(r Rule) complex128 { return complex(math.Exp(-d/r.Range), 0) }
				away += weight(f.Separation) * (wide(pos) - wide(x)) / complex(d, 0)
				meanVel, velWeights = meanVel+weight(f.Alignment)*wide(v), velWeights+weight(f.Alignment)
				meanPos, posWeights = meanPos+weight(f.Cohesion)*wide(x), posWeights+weight(f.Cohesion)
			}
		}
		var want complex128
		if unit := func(r Rule, z complex128) complex128 { return cmplx.Rect(f.Weight*r.Weight, cmplx.Phase(z)) }; posWeights != 0 {
			want = unit(f.Separation, away) + unit(f.Alignment, meanVel/velWeights-wide(vel)) + unit(f.Cohesion, meanPos/posWeights-wide(pos))
		}
		expect(t, "flocking", sum(NewSocial(&f, nil), east, neighbours...), want, 2e-3)
	})
}

func TestNoiseHasItsVarianceAndCorrelationTimeAtAnyStep(t *testing.T) {
	const seconds = 40000
	n := Noise{Weight: 0.3, Time: 2}
	for _, dt := range []float64{0.05, 0.1, 1} {
		drift := NewDrift(rng.New(1))
		xs, zs := make([]float64, int(seconds/dt)), make([]float64, int(seconds/dt))
		for i := range xs {
			v := n.Step(&drift, float32(dt))
			xs[i], zs[i] = float64(v.X), float64(v.Z)
		}
		for _, axis := range [][]float64{xs, zs} {
			lag := int(2 / dt)
			mean, variance := stat.MeanVariance(axis, nil)
			time := -2 / math.Log(stat.Correlation(axis[lag:], axis[:len(axis)-lag], nil))
			if !(math.Abs(mean) < 0.01 && math.Abs(variance/0.09-1) < 0.04 && math.Abs(time/2-1) < 0.06) {
				t.Errorf("at steps of %v s: mean %.4f, variance %.4f, correlation time %.3f; want 0, 0.09 and 2", dt, mean, variance, time)
			}
		}
		if r := stat.Correlation(xs, zs, nil); math.Abs(r) > 0.03 {
			t.Errorf("at steps of %v s the axes have a correlation of %.3f", dt, r)
		}
	}
}

func TestNoiseStartsAtItsFullVariance(t *testing.T) {
	n, firsts := Noise{Weight: 1, Time: 1000}, make([]float64, 20000)
	for i := range firsts {
		drift := NewDrift(rng.New(2, uint64(i)))
		firsts[i] = float64(n.Step(&drift, 0.1).X)
	}
	if variance := stat.Variance(firsts, nil); math.Abs(variance-1) > 0.04 {
		t.Errorf("the variance is %.3f, want 1", variance)
	}
}

func TestTheUrgeRisesWithTimeAndVisits(t *testing.T) {
	s := Stay{Mean: 100, PerVisit: 0.1}
	for _, c := range [][3]float32{{0, 0, 0}, {50, 0, 0.25}, {50, 2.5, 0.5}, {200, 0, 1}, {900, 7, 1}} {
		if got := s.Urge(2, c[0], c[1]); geom.Abs(got-c[2]) > 1e-6 {
			t.Errorf("after %v s and %v visits the urge is %v, want %v", c[0], c[1], got, c[2])
		}
	}
}

func TestTheSumIsCutAheadAndInAll(t *testing.T) {
	s := (*Settings)(nil).Over(nil)
	expect(t, "a pull ahead and aside", s.Cut(geom.Vec2{X: 5, Z: 1}, east, 2), 0.6+1i, 1e-6)
	expect(t, "a pull back", s.Cut(geom.Vec2{X: -5}, east, 2), -1.6, 1e-6)
	expect(t, "a pull on somebody with no goal", s.Cut(geom.Vec2{X: 5}, geom.Vec2{}, 2), 1.6, 1e-6)
}

func TestAStatesTermsReplaceItsBehaviours(t *testing.T) {
	base := &Settings{Noise: &Noise{Weight: 1}, Exit: &Exit{Weight: 1}, Points: &Points{Weight: 1}}
	got := (&Settings{Noise: &Noise{}, Exit: &Exit{Weight: 2}}).Over(base)
	if got.Noise != nil || got.Exit.Weight != 2 || got.Points != base.Points || got.Off() {
		t.Errorf("got %+v", got)
	}
	if !(*Settings)(nil).Over(nil).Off() {
		t.Error("no settings have terms")
	}
}
