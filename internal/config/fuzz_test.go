package config

import (
	"math"
	"testing"

	"github.com/throng-crowd/throng/internal/files"
)

func FuzzValues(f *testing.F) {
	for _, text := range []string{"10:30", "23:59:59", "1h 30m", "90s", "POLYGON((0 0, 2 0, 2 2, 0 0))", "LINESTRING(0 0, 3 4)"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if clock, err := ParseClock(text); err == nil && !(clock >= 0 && float64(clock) <= Day.Seconds()) {
			t.Errorf("a time of day of %v s", float64(clock))
		}
		if d, err := ParseDuration(text); err == nil && (math.IsNaN(d.Seconds()) || math.IsInf(d.Seconds(), 0)) {
			t.Errorf("a duration of %v s", d.Seconds())
		}
		ParseArea(text)
		new(Line).UnmarshalText([]byte(text))
	})
}

func FuzzEdit(f *testing.F) {
	f.Add("{\n  // kept\n  \"a\": {\"b\": 1, /* c */ \"c\": [1, 2]},\r\n  \"d\": 2, // e\n}", `{"a": {"b": null, "e": {"f": "g"}}, "d": 3}`)
	f.Fuzz(func(t *testing.T, text, change string) {
		file := files.Disk("a.json")
		patch, err := Parse(file, []byte(change))
		if err != nil || !patch.IsObject() {
			return
		}
		if edited, err := Edit(file, []byte(text), patch); err == nil {
			if _, err := Parse(file, edited); err != nil {
				t.Errorf("the edit gives %q: %v", edited, err)
			}
		}
	})
}
