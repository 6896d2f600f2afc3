package geom

import (
	"math"
	"testing"
)

func TestExpFollowsTheLibrary(t *testing.T) {
	for x := float32(-87); x <= 88; x += 0.0137 {
		if got, want := float64(Exp(x)), math.Exp(float64(x)); !(math.Abs(got/want-1) < 2e-5) {
			t.Fatalf("Exp(%v) = %v, want %v", x, got, want)
		}
	}
	if got := Exp(float32(math.Inf(-1))); !(got >= 0 && got < 1e-37) {
		t.Errorf("Exp(-Inf) = %v", got)
	}
}
