package canvas

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestWrappedTextFitsAndLosesNothing(t *testing.T) {
	c, style := New(), Style{Size: 14}
	rapid.Check(t, func(t *rapid.T) {
		c.Begin(800, 600, 1)
		text := rapid.StringOfN(rapid.RuneFrom([]rune("aWi ü語\n")), 0, 120, -1).Draw(t, "text")
		lines, width := c.Wrap(text, style, 90)
		letters := func(s string) string { return strings.Join(strings.Fields(s), "") }
		if width > 90.01 || letters(strings.Join(lines, "")) != letters(text) {
			t.Fatalf("%g points wide: %q", width, lines)
		}
	})
}
