package person

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/google/jsonschema-go/jsonschema"
)

// Age is the years between which people's ages are drawn evenly. It is written as one number, or as two.
type Age struct{ Youngest, Oldest float64 }

const oldest = 120

// UnmarshalJSON reads 40 or [18, 65].
func (a *Age) UnmarshalJSON(data []byte) error {
	ends := []float64{-1}
	if json.Unmarshal(data, &ends[0]) == nil {
		ends = append(ends, ends[0])
	} else if json.Unmarshal(data, &ends) != nil || len(ends) != 2 {
		return errors.New("an age is a number of years, or two as [youngest, oldest]")
	}
	switch {
	case min(ends[0], ends[1]) <= 0 || max(ends[0], ends[1]) > oldest:
		return fmt.Errorf("an age must be above 0 and at most %d years", oldest)
	case ends[0] > ends[1]:
		return fmt.Errorf("the ages are the wrong way round; write [%v, %v]", ends[1], ends[0])
	}
	*a = Age{ends[0], ends[1]}
	return nil
}

// MarshalJSON writes both ends.
func (a Age) MarshalJSON() ([]byte, error) { return json.Marshal([2]float64{a.Youngest, a.Oldest}) }

// JSONSchema describes an age to editors.
func (Age) JSONSchema() *jsonschema.Schema {
	return &jsonschema.Schema{Title: "years, or [youngest, oldest]", Types: []string{"number", "array"}, Items: &jsonschema.Schema{Type: "number"}, MinItems: new(2), MaxItems: new(2)}
}

// speedByAge is Weidmann's (1993) mean free speed on the level, as the RiMEA guideline gives it.
var speedByAge = [...]struct{ years, speed float64 }{
	{3, 0.58}, {10, 1.18}, {20, 1.62}, {30, 1.54}, {40, 1.48}, {50, 1.41}, {60, 1.27}, {70, 1.07}, {80, 0.68},
}

// spreadAtAnAge is the standard deviation among people of one age, over their mean.
const spreadAtAnAge = 0.19

// SpeedAtAge returns the mean free speed of people of an age, in m/s. Beyond the table it is that of its ends.
func SpeedAtAge(years float64) float64 {
	younger := speedByAge[0]
	years = max(years, younger.years)
	for _, older := range speedByAge[1:] {
		if years <= older.years {
			return younger.speed + (older.speed-younger.speed)*(years-younger.years)/(older.years-younger.years)
		}
		younger = older
	}
	return younger.speed
}

// aged returns the distribution for people of one age.
func (s Speed) aged(years float64) Speed {
	if s.ByAge {
		mean := SpeedAtAge(years)
		s.Mean, s.scale = mean, mean/s.Mean
	}
	return s
}
