package geom

import "math"

// Exp is the float32 exponential of x, at most 88, to about five digits and several times as fast as the library's.
func Exp(x float32) float32 {
	const least, bias = -87, 127
	if x < least {
		x = least
	}
	// It splits x·log₂e into the nearest integer, which becomes the result's exponent, and the rest.
	x *= math.Log2E
	whole := int32(x + (bias + 0.5))
	r := (x - float32(whole-bias)) * math.Ln2
	return math.Float32frombits(uint32(whole)<<23) * (1 + r*(1+r*(0.5+r*(1.0/6+r*(1.0/24+r*(1.0/120))))))
}
