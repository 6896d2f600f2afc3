package event

import (
	"errors"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/throng-crowd/throng/internal/config"
)

// Time is a time of day, or time elapsed since the start of a run.
type Time struct {
	Seconds float64
	ByClock bool
}

var errTime = errors.New(`this is not a time; write a time of day like "11:00", or time since the start like "90s"`)

// UnmarshalJSON reads "11:00", "90s" or 90.
func (t *Time) UnmarshalJSON(data []byte) error {
	if text := strings.Trim(string(data), `"`); strings.Contains(text, ":") {
		clock, err := config.ParseClock(text)
		if *t = (Time{clock.Seconds(), true}); err != nil {
			return errTime
		}
		return nil
	}
	var elapsed config.Duration
	if elapsed.UnmarshalJSON(data) != nil {
		return errTime
	}
	*t = Time{Seconds: elapsed.Seconds()}
	return nil
}

// MarshalText writes the time as it may be read.
func (t Time) MarshalText() ([]byte, error) {
	if t.ByClock {
		return config.Clock(t.Seconds).MarshalText()
	}
	return config.Duration(t.Seconds).MarshalText()
}

// JSONSchema describes a time to editors.
func (Time) JSONSchema() *jsonschema.Schema {
	return &jsonschema.Schema{Title: "time of day, or duration", Types: []string{"string", "number"}, Examples: []any{"11:00", "90s"}}
}
