package server

import (
	_ "embed"
	"fmt"
	"html/template"
	"math"
	"net/http"
	"net/url"
	"strings"

	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/gateway"
)

//go:embed status.html
var statusText string

var statusPage = template.Must(template.New("status").Parse(statusText))

// status is what the page at /status shows.
type status struct {
	gateway.Stats
	World, Variant   string
	State, Socket    string
	Clock            config.Clock
	Tick, Live, Pool uint32
	Token            bool
	Mistakes         string
}

func (s *Server) serveStatus(w http.ResponseWriter, r *http.Request) {
	e := s.latest.Load()
	page := status{
		Stats: s.gateway.Stats(), World: e.world.Name, Variant: e.world.Variant, State: s.state(), Socket: socketURL(r),
		Clock: config.Clock(math.Floor(math.Float64frombits(s.gauges.clock.Load()))),
		Tick:  s.gauges.tick.Load(), Live: s.gauges.live.Load(), Pool: s.gauges.pool.Load(), Token: s.options.Token != "",
	}
	if mistakes := s.mistakes.Load(); mistakes != nil {
		// Mistakes quote the world's files, which a token keeps from strangers.
		if page.Mistakes = *mistakes; page.Token {
			page.Mistakes = "The server's log has the mistakes."
		}
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Cache-Control", "no-store")
	statusPage.Execute(w, page)
}

func (s *Server) state() string {
	pace := s.Pace()
	switch trouble := s.trouble(); {
	case trouble != "":
		return trouble
	case pace.Paused:
		return "paused"
	case pace.Speed != 1:
		return fmt.Sprintf("running at %.3g times real time", pace.Speed)
	}
	return "running"
}

// socketURL uses the request's own target, which keeps any prefix that the handler is mounted under.
func socketURL(r *http.Request) string {
	scheme := "ws"
	if r.TLS != nil {
		scheme = "wss"
	}
	folder := "/"
	if target, err := url.ParseRequestURI(r.RequestURI); err == nil {
		folder = strings.TrimSuffix(target.Path, "status")
	}
	return scheme + "://" + r.Host + folder + "ws"
}
