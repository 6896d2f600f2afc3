package record

// Evacuation is what became of people in an emergency.
type Evacuation struct {
	Fates
	Kinds    map[string]Fates `json:"kinds"`    // by [Person.Kind]
	Refuges  map[string]int   `json:"refuges"`  // how many were in each at the end
	Causes   map[string]int   `json:"causes"`   // how many fell by each
	Reunions int              `json:"reunions"` // each pair counts once
}

// Fates accounts for some people.
type Fates struct {
	People    int `json:"people"` // the next four together
	Sheltered int `json:"sheltered"`
	Left      int `json:"left"` // and not to a refuge
	Fallen    int `json:"fallen"`
	Out       int `json:"out"` // on their feet, and not yet safe

	Injured    int `json:"injured"`    // who did not fall
	Casualties int `json:"casualties"` // who fell, even if they were brought to safety
	Reunited   int `json:"reunited"`

	// By when that share of People was in a refuge or had left; nil if it never was.
	Safe50  *float64 `json:"safe_50"`
	Safe80  *float64 `json:"safe_80"`
	Safe100 *float64 `json:"safe_100"`
}

// Eventful reports whether there is more to tell than who left when. It may be called on nil.
func (e *Evacuation) Eventful() bool {
	return e != nil && len(e.Refuges)+e.Reunions+e.Injured+e.Casualties > 0
}

// Danger is one square of floor that a hazard covered for a time.
type Danger struct {
	Hazard string  `csv:"hazard"`
	From   float64 `csv:"from"`
	Until  float64 `csv:"until"` // NaN if it lasted to the end
	X      float64 `csv:"x"`     // of its centre
	Y      float64 `csv:"y"`
	Z      float64 `csv:"z"`
	Size   float64 `csv:"size"` // its side
}
