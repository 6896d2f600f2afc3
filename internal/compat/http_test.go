package compat

import (
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/throng-crowd/throng/protocol"
	"github.com/throng-crowd/throng/server"
)

// serve returns a server's pages after one tick, and what it tells its clients.
func serve(t *testing.T, folder, light string) (http.Handler, *protocol.World) {
	s := must(server.New(t.Context(), server.Options{World: folder, Light: light, NoWatch: true, Logger: slog.New(slog.DiscardHandler)}))
	t.Cleanup(func() { s.Close() })
	host := must(s.Host(server.HostOptions{}))
	s.Step()
	var world *protocol.World
	host.View(func(r *protocol.Replica) { world = r.World() })
	return s.Handler(), world
}

func get(handler http.Handler, path string) *httptest.ResponseRecorder {
	response := httptest.NewRecorder()
	handler.ServeHTTP(response, httptest.NewRequest(http.MethodGet, "http://localhost"+path, nil))
	return response
}

func TestTheRoutesAreAsListed(t *testing.T) {
	handler, world := serve(t, copyOf(t, "hall"), "off")
	fill := strings.NewReplacer("{$}", "", "{hash}", world.Bake.Hash, "{name}", "navmesh.json", "{file...}", "client/throng.js")
	var entries []string
	for _, name := range must(filepath.Glob(root + "server/*.go")) {
		for _, m := range regexp.MustCompile(`mux\.Handle(?:Func)?\("(\w+) (.*?)"`).FindAllStringSubmatch(string(must(os.ReadFile(name))), -1) {
			response := get(handler, fill.Replace(m[2]))
			kind, _, _ := strings.Cut(response.Header().Get("Content-Type"), ";")
			entries = append(entries, fmt.Sprintf("%s %s: %d %s", m[1], m[2], response.Code, kind))
		}
	}
	checkListing(t, "routes.txt", entries)
}

func TestTheMetricsAreAsListed(t *testing.T) {
	handler, _ := serve(t, copyOf(t, "hall"), "off")
	var entries []string
	kind := ""
	for line := range strings.Lines(get(handler, "/metrics").Body.String()) {
		if words := strings.Fields(line); strings.HasPrefix(line, "# TYPE ") {
			kind = words[3]
		} else if strings.HasPrefix(line, "throng_") && !strings.Contains(line, `le="`) { // a histogram's buckets may change
			entries = append(entries, words[0]+" "+kind)
		}
	}
	checkListing(t, "metrics.txt", entries)
}
