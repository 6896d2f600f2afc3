package script

import (
	"math"
	"strings"
	"testing"
)

func TestTheWayIsTheSameAtAnyFrameRate(t *testing.T) {
	for _, dt := range []float32{0.007, 0.05, 0.4} {
		var s Script
		if err := s.UnmarshalText([]byte("Walk 2s; turn -90°,\r\n wait 0, right 0.5, run 0.3, turn 90, back 0.1")); err != nil {
			t.Fatal(err)
		}
		var north, east, heading float64
		for !s.Done() {
			m := s.Play(dt)
			metres := float64(dt)
			if heading += float64(m.Turn); m.Run {
				metres *= 3
			}
			sin, cos := math.Sincos(heading)
			north += metres * (float64(m.Forward)*cos - float64(m.Right)*sin)
			east += metres * (float64(m.Forward)*sin + float64(m.Right)*cos)
		}
		if math.Abs(north-2.4)+math.Abs(east+0.9)+math.Abs(heading) > 1e-3 {
			t.Errorf("at %g s a frame the walk ends %g north and %g east, heading %g", dt, north, east, heading)
		}
	}
}

func TestMistakesNameTheStep(t *testing.T) {
	for text, want := range map[string]string{
		"": "no steps", "walk 1, fly 2": `step 2, "fly 2"`, "walk": "step 1", "walk -1": "step 1",
		"run NaN": "step 1", "turn inf": "step 1", "walk 1,5": `step 2, "5"`, "turn 2s": "step 1",
	} {
		if err := new(Script).UnmarshalText([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}
