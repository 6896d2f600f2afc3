package script

import (
	"math"
	"strings"
	"testing"
)

func TestTheWayIsTheSameAtAnyFrameRate(t *testing.T) {
	for _, dt := range []float32{0.007, 0.05, 0.4} {
		var s Script
		if err := s.UnmarshalText([]byte("Walk 2s; turn -90°,\r\n wait 0, right 0.5,")); err != nil {
			t.Fatal(err)
		}
		var sum Move
		for !s.Done() {
			m := s.Play(dt)
			sum.Forward, sum.Right, sum.Turn = sum.Forward+m.Forward*dt, sum.Right+m.Right*dt, sum.Turn+m.Turn
		}
		if math.Abs(float64(sum.Forward-2))+math.Abs(float64(sum.Right-0.5))+math.Abs(float64(sum.Turn)+math.Pi/2) > 1e-3 {
			t.Errorf("at %g s a frame the steps sum to %+v", dt, sum)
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
