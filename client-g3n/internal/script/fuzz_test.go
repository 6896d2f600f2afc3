package script

import (
	"math"
	"testing"
)

func FuzzScript(f *testing.F) {
	f.Add("walk 2.5, turn -90; run 1\nwait 3")
	f.Fuzz(func(t *testing.T, text string) {
		var s Script
		if s.UnmarshalText([]byte(text)) != nil {
			return
		}
		for _, next := range s.steps {
			if !(next.seconds >= 0 && next.seconds <= math.MaxFloat32) {
				t.Errorf("a step lasts %v s", next.seconds)
			}
		}
	})
}
