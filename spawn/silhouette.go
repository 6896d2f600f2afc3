package spawn

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"
)

// probe is one line of sight to try.
type probe struct {
	side, up       float64 // where it ends, in widths to the side and heights up
	eyeSide, eyeUp float64 // where it starts, in metres from the eye
}

// probes come in the order in which they are likely to show someone. The first few are enough
// for a second look, from where the eye is about to be.
var probes = func() []probe {
	outline := []probe{
		{up: 0.85}, {side: -0.5, up: 0.5}, {side: 0.5, up: 0.5}, {up: 1}, {up: 0.05},
		{side: -0.5, up: 1}, {side: 0.5, up: 1}, {side: -0.5, up: 0.03}, {side: 0.5, up: 0.03},
	}
	// A chink between things at different depths may be too fine for any set of lines from the eye
	// to find, but it opens wide from a little to one side.
	const lean = 0.5 // metres
	return append(append(outline, scatter(55, 0.6, 0)...), scatter(21, 1, lean)...)
}()

const secondLook = 5

// scatter spreads n probes over the height and a part of the width, no two in one row or column,
// so that a slit of either direction is found down to an nth of the body. They start on a circle round the eye.
func scatter(n int, width, lean float64) []probe {
	spread := make([]probe, n)
	for i := range spread {
		_, up := math.Modf(float64(i) * math.Phi)
		_, turn := math.Modf(float64(i) * math.Sqrt2)
		sin, cos := math.Sincos(2 * math.Pi * turn)
		spread[i] = probe{width * ((float64(i)+0.5)/float64(n) - 0.5), 0.03 + 0.92*up, lean * cos, lean * sin}
	}
	return spread
}

func (l *Lookout) hasLine(e *eye, feet r3.Vec) bool {
	return l.hasLineFrom(e.Eye, feet, probes) ||
		e.drift != r3.Vec{} && l.hasLineFrom(r3.Add(e.Eye, e.drift), feet, probes[:secondLook])
}

func (l *Lookout) hasLineFrom(eye, feet r3.Vec, probes []probe) bool {
	side := r3.Vec{X: 1}
	if flat := math.Sqrt(across2(eye, feet)); flat > 0 {
		side = r3.Scale(1/flat, r3.Vec{X: eye.Z - feet.Z, Z: feet.X - eye.X})
	}
	for _, p := range probes {
		from := r3.Add(lifted(eye, p.eyeUp), r3.Scale(p.eyeSide, side))
		if l.clear(from, r3.Add(lifted(feet, p.up*l.sight.Height), r3.Scale(p.side*l.sight.Width, side))) {
			return true
		}
	}
	return false
}
