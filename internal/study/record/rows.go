package record

// Moment is the count of people at the start, at each whole second, and at the end.
type Moment struct {
	Seconds float64 `csv:"seconds"`
	Present int     `csv:"present"`       // with a body, and not in a refuge
	Left    int     `csv:"left"`          // so far
	Away    int     `csv:"away,optional"` // between two bodies
}

// Crossing is one step over a measuring line, in the order of ticks.
type Crossing struct {
	Seconds   float64 `csv:"seconds"`
	Line      string  `csv:"line"`
	ID        uint32  `csv:"id"`
	Direction int     `csv:"direction"` // 1 from left to right, looking along the line; otherwise −1
	Count     int     `csv:"count"`     // what it adds to [Flow.Crossings]: −1 if it undoes their last step, and otherwise 1
}

// Reading is the mean state of a measuring area over the second, or the last part of one, up to a time.
type Reading struct {
	Seconds float64 `csv:"seconds"`
	Area    string  `csv:"area"`
	Density float64 `csv:"density"`
	Speed   float64 `csv:"speed"` // NaN if it was empty
}

// Cell is the use made of one square of a floor. Those that nobody entered are left out.
type Cell struct {
	Floor  int     `csv:"floor"` // into [Plan.Floors]
	X      float64 `csv:"x"`     // of its centre
	Y      float64 `csv:"y"`
	Visits int     `csv:"visits"`         // how often somebody walked into it
	Time   float64 `csv:"person_seconds"` // over its area and the run's seconds, this is its mean density
	Peak   float64 `csv:"peak_density"`   // the highest mean over 5 s, of it and the eight round it
}
