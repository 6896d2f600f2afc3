package config

import "testing"

func TestClocks(t *testing.T) {
	for text, want := range map[string]string{"9:05": "09:05", "10:30:15": "10:30:15", "24:00": "24:00", "12:10 am": "00:10", "2:30PM": "14:30"} {
		if got, err := ParseClock(text); err != nil || got.String() != want {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "90s", "10", "10:60", "24:01", "13:00 pm", "10.30"} {
		if got, err := ParseClock(text); err == nil {
			t.Errorf("%q was read as %v", text, got)
		}
	}
}
