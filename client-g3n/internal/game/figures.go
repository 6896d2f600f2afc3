package game

import (
	"github.com/throng-crowd/throng/client-g3n/internal/hud"
	"github.com/throng-crowd/throng/protocol/client"
)

func (g *Game) figures() hud.Figures {
	f := hud.Figures{
		World: g.news.world.Name, Status: g.news.status, Pace: g.news.pace,
		FPS: g.meter.fps, Ping: g.state.Conn.Stats().Ping, BytesIn: g.meter.bytes, Drawn: g.frame.People.People,
	}
	for _, p := range g.crowd.People() {
		if !p.Player {
			f.Near++
		}
	}
	return f
}

// meter averages over each half second, so that the figures can be read.
type meter struct {
	fps, bytes float64 // a second

	seconds  float64
	frames   int
	received int64
}

func (m *meter) note(dt float32, stats client.Stats) {
	if m.seconds, m.frames = m.seconds+float64(dt), m.frames+1; m.seconds >= 0.5 {
		*m = meter{fps: float64(m.frames) / m.seconds, bytes: float64(max(stats.Received-m.received, 0)) / m.seconds, received: stats.Received}
	}
}
