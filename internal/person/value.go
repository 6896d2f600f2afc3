package person

import (
	"encoding/json"
	"errors"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/throng-crowd/throng/internal/rng"
)

// Type is what a variable or an expression holds.
type Type uint8

// The types.
const (
	Number Type = iota
	Bool
	Text
)

// String names the type for a message.
func (t Type) String() string { return [...]string{"a number", "true or false", "text"}[t] }

// Value is the first value of a variable. Whatever its type, it is held as a number:
// a Bool as zero or one, and Text as its [Symbol].
type Value struct {
	Type   Type
	Number float64
	Text   string // as written, if Type is Text
}

// Symbol returns the number that stands for a text: 53 bits of its hash, so that it needs
// no table and means the same after a reload. The empty text is zero.
func Symbol(text string) float64 {
	if text == "" {
		return 0
	}
	stream := rng.New(rng.Key(text))
	return float64(stream.Uint64() >> 11)
}

// Truth returns the number that stands for true or false.
func Truth(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

// UnmarshalJSON reads a number, true or false, or a string.
func (v *Value) UnmarshalJSON(data []byte) error {
	var read any
	if err := json.Unmarshal(data, &read); err != nil {
		return errors.New("this is not a value that a variable can hold; write a number of ordinary size")
	}
	switch read := read.(type) {
	case float64:
		*v = Value{Number: read}
	case bool:
		*v = Value{Type: Bool, Number: Truth(read)}
	case string:
		*v = Value{Text, Symbol(read), read}
	default:
		return errors.New("a variable holds a number, true or false, or a string")
	}
	return nil
}

// MarshalJSON is the inverse of [Value.UnmarshalJSON].
func (v Value) MarshalJSON() ([]byte, error) {
	return json.Marshal([...]any{Number: v.Number, Bool: v.Number != 0, Text: v.Text}[v.Type])
}

// JSONSchema describes a value to editors.
func (Value) JSONSchema() *jsonschema.Schema {
	return &jsonschema.Schema{Types: []string{"number", "boolean", "string"}}
}
