package page

// Replay plays one of several runs over their maps.
type Replay []Recording

func (Replay) template() string { return "Replay" }

// Recording is one run's part of a [Replay].
type Recording struct {
	Name   string
	Floors Gallery // of [Map]s
	Note   Note
	Tape   Tape
}

// Tape is what replay.js plays.
type Tape struct {
	Seconds float64 `json:"seconds"`
	FPS     float64 `json:"fps"`
	Stride  int     `json:"stride"`  // a track has a position for its first frame, its last, and each multiple of this between
	OneIn   int     `json:"oneIn"`   // so many people are there for each one shown
	Empties bool    `json:"empties"` // nobody is left at the end
	Grain   int     `json:"grain"`   // a track's unit of length, in those of [Place]
	Metres  float64 `json:"metres"`  // in a grain
	Events  []Event `json:"events"`

	// For each figure of Floors, the people's stays on it: the first frame, the last, and then each
	// position as x and y less those before it.
	Tracks [][][]int32 `json:"tracks"`

	Dangers [][]Danger `json:"dangers"` // likewise for each figure
}

// Danger is a square that a hazard covers: the seconds from and until which it does, and in grains its centre and its side.
type Danger [5]float64

// Event is a named moment of a [Tape].
type Event struct {
	Name    string  `json:"name"`
	Seconds float64 `json:"seconds"`
}
