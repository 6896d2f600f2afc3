package person

import (
	"encoding/hex"
	"fmt"
	"strings"
)

// Color is an sRGB colour, written as in CSS: "#c04030" or "#c43".
type Color [3]uint8

// MarshalText returns the colour as #rrggbb.
func (c Color) MarshalText() ([]byte, error) { return hex.AppendEncode([]byte("#"), c[:]), nil }

// UnmarshalText reads #rrggbb or #rgb; the # may be left out.
func (c *Color) UnmarshalText(text []byte) error {
	digits := strings.TrimPrefix(strings.TrimSpace(string(text)), "#")
	if len(digits) == 3 {
		digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	rgb, err := hex.DecodeString(digits)
	if err != nil || len(rgb) != 3 {
		return fmt.Errorf("%q is not a colour; write its red, green and blue in hexadecimal, as \"#c04030\"", text)
	}
	*c = Color(rgb)
	return nil
}
