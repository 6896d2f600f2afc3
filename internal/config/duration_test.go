package config

import "testing"

func TestDurations(t *testing.T) {
	for text, want := range map[string]Duration{"90s": 90, "1h30m": 5400, " 5 Min": 300, "1.5": 1.5, "250ms": 0.25, "1m 5s": 65} {
		if got, err := ParseDuration(text); err != nil || got != want {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "s", "-5s", "1m30", "5 parsecs", "10:30", "1,5s", "99999999h"} {
		if got, err := ParseDuration(text); err == nil {
			t.Errorf("%q was read as %v", text, got)
		}
	}
}
