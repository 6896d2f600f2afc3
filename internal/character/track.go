package character

import (
	"math"
	"sort"

	"github.com/qmuntal/gltf"
	"gonum.org/v1/gonum/floats"

	"github.com/throng-crowd/throng/internal/scene/gltf/asset"
)

// track is one animated property of one node.
type track struct {
	node          int
	path          gltf.TRSProperty
	interpolation gltf.Interpolation
	times         []float64
	keys          asset.Array // for a spline, three elements a time: the tangent in, the value, the tangent out
}

// sample fills into with the value at a time.
func (t *track) sample(time float64, into []float64) {
	after := min(len(t.times)-1, sort.Search(len(t.times), func(i int) bool { return t.times[i] > time }))
	before := after
	if after > 0 && time < t.times[after] {
		before--
	}
	span, u := t.times[after]-t.times[before], 0.0
	if span > 0 {
		u = (time - t.times[before]) / span
	}
	clear(into)
	add := func(weight float64, key int) { floats.AddScaled(into, weight, t.keys.At(key)[:len(into)]) }
	switch {
	case t.interpolation == gltf.InterpolationCubicSpline:
		add((1+2*u)*(1-u)*(1-u), 3*before+1)
		add(span*u*(1-u)*(1-u), 3*before+2)
		add(u*u*(3-2*u), 3*after+1)
		add(span*u*u*(u-1), 3*after)
	case t.interpolation == gltf.InterpolationStep:
		add(1, before)
	case t.path == gltf.TRSRotation:
		from, to := slerpWeights(floats.Dot(t.keys.At(before), t.keys.At(after)), u)
		add(from, before)
		add(to, after)
	default:
		add(1-u, before)
		add(u, after)
	}
}

// slerpWeights blends two unit quaternions the short way round, given their scalar product.
func slerpWeights(cos, u float64) (from, to float64) {
	from, to = 1-u, u
	if angle := math.Acos(min(1, math.Abs(cos))); angle > 1e-3 {
		from, to = math.Sin(from*angle)/math.Sin(angle), math.Sin(to*angle)/math.Sin(angle)
	}
	return from, math.Copysign(to, cos)
}
