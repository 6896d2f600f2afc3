package record

// How a person's run ended.
const (
	Left       = "left"
	Stuck      = "stuck"      // they wanted to go somewhere, and had no way or were getting no nearer
	Unfinished = "unfinished" // they were still there, for any other reason
)

// Person is one body's run. Those who left come first, as they left, and then the rest by ID.
// A number that does not apply is NaN, and an empty cell in the file.
type Person struct {
	ID         uint32  `csv:"id"` // as in the trajectories
	Population string  `csv:"population"`
	Ordinal    uint64  `csv:"ordinal"` // in it, from zero: with the seed, the same person in every variant
	NPC        string  `csv:"npc"`
	Age        float64 `csv:"age"`
	FreeSpeed  float64 `csv:"free_speed"`
	Delay      float64 `csv:"delay"`

	Outcome string  `csv:"outcome"`
	Exit    string  `csv:"exit"`
	State   string  `csv:"state"` // the last, as behaviour/state
	Entered float64 `csv:"entered"`
	Started float64 `csv:"started"` // when they first moved
	Left    float64 `csv:"left"`

	StartX float64 `csv:"start_x"`
	StartY float64 `csv:"start_y"`
	StartZ float64 `csv:"start_z"`
	EndX   float64 `csv:"end_x"`
	EndY   float64 `csv:"end_y"`
	EndZ   float64 `csv:"end_z"`

	// All in plan. The speeds are from Started on.
	PathLength   float64 `csv:"path_length"`
	Displacement float64 `csv:"displacement"`
	MeanSpeed    float64 `csv:"mean_speed"`
	SpeedSD      float64 `csv:"speed_sd"`
}

// Moment is the count of people at the start, at each whole second, and at the end.
type Moment struct {
	Seconds float64 `csv:"seconds"`
	Present int     `csv:"present"`
	Left    int     `csv:"left"` // so far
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
