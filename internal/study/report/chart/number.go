package chart

import (
	"math"
	"strconv"
	"strings"
)

// Round returns the least of 1, 2 and 5 times a power of ten that is no less than x, which is above zero.
func Round(x float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(x)))
	for _, k := range [...]float64{1, 2, 5} {
		if k*power >= x*(1-1e-9) {
			return k * power
		}
	}
	return 10 * power
}

// Number writes x to so many decimals, with commas between thousands and a true minus sign.
func Number(x float64, decimals int) string {
	digits := strconv.FormatFloat(math.Abs(x), 'f', decimals, 64)
	whole, _, _ := strings.Cut(digits, ".")
	for comma := len(whole) - 3; comma > 0; comma -= 3 {
		digits = digits[:comma] + "," + digits[comma:]
	}
	if x < 0 && strings.ContainsAny(digits, "123456789") {
		return "−" + digits
	}
	return digits
}

// Plain writes a round number with as many decimals as it needs.
func Plain(x float64) string {
	return strings.TrimSuffix(strings.TrimRight(Number(x, 9), "0"), ".")
}
