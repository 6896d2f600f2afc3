package config

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/google/jsonschema-go/jsonschema"
)

// Duration is time elapsed, in seconds. It is written "90s", "5m" or "1h30m", or as a number of seconds.
type Duration float64

// Seconds returns the duration as a plain number.
func (d Duration) Seconds() float64 { return float64(d) }

// String returns the duration in seconds, as in "90s".
func (d Duration) String() string { return strconv.FormatFloat(float64(d), 'f', -1, 64) + "s" }

var (
	durationPart = regexp.MustCompile(`^\s*(\d+\.?\d*|\.\d+)\s*([a-z]*)\s*`)
	unitSeconds  = map[string]float64{
		"ms": 0.001,
		"s":  1, "sec": 1, "secs": 1, "second": 1, "seconds": 1,
		"m": 60, "min": 60, "mins": 60, "minute": 60, "minutes": 60,
		"h": 3600, "hr": 3600, "hour": 3600, "hours": 3600,
	}
)

// ParseDuration reads "90s", "1h30m", "5 min" and the like. A bare number is seconds.
func ParseDuration(text string) (Duration, error) {
	if strings.Contains(text, ":") {
		return 0, fmt.Errorf(`%q is a time of day; time elapsed is written like "90s", "5m" or "1h30m"`, abridge(text))
	}
	total := 0.0
	for rest, first := strings.ToLower(plainBlanks(text)), true; first || rest != ""; first = false {
		part := durationPart.FindStringSubmatch(rest)
		if part != nil && first && part[2] == "" && part[0] == rest {
			part[2] = "s"
		}
		if part == nil || unitSeconds[part[2]] == 0 {
			return 0, fmt.Errorf(`%q is not a duration; write it like "90s", "5m" or "1h30m"`, abridge(text))
		}
		amount, _ := strconv.ParseFloat(part[1], 64)
		total += amount * unitSeconds[part[2]]
		rest = rest[len(part[0]):]
	}
	return checkedDuration(total)
}

func checkedDuration(seconds float64) (Duration, error) {
	const longest = 365 * 24 * time.Hour
	if seconds < 0 || seconds > longest.Seconds() {
		return 0, fmt.Errorf("a duration must be from 0 to a year, not %g seconds", seconds)
	}
	return Duration(seconds), nil
}

// UnmarshalText implements [encoding.TextUnmarshaler].
func (d *Duration) UnmarshalText(text []byte) (err error) {
	*d, err = ParseDuration(string(text))
	return err
}

// UnmarshalJSON implements [json.Unmarshaler].
func (d *Duration) UnmarshalJSON(data []byte) (err error) {
	var value any
	if json.Unmarshal(data, &value) == nil {
		switch value := value.(type) {
		case float64:
			*d, err = checkedDuration(value)
			return err
		case string:
			return d.UnmarshalText([]byte(value))
		}
	}
	return fmt.Errorf(`%s is not a duration; write it like "90s", "5m" or "1h30m"`, abridge(string(data)))
}

// MarshalText implements [encoding.TextMarshaler].
func (d Duration) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// JSONSchema describes the type.
func (Duration) JSONSchema() *jsonschema.Schema {
	return &jsonschema.Schema{Title: "duration", Types: []string{"string", "number"}, Examples: []any{"90s", "5m"}}
}
