package config

import (
	"encoding/json"
	"errors"
	"math"
	"slices"

	"github.com/google/jsonschema-go/jsonschema"
	"gonum.org/v1/gonum/spatial/r3"
)

// Farthest bounds a coordinate, in metres: well beyond any map projection, and well within float32.
const Farthest = 1e9

// Point is [x, y, z] in the level's own coordinates: metres, with y up.
type Point [3]float64

// Vec returns the point as a vector.
func (p Point) Vec() r3.Vec { return r3.Vec{X: p[0], Y: p[1], Z: p[2]} }

// UnmarshalJSON implements [json.Unmarshaler].
func (p *Point) UnmarshalJSON(data []byte) error {
	var parts []*float64
	if json.Unmarshal(data, &parts) != nil || len(parts) != len(p) || slices.Contains(parts, nil) {
		return errors.New(`a point is three numbers, [x, y, z], in metres with y up; or on a map, {"lon": …, "lat": …}`)
	}
	for i, part := range parts {
		if math.Abs(*part) > Farthest {
			return errors.New("this point is too far away; coordinates are in metres")
		}
		p[i] = *part
	}
	return nil
}

// JSONSchema describes the type.
func (Point) JSONSchema() *jsonschema.Schema {
	return &jsonschema.Schema{Title: "[x, y, z]", Types: []string{"array", "object"}, Items: &jsonschema.Schema{Type: "number"}, MinItems: new(3), MaxItems: new(3),
		Required: []string{"lon", "lat"}} // on a map, the world's loader turns such an object into metres
}
