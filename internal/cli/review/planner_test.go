package review

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/throng-crowd/throng/internal/bake"
)

// lane is a map of one building, and of a street whose stop has its name.
const lane = `<osm version="0.6">
<node id="1" lon="8.6700" lat="49.4160"/><node id="2" lon="8.6703" lat="49.4160"/><node id="3" lon="8.6703" lat="49.4162"/>
<node id="4" lon="8.6698" lat="49.4158"><tag k="highway" v="bus_stop"/><tag k="name" v="Mill Lane"/></node>
<node id="5" lon="8.6706" lat="49.4158"/>
<way id="1"><nd ref="1"/><nd ref="2"/><nd ref="3"/><nd ref="1"/><tag k="building" v="yes"/><tag k="name" v="Hall"/><tag k="amenity" v="canteen"/></way>
<way id="2"><nd ref="4"/><nd ref="5"/><tag k="highway" v="residential"/><tag k="name" v="Mill Lane"/></way></osm>`

func TestAQuestionThatWouldChangeNothingIsPointedOut(t *testing.T) {
	const newStop = `"places": {"new": {"kind": "stop", "at": {"lon": 8.6705, "lat": 49.4161}}}`
	closing := func(name string) string { return `"events": {"e": {"at": "0s", "do": [{"close": "` + name + `"}]}}` }
	for _, c := range []struct{ stops, rest, want string }{
		{``, newStop, ""},
		{`, "stops": ["Mill Lane"]`, newStop, `none of these students uses the stop "new", since "stops" leaves it out`},
		{`, "weights": {"Mill Lane": 1}`, newStop, `none of these students uses the stop "new", since "weights" leaves it out`},
		{`, "weights": {"Mill Lane": 1, "new": 0}`, newStop, ""},
		{`, "stops": ["new"]`, newStop, ""},
		{``, closing("Mill Lane"), `"Mill Lane" closes only the stop of that name`},
		{``, closing("Mill Lane stop 1"), ""},
		{``, closing("High Street"), "to close a street"},
		{``, `"start": [49.416, 8.67]`, `{"lon": …, "lat": …}`},
	} {
		dir := t.TempDir()
		for name, text := range map[string]string{
			"map.osm": lane, "day.csv": "faculty,building,seats,start,end\nA,Hall,9,9:00,10:00\n",
			"world.json": `{"scene": {"file": "map.osm"}, "clock": "08:00", ` + c.rest + `,
				"populations": {"p": {"kind": "timetable", "lectures": "day.csv", "count": 5` + c.stops + `}}}`,
		} {
			if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		problems, err := World(t.Context(), dir, bake.Options{NoCache: true})
		if err != nil || c.want == "" && len(problems) > 0 || !strings.Contains(problems.Error(), c.want) {
			t.Errorf("%s%s: want %q, got %v, %v", c.rest, c.stops, c.want, problems, err)
		}
	}
}
