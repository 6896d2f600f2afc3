package config

import (
	"encoding/json"
	"errors"
	"slices"

	"github.com/google/jsonschema-go/jsonschema"
)

// Names is a list of names, which may be written as one name with no brackets.
type Names []string

// UnmarshalJSON implements [json.Unmarshaler].
func (n *Names) UnmarshalJSON(data []byte) error {
	list := make([]string, 1)
	if json.Unmarshal(data, &list[0]) != nil && json.Unmarshal(data, &list) != nil || len(list) == 0 || slices.Contains(list, "") {
		return errors.New(`this must be a name in quotes, or a list of them, as in ["hall", "foyer"]`)
	}
	*n = list
	return nil
}

// JSONSchema describes the type.
func (Names) JSONSchema() *jsonschema.Schema {
	return &jsonschema.Schema{Title: "name, or list of names", Types: []string{"string", "array"}, Items: &jsonschema.Schema{Type: "string"}}
}
