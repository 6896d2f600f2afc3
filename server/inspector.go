package server

import (
	"bytes"
	"io/fs"
	"net/http"
	"path"
	"time"

	"github.com/throng-crowd/throng/internal/backstage"
	"github.com/throng-crowd/throng/protocol"
	_ "github.com/throng-crowd/throng/web" // sets backstage.Pages
)

// pagePolicy keeps the inspector to its own server, and out of a stranger's frame, where its controls could be clicked unawares.
const pagePolicy = "default-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'self'"

// pageTypes does not ask the system, which on Windows may call a script plain text.
var pageTypes = map[string]string{".html": "text/html", ".css": "text/css", ".js": "text/javascript"}

func (s *Server) routeInspector(mux *http.ServeMux) {
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, r *http.Request) { servePage(w, r, "inspector/index.html") })
	mux.HandleFunc("GET /web/{file...}", func(w http.ResponseWriter, r *http.Request) { servePage(w, r, r.PathValue("file")) })
	mux.Handle("GET /layers/{hash}/{name}", &layers{server: s})
}

// servePage needs no token: the files are the same for every world.
func servePage(w http.ResponseWriter, r *http.Request, name string) {
	data, err := fs.ReadFile(backstage.Pages, name)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	header := w.Header()
	header.Set("Content-Type", pageTypes[path.Ext(name)]+"; charset=utf-8")
	header.Set("Content-Security-Policy", pagePolicy)
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Cache-Control", "no-cache")
	header.Set("ETag", `"`+protocol.AssetOf(data).Hash+`"`)
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(data))
}
