package record

import (
	"testing"

	"github.com/paulmach/orb"
)

func FuzzLine(f *testing.F) {
	f.Add(string(LineOf(orb.LineString{{1.26, -2}, {3, 4}})))
	f.Add("LINESTRING(1 NaN,2 3)")
	f.Fuzz(func(t *testing.T, text string) {
		points, ok := Line(text).Points()
		if again, _ := LineOf(points).Points(); ok && (len(points) < 2 || len(again) != len(points)) {
			t.Errorf("%q is %v, and then %v", text, points, again)
		}
	})
}
