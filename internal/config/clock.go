package config

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
)

// Clock is a time of day, in seconds since midnight. It is written "10:30" or "10:30:15".
type Clock float64

// Day is the length of a day on the clock, and the latest time that can be written, "24:00".
const Day Clock = 24 * 3600

const clockPattern = `^\s*(\d{1,2}):([0-5]\d)(?::([0-5]\d))?\s*([aApP][mM])?\s*$`

var clockText = regexp.MustCompile(clockPattern)

// ParseClock reads "10:30", "10:30:15" or "2:30 pm".
func ParseClock(text string) (Clock, error) {
	wrong := fmt.Errorf(`%q is not a time of day; write it like "09:30" or "17:45:30"`, abridge(text))
	parts := clockText.FindStringSubmatch(plainBlanks(text))
	if parts == nil {
		return 0, wrong
	}
	hour, _ := strconv.Atoi(parts[1])
	minute, _ := strconv.Atoi(parts[2])
	second, _ := strconv.Atoi(parts[3])
	if half := strings.ToLower(parts[4]); half != "" {
		if hour < 1 || hour > 12 {
			return 0, wrong
		}
		if hour %= 12; half == "pm" {
			hour += 12
		}
	}
	if c := Clock(hour*3600 + minute*60 + second); c <= Day {
		return c, nil
	}
	return 0, wrong
}

// plainBlanks undoes the non-breaking and thin spaces of "2:30 pm" or "5 min".
func plainBlanks(text string) string { return strings.Join(strings.Fields(text), " ") }

// Seconds returns the seconds since midnight.
func (c Clock) Seconds() float64 { return float64(c) }

// String returns "10:30", with the seconds if there are any.
func (c Clock) String() string {
	s := int(c)
	if s%60 == 0 {
		return fmt.Sprintf("%02d:%02d", s/3600, s/60%60)
	}
	return fmt.Sprintf("%02d:%02d:%02d", s/3600, s/60%60, s%60)
}

// UnmarshalText implements [encoding.TextUnmarshaler].
func (c *Clock) UnmarshalText(text []byte) (err error) {
	*c, err = ParseClock(string(text))
	return err
}

// MarshalText implements [encoding.TextMarshaler].
func (c Clock) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// JSONSchema describes the type.
func (Clock) JSONSchema() *jsonschema.Schema {
	return &jsonschema.Schema{Title: "time of day", Type: "string", Pattern: clockPattern, Examples: []any{"10:30"}}
}
