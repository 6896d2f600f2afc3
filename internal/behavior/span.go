package behavior

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/rng"
)

// TicksPerSecond is the rate of the simulation. Minds count time in ticks, which is exact.
const TicksPerSecond = 20

// longest bounds any time in a behaviour, so that ticks cannot overflow: a year, in seconds.
const longest = 365 * 24 * 3600

func ticks(seconds float64) uint32 { return uint32(math.Round(min(seconds, longest) * TicksPerSecond)) }

func seconds(ticks uint32) float64 { return float64(ticks) / TicksPerSecond }

// Span is a length of time that is drawn evenly between two, in seconds.
// It is written as one duration, or as a list of two.
type Span struct{ Least, Most float64 }

func (s Span) draw(r *rng.Stream) uint32 { return ticks(s.Least + (s.Most-s.Least)*r.Float64()) }

// Draw returns a time in seconds, which is a whole number of ticks.
func (s Span) Draw(r *rng.Stream) float64 { return seconds(s.draw(r)) }

// UnmarshalJSON reads 5, "90s" or [2, "1m"].
func (s *Span) UnmarshalJSON(data []byte) error {
	parts := []json.RawMessage{data, data}
	if bytes.HasPrefix(bytes.TrimSpace(data), []byte("[")) {
		parts = nil
		if err := json.Unmarshal(data, &parts); err != nil || len(parts) != 2 {
			return errors.New("a range of times has two ends; write [least, most]")
		}
	}
	var least, most config.Duration
	if err := least.UnmarshalJSON(parts[0]); err != nil {
		return err
	}
	if err := most.UnmarshalJSON(parts[1]); err != nil {
		return err
	}
	if least < 0 {
		return errors.New("a time cannot be negative; write 0 or more")
	}
	if least > most {
		return fmt.Errorf("the times are the wrong way round; write [%s, %s]", parts[1], parts[0])
	}
	*s = Span{least.Seconds(), most.Seconds()}
	return nil
}

// MarshalJSON writes the seconds.
func (s Span) MarshalJSON() ([]byte, error) {
	if s.Least == s.Most {
		return json.Marshal(s.Least)
	}
	return json.Marshal([2]float64{s.Least, s.Most})
}

// JSONSchema describes a span to editors.
func (Span) JSONSchema() *jsonschema.Schema {
	one := config.Duration(0).JSONSchema
	return &jsonschema.Schema{AnyOf: []*jsonschema.Schema{one(), {Type: "array", Items: one(), MinItems: new(2), MaxItems: new(2)}}}
}
