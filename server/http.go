package server

import (
	"bytes"
	"fmt"
	"net/http"
	"time"
)

// stall is how long without a step makes a server unhealthy. At the lowest speed they are 0.8 s apart.
const stall = 3 * time.Second

// Handler returns the server's pages: /ws, /assets/HASH, /layers/, /healthz, /metrics, /status, and the inspector at /.
// To mount them under a prefix, use [http.StripPrefix].
func (s *Server) Handler() http.Handler { return s.handler }

func (s *Server) routes() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /ws", s.gateway)
	mux.HandleFunc("GET /assets/{hash}", s.serveAsset)
	mux.HandleFunc("GET /healthz", s.serveHealth)
	mux.Handle("GET /metrics", s.metrics.handler)
	mux.HandleFunc("GET /status", s.serveStatus)
	s.routeInspector(mux)
	return s.checkHost(mux)
}

func (s *Server) checkHost(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// A health check in HTTP/1.0 may name no host; a browser always does.
		if r.Host != "" && !s.gateway.AnswersTo(r.Host) {
			http.Error(w, fmt.Sprintf("this server does not go by the name %.64q; use its address, or list the name (--allow-host)", r.Host), http.StatusForbidden)
			return
		}
		next.ServeHTTP(w, r)
	})
}

// serveAsset needs no token: only a client that was welcomed knows a hash.
func (s *Server) serveAsset(w http.ResponseWriter, r *http.Request) {
	hash := r.PathValue("hash")
	data, ok := s.latest.Load().asset(hash)
	if !ok {
		http.Error(w, "the world has no such asset", http.StatusNotFound)
		return
	}
	s.serveUnchanging(w, r, hash, "application/octet-stream", data)
}

// serveUnchanging serves what a hash names, to any page that may connect.
func (s *Server) serveUnchanging(w http.ResponseWriter, r *http.Request, hash, contentType string, data []byte) {
	header := w.Header()
	header.Set("Vary", "Origin")
	if origin := r.Header.Get("Origin"); origin != "" && s.gateway.Allows(r) {
		header.Set("Access-Control-Allow-Origin", origin)
	}
	header.Set("Content-Type", contentType)
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Cache-Control", "private, max-age=31536000, immutable")
	header.Set("ETag", `"`+hash+`"`)
	http.ServeContent(patientWriter{w}, r, "", time.Time{}, bytes.NewReader(data))
}

func (s *Server) serveHealth(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Cache-Control", "no-store")
	if trouble := s.trouble(); trouble != "" {
		http.Error(w, trouble, http.StatusServiceUnavailable)
		return
	}
	fmt.Fprintln(w, "ok")
}

// trouble says why the world is not running, if it is not.
func (s *Server) trouble() string {
	beat := time.Duration(s.gauges.beat.Load())
	switch since := time.Since(s.gauges.epoch) - beat; {
	case s.life.Err() != nil:
		return ErrClosed.Error()
	case beat == 0:
		return "the world has not started"
	case since > stall:
		return fmt.Sprintf("the tick has stalled for %v", since.Round(time.Second))
	}
	return ""
}
