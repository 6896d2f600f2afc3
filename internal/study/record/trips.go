package record

import (
	"path/filepath"
	"strconv"
	"strings"

	"github.com/paulmach/orb"
)

// How a trip ended, unless it is [Unfinished].
const (
	Arrived   = "arrived"
	Abandoned = "abandoned" // they turned back, or were taken out
)

// Trip is one walk from a place to another. Those that ended come first, as they ended, and then the rest.
type Trip struct {
	ID         uint32 `csv:"id"` // of the body
	Population string `csv:"population"`
	Ordinal    uint64 `csv:"ordinal"`
	Purpose    string `csv:"purpose"`
	Lecture    int    `csv:"lecture"` // its row in the timetable, or zero
	From       string `csv:"from"`
	Goal       string `csv:"goal"`
	To         string `csv:"to"` // where it ended, if at a place
	Outcome    string `csv:"outcome"`

	Began    float64 `csv:"began"`
	Seconds  float64 `csv:"seconds"`
	Planned  float64 `csv:"planned_metres"` // with nothing closed
	Metres   float64 `csv:"metres"`
	Late     float64 `csv:"late"`     // seconds; NaN unless they were due at a time and arrived
	Rerouted int     `csv:"rerouted"` // how often they found their way closed
	Route    Line    `csv:"route"`
}

// Desire is the shortest way between two places, over whatever can be walked on, with nothing closed.
// The most walked come first.
type Desire struct {
	From  string `csv:"from"`
	To    string `csv:"to"`
	Trips int    `csv:"trips"` // in either direction
	Route Line   `csv:"route"`
}

// Line is a WKT LINESTRING in plan coordinates.
type Line string

const lineStart = "LINESTRING("

// LineOf writes points to the nearest decimetre.
func LineOf(points orb.LineString) Line {
	text := []byte(lineStart)
	for i, p := range points {
		if i > 0 {
			text = append(text, ',')
		}
		text = append(strconv.AppendFloat(text, p[0], 'f', 1, 64), ' ')
		text = strconv.AppendFloat(text, p[1], 'f', 1, 64)
	}
	return Line(append(text, ')'))
}

// Points reads what [LineOf] wrote. It fails unless there are two or more.
func (l Line) Points() (points orb.LineString, ok bool) {
	text, opens := strings.CutPrefix(string(l), lineStart)
	text, closes := strings.CutSuffix(text, ")")
	if !opens || !closes {
		return nil, false
	}
	points = make(orb.LineString, 0, strings.Count(text, ",")+1)
	for pair := range strings.SplitSeq(text, ",") {
		east, north, _ := strings.Cut(strings.TrimSpace(pair), " ")
		x, hasX := parseNumber(east)
		y, hasY := parseNumber(north)
		if !hasX || !hasY {
			return nil, false
		}
		points = append(points, orb.Point{x, y})
	}
	return points, len(points) > 1
}

// Cost is what the steps of one simulated minute took, on the machine that made the run. Minutes with nobody about are left out.
type Cost struct {
	Seconds      float64 `csv:"seconds"` // at which the minute starts
	Ticks        int     `csv:"ticks"`   // in which anybody was on a trip
	Steps        int     `csv:"walker_steps"`
	Milliseconds float64 `csv:"milliseconds"`
	Threads      int     `csv:"threads"`
}

// CostFile returns where the rows of [Cost] of the run in DIR/variant/seed are: in DIR/step-cost/variant, as seed.csv.
// They differ from one time to the next, and so are kept out of the run's folder.
func CostFile(run string) (folder, name string) {
	if whole, err := filepath.Abs(run); err == nil {
		run = whole
	}
	variant := filepath.Dir(run)
	return filepath.Join(filepath.Dir(variant), "step-cost", filepath.Base(variant)), filepath.Base(run) + ".csv"
}
