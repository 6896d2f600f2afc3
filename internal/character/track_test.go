package character

import (
	"math"
	"testing"

	"github.com/qmuntal/gltf"
	"gonum.org/v1/gonum/floats"

	"github.com/throng-crowd/throng/internal/scene/gltf/asset"
)

func TestInterpolation(t *testing.T) {
	times := []float64{1, 3}
	ramp, cubic := asset.Array{Width: 1, Values: []float64{10, 20}}, asset.Array{Width: 1, Values: []float64{99, 1, 3, 27, 27, 99}}
	quarterTurn := asset.Array{Width: 4, Values: []float64{0, 0, 0, 1, 0, -math.Sqrt(0.5), 0, -math.Sqrt(0.5)}}
	for name, c := range map[string]struct {
		track track
		time  float64
		want  []float64
	}{
		"before the first": {track{keys: ramp}, 0, []float64{10}},
		"after the last":   {track{keys: ramp}, 4, []float64{20}},
		"linear":           {track{keys: ramp}, 1.5, []float64{12.5}},
		"step":             {track{keys: ramp, interpolation: gltf.InterpolationStep}, 2.9, []float64{10}},
		"a spline of t³":   {track{keys: cubic, interpolation: gltf.InterpolationCubicSpline}, 1.5, []float64{3.375}},
		"the short way":    {track{keys: quarterTurn, path: gltf.TRSRotation}, 1.5, []float64{0, math.Sin(math.Pi / 16), 0, math.Cos(math.Pi / 16)}},
	} {
		got := make([]float64, len(c.want))
		c.track.times = times
		if c.track.sample(c.time, got); !floats.EqualApprox(got, c.want, 1e-9) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}
