package pca

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/planar"
	"gonum.org/v1/gonum/floats"
	"pgregory.net/rapid"
)

// correlated has three measures in unlike units. The first two correlate by exactly 0.6, and the third with neither,
// so the correlation matrix has the eigenvalues 1.6, 1 and 0.4.
func correlated() (g Group) {
	for i := range 32 {
		a, b, c := float64(i&1*2-1), float64(i&2-1), float64(i&4/2-1)
		g = append(g, []float64{5 + 1000*a, 0.01 * (0.6*a + 0.8*b), c - 7})
	}
	return g
}

func TestKnownComponents(t *testing.T) {
	g, h := correlated(), math.Sqrt(0.5)
	m := Fit([]Group{g}, 3)
	if want := []float64{1.6 / 3, 1.0 / 3, 0.4 / 3}; !floats.EqualApprox(m.Explained, want, 1e-9) {
		t.Fatalf("they explain %v, want %v", m.Explained, want)
	}
	for k, want := range [][]float64{{h, h, 0}, {0, 0, 1}, {h, -h, 0}} {
		if !floats.EqualApprox(m.Loadings[k], want, 1e-9) {
			t.Errorf("component %d is %v, want %v", k, m.Loadings[k], want)
		}
	}
	if got, want := m.Score(g[3], 0), h*(1+1.4)*math.Sqrt(31.0/32); math.Abs(got-want) > 1e-9 {
		t.Errorf("the score is %v, want %v", got, want)
	}
}

func TestMissingValuesAndOutliersAreDroppedButADistantGroupIsNot(t *testing.T) {
	gap, far := []float64{5, math.NaN(), -7}, []float64{1e6, 0, -7}
	distant := correlated()[:8]
	for _, row := range distant {
		row[0] += 1e6
	}
	m := Fit([]Group{append(correlated(), gap, far), distant}, 3)
	if m.Rows != 40 || m.Judge(0, gap) != Missing || m.Judge(0, far) != Outlier || m.Judge(1, far) != Kept {
		t.Errorf("%d rows, and the verdicts %v, %v and %v", m.Rows, m.Judge(0, gap), m.Judge(0, far), m.Judge(1, far))
	}
}

func TestUselessMeasuresAreLeftOut(t *testing.T) {
	a, b := correlated(), correlated()
	for i := range a {
		a[i], b[i] = append(a[i], 0.1, float64(i)), append(b[i], 0.1, math.NaN())
	}
	m := Fit([]Group{a, b, nil}, 5)
	if !slices.Equal(m.Constant, []int{3}) || !slices.Equal(m.Lacking, []int{4}) || m.Rows != 64 || len(m.Explained) != 3 {
		t.Errorf("%+v", m)
	}
	if m := Fit([]Group{{{1, 2, 3}, {2, 1, 4}, {3, 5, 1}}}, 3); m.Explained != nil {
		t.Errorf("three people in three measures gave %v", m.Explained)
	}
}

func TestNothingIsEverNaN(t *testing.T) {
	value := rapid.SampledFrom([]float64{0, 0, 0, 1, 1, 2, -3, 0.001, 1e9, 1e308, math.NaN()})
	rapid.Check(t, func(t *rapid.T) {
		var groups []Group
		for range rapid.IntRange(0, 3).Draw(t, "groups") {
			groups = append(groups, rapid.SliceOfN(rapid.SliceOfN(value, 3, 3), 0, 30).Draw(t, "rows"))
		}
		m := Fit(groups, 3)
		if m.Explained == nil {
			return
		}
		sum := floats.Sum(slices.Concat(m.Loadings...))
		for n, g := range groups {
			var c Cloud
			for _, row := range g {
				if m.Judge(n, row) == Kept {
					c.Add(m.Score(row, 0), m.Score(row, 1))
				}
			}
			for _, p := range c.Ellipse() {
				sum += p[0] + p[1]
			}
		}
		if missing(sum) || !(math.Abs(floats.Sum(m.Explained)-1) < 1e-9) {
			t.Fatalf("%+v", m)
		}
	})
}

func TestAnEllipseCovers95PerCentOfANormalSample(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var c Cloud
	points := make([]orb.Point, 20_000)
	for i := range points {
		u, v := random.NormFloat64(), random.NormFloat64()
		points[i] = orb.Point{40 + 3*u, -7 - 2*u + 0.5*v}
		c.Add(points[i][0], points[i][1])
	}
	var ring orb.Ring
	for _, p := range c.Ellipse() {
		ring = append(ring, p)
	}
	inside := len(slices.DeleteFunc(points, func(p orb.Point) bool { return !planar.RingContains(ring, p) }))
	if share := float64(inside) / 20_000; math.Abs(share-0.95) > 0.005 {
		t.Errorf("it covers %v", share)
	}
}
