package lighting

import (
	"encoding/hex"
	"encoding/json"
	"errors"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/throng-crowd/throng/internal/scene"
	"github.com/throng-crowd/throng/lightprobe"
)

// Color is linear RGB. A file gives it as three linear numbers, or as "#rrggbb" in sRGB, as a colour picker does.
type Color [3]float32

var errColor = errors.New(`expected a colour: "#rrggbb", or linear [red, green, blue] with each from 0 to 1, such as [1, 0.8, 0.5]`)

// UnmarshalJSON reads either form.
func (c *Color) UnmarshalJSON(data []byte) error {
	var text string
	if json.Unmarshal(data, &text) == nil {
		digits, marked := strings.CutPrefix(text, "#")
		rgb, err := hex.DecodeString(digits)
		if !marked || err != nil || len(rgb) != len(c) {
			return errColor
		}
		*c = Color{linear(rgb[0]), linear(rgb[1]), linear(rgb[2])}
		return nil
	}
	var rgb []*float32
	if json.Unmarshal(data, &rgb) != nil || len(rgb) != len(c) {
		return errColor
	}
	for i, channel := range rgb {
		if channel == nil || *channel < 0 || *channel > 1 {
			return errColor
		}
		c[i] = *channel
	}
	return nil
}

// JSONSchema describes both forms.
func (Color) JSONSchema() *jsonschema.Schema {
	channel := &jsonschema.Schema{Type: "number", Minimum: new(0.0), Maximum: new(1.0)}
	return &jsonschema.Schema{AnyOf: []*jsonschema.Schema{
		{Type: "string", Pattern: "^#[0-9a-fA-F]{6}$"},
		{Type: "array", Items: channel, MinItems: new(3), MaxItems: new(3)},
	}}
}

// times returns an amount of light, within what single precision can sum whatever a level's file says.
func (c Color) times(k float32) lightprobe.RGB {
	const most = 1e12
	return lightprobe.RGB{R: capped(c[0]*k, most), G: capped(c[1]*k, most), B: capped(c[2]*k, most)}
}

// capped keeps x between zero and the most. It takes NaN for zero.
func capped(x, most float32) float32 {
	if x > most {
		return most
	}
	if x > 0 {
		return x
	}
	return 0
}

func colorOf(c lightprobe.RGB, k float32) Color { return Color{c.R * k, c.G * k, c.B * k} }

func linear(v byte) float32 { return scene.Linear(float32(v) / 255) }

func brightness(c lightprobe.RGB) float32 { return 0.2126*c.R + 0.7152*c.G + 0.0722*c.B }
