package record

// How a person's run ended.
const (
	Left       = "left"
	Sheltered  = "sheltered"  // they were in a refuge, which counts as having left
	Fallen     = "fallen"     // they could no longer move, and were not brought to safety
	Stuck      = "stuck"      // they wanted to go somewhere, and had no way or were getting no nearer
	Unfinished = "unfinished" // they were still there, for any other reason
)

// Away is the state of somebody who is between two bodies, as in a building.
const Away = "away"

// Person is one person's run, through all their bodies. Those who went come first, as they went, and then the rest.
// A number that does not apply is NaN, and an empty cell in the file.
type Person struct {
	ID         uint32  `csv:"id"` // of their first body, as in the trajectories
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
	Left    float64 `csv:"left"`    // or reached their refuge

	StartX float64 `csv:"start_x"`
	StartY float64 `csv:"start_y"`
	StartZ float64 `csv:"start_z"`
	EndX   float64 `csv:"end_x"`
	EndY   float64 `csv:"end_y"`
	EndZ   float64 `csv:"end_z"`

	// All in plan, summed over their bodies, and not in a refuge. The speeds are from each body's first move on.
	PathLength   float64 `csv:"path_length"`
	Displacement float64 `csv:"displacement"`
	MeanSpeed    float64 `csv:"mean_speed"`
	SpeedSD      float64 `csv:"speed_sd"`
	Tortuosity   float64 `csv:"tortuosity,optional"` // PathLength over Displacement, if that is a centimetre or more

	Visited  int     `csv:"points_visited,optional"`
	MeanUrge float64 `csv:"mean_urge,optional"`
	Bodies   int     `csv:"bodies,optional"`

	Role     string  `csv:"role,optional"`
	Refuge   string  `csv:"refuge,optional"`
	Reunited float64 `csv:"reunited,optional"` // this and the next two are the first time
	Injured  float64 `csv:"injured,optional"`
	Fell     float64 `csv:"fell,optional"`
	Cause    string  `csv:"cause,optional"` // of their fall, or else of their injury

	Means map[string]float64 `csv:"mean_"` // of the world's other samples, a column each
}

// Gone reports whether they count as having left.
func (p *Person) Gone() bool { return p.Outcome == Left || p.Outcome == Sheltered }

// Kind returns what results are grouped by: their role, or else their NPC.
func (p *Person) Kind() string {
	if p.Role != "" {
		return p.Role
	}
	return p.NPC
}

// Body is one stay of a person on the level, such as one trip of their day.
type Body struct {
	ID         uint32  `csv:"id"` // as in the trajectories
	Population string  `csv:"population"`
	Ordinal    uint64  `csv:"ordinal"`
	Number     int     `csv:"number"` // among the person's bodies, from one
	Entered    float64 `csv:"entered"`
	Left       float64 `csv:"left"` // NaN if it was there at the end
	Exit       string  `csv:"exit"`

	StartX float64 `csv:"start_x"`
	StartY float64 `csv:"start_y"`
	StartZ float64 `csv:"start_z"`
	EndX   float64 `csv:"end_x"`
	EndY   float64 `csv:"end_y"`
	EndZ   float64 `csv:"end_z"`

	PathLength   float64 `csv:"path_length"`
	Displacement float64 `csv:"displacement"`
}

// Note is something that happened to somebody, in the order of ticks; see package note.
type Note struct {
	Seconds    float64 `csv:"seconds"`
	Kind       string  `csv:"kind"`
	Population string  `csv:"population"`
	Ordinal    uint64  `csv:"ordinal"`
	ID         uint32  `csv:"id"` // of their body, or zero if they had none
	Name       string  `csv:"name"`
	Value      float64 `csv:"value"`
	Other      uint32  `csv:"other"` // a body, or zero
	X          float64 `csv:"x"`     // NaN if they had no body
	Y          float64 `csv:"y"`
	Z          float64 `csv:"z"`
}
