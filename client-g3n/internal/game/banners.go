package game

import (
	"slices"

	"github.com/throng-crowd/throng/client-g3n/internal/hud"
	"github.com/throng-crowd/throng/protocol"
)

const mostToasts = 3

// board holds the banners that go away by themselves.
type board struct {
	toasts []toast
	heard  []protocol.Notice // as of the last frame
}

type toast struct {
	hud.Banner
	left float32 // seconds
}

func (b *board) post(banner hud.Banner) {
	b.toasts = slices.DeleteFunc(b.toasts, func(t toast) bool { return t.Banner == banner })
	b.toasts = append(b.toasts, toast{banner, min(2+0.04*float32(len(banner.Title)+len(banner.Text)), 12)})
	b.toasts = b.toasts[max(len(b.toasts)-mostToasts, 0):]
}

// Say shows a line for a few seconds.
func (g *Game) Say(text string) { g.board.post(hud.Banner{Title: text, Color: hud.Glass}) }

// warn shows a warning for a few seconds, unless the HUD has been put away or nobody is there.
func (g *Game) warn(text string) {
	if g.controls.hud && g.options.Attended {
		g.board.post(hud.Banner{Title: "Warning", Text: text, Color: hud.Notice})
	}
}

// banners returns the troubles that stand, which show even when the HUD does not, and then the passing ones.
func (g *Game) banners(dt float32) (banners []hud.Banner) {
	if err := g.state.Lost; err != nil {
		return []hud.Banner{{Title: "Connection lost. Reconnecting…", Text: err.Error(), Color: hud.Alarm}}
	}
	if err := g.state.Stale; err != nil {
		banners = append(banners, hud.Banner{Title: "The world has changed, and cannot be shown as it is now", Text: err.Error(), Color: hud.Alarm})
	}
	b := &g.board
	for _, n := range g.news.notices {
		switch {
		case n.Level == "error" && n.Topic == "reload":
			banners = append(banners, hud.Banner{Title: "That edit has a mistake. The last good world is still running.", Text: n.Text, Color: hud.Alarm})
		case n.Level == "error":
			banners = append(banners, hud.Banner{Title: "The server reports an error", Text: n.Text, Color: hud.Alarm})
		case n.Level == "info":
			banners = append(banners, hud.Banner{Title: "Server: " + n.Text, Color: hud.Glass})
		case !slices.Contains(b.heard, n):
			g.warn(n.Text)
		}
	}
	b.heard = g.news.notices
	for i := range b.toasts {
		banners, b.toasts[i].left = append(banners, b.toasts[i].Banner), b.toasts[i].left-dt
	}
	b.toasts = slices.DeleteFunc(b.toasts, func(t toast) bool { return t.left <= 0 })
	return banners
}
