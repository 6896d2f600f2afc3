package hud

import (
	"fmt"
	"strconv"
	"time"

	"github.com/throng-crowd/throng/client-g3n/internal/canvas"
	"github.com/throng-crowd/throng/protocol"
)

// Figures are the numbers in the top left corner.
type Figures struct {
	World       string
	Status      protocol.Status
	Pace        protocol.Pace
	FPS         float64
	Ping        time.Duration
	BytesIn     float64 // a second
	Near, Drawn int     // NPCs that the server sends, and people in the frustum
}

// Draw paints the figures, and returns where they are.
func (f Figures) Draw(c *canvas.Canvas) canvas.Rect {
	minutes := int(f.Status.Clock/60) % (24 * 60)
	title := fmt.Sprintf("%02d:%02d  %s", minutes/60, minutes%60, f.World)
	switch {
	case f.Pace.Paused:
		title += "  paused"
	case f.Pace.Speed != 1:
		title += "  ×" + strconv.FormatFloat(f.Pace.Speed, 'g', 3, 64)
	}
	return Table(c, title, []Row{
		{"NPCs", fmt.Sprintf("%d near, %d drawn", f.Near, f.Drawn)},
		{"Pool", fmt.Sprintf("%d of %d", f.Status.Live, f.Status.Pool)},
		{"Network", fmt.Sprintf("%d ms, %.1f kB/s", f.Ping.Milliseconds(), f.BytesIn/1000)},
		{"Frames", fmt.Sprintf("%.0f a second", f.FPS)},
	}, 216, func(_, _ float32) canvas.Point { return canvas.Point{X: Margin, Y: Margin} })
}
