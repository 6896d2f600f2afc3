// Package hud draws what lies flat over the scene: figures, the minimap, speech, help and trouble.
// Each function paints one part from plain values, and keeps nothing.
package hud

import (
	"image/color"

	"github.com/throng-crowd/throng/client-g3n/internal/canvas"
)

// The sizes that panels share, in points.
const (
	Margin  = 14 // from the window's edge
	Padding = 10 // inside a panel
	Corner  = 9  // the radius of a panel's corners
)

// The colours that panels share.
var (
	Glass  = color.NRGBA{18, 20, 34, 185}
	Paper  = color.NRGBA{246, 242, 232, 255}
	Faint  = color.NRGBA{176, 181, 204, 255}
	Gold   = color.NRGBA{255, 201, 102, 255}
	Teal   = color.NRGBA{110, 224, 208, 255}
	Alarm  = color.NRGBA{150, 38, 44, 235}
	Notice = color.NRGBA{132, 88, 18, 235}
)

// The styles that panels share.
var (
	Heading = canvas.Style{Face: canvas.Bold, Size: 17, Color: Paper}
	Body    = canvas.Style{Size: 13, Color: Paper}
	Label   = canvas.Style{Size: 13, Color: Faint}
	Code    = canvas.Style{Face: canvas.Mono, Size: 12, Color: Paper}
)

func faded(tint color.NRGBA, alpha float32) color.NRGBA {
	tint.A = uint8(float32(tint.A) * min(max(alpha, 0), 1))
	return tint
}
