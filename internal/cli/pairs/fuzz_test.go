package pairs

import (
	"math"
	"strings"
	"testing"
)

func FuzzParse(f *testing.F) {
	f.Add("from_x,from_y,from_z,to_x,to_y,to_z\n0,0,0,1.5,2 m,-3\n")
	f.Fuzz(func(t *testing.T, text string) {
		all, err := readFrom("pairs.csv", strings.NewReader(text))
		if err != nil && !strings.HasPrefix(err.Error(), "pairs.csv") {
			t.Error("the error names no file:", err)
		}
		for _, p := range all {
			if from, to := p.From.At, p.To.At; math.IsNaN(0*from.X + 0*from.Y + 0*from.Z + 0*to.X + 0*to.Y + 0*to.Z) {
				t.Errorf("got %+v", p)
			}
		}
	})
}
