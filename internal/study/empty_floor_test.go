package study

import (
	"fmt"
	"strings"
	"testing"

	"github.com/throng-crowd/throng/internal/sim"
)

func TestFloorThatIsCutOffAndLeftEmptyIsAWarning(t *testing.T) {
	const (
		room    = `POLYGON((0 0, 10 0, 10 10, 0 10, 0 0))`
		annex   = room + `POLYGON((12 0, 16.3 0, 16.3 5.3, 12 5.3, 12 0))`
		shaft   = room + `POLYGON((12 0, 13 0, 13 1, 12 1, 12 0))`
		storeys = room + `POLYGON Z((0 0 3, 4.3 0 3, 4.3 5.3 3, 0 5.3 3, 0 0 3))`
	)
	places := `"places": {"room": {"area": ` + box(0, 0, 10, 10) + `}, "site": {"area": ` + box(0, 0, 20, 10) + `}`
	isolated := `, "annex": {"isolated": true, "area": ` + box(12, 0, 17, 6) + `}`
	for _, c := range []struct{ plan, places, keys, want string }{
		{annex, "", `}`, `about 20 m² of the level, as at [1`},
		{annex, "", `, "in": "site"}`, `about 20 m² of "site"`},
		{storeys, "", `}`, `, 3.0, `},
		{annex, "", `, "in": "room"}`, ""},
		{shaft, "", `}`, ""},
		{annex, isolated, `}, "q": {"kind": "placed", "count": 1, "in": "annex"}`, ""},
	} {
		made := newCase(t, c.plan, places+c.places+`}, "populations": {"p": {"kind": "placed", "count": 5`+c.keys+`}`)
		problems := sim.Check(made.World, made.Level)
		if got := fmt.Sprint(problems); problems.Err() != nil || (len(problems) == 0) != (c.want == "") || !strings.Contains(got, c.want) {
			t.Errorf("%+v: %s", c, got)
		}
	}
}
