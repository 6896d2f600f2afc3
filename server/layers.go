package server

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"slices"
	"sync"

	"github.com/throng-crowd/throng/internal/bake"
)

// layers serves the parts of the bake as JSON, for clients that cannot read the bake itself.
// As with an asset, the bake's hash stands for the token: only a client that was welcomed knows it.
type layers struct {
	server *Server

	mu      sync.Mutex
	hash    string            // of the bake
	written map[string][]byte // those of its layers that have been asked for
}

var layerWriters = map[string]func(*bake.Baked, io.Writer) error{
	"navmesh.json":      writeNavmesh,
	"spawn-points.json": func(b *bake.Baked, w io.Writer) error { return b.Points.WriteJSON(w, b.Origin) },
	"probes.json":       func(b *bake.Baked, w io.Writer) error { return b.Light.WriteJSON(w, b.Origin) },
}

func (l *layers) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	e, name := l.server.latest.Load(), r.PathValue("name")
	if r.PathValue("hash") != e.description.Bake.Hash || layerWriters[name] == nil {
		http.Error(w, "the world has no such layer; it has navmesh.json, spawn-points.json and probes.json, under the hash of its latest bake", http.StatusNotFound)
		return
	}
	data, err := l.get(e, name)
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	l.server.serveUnchanging(w, r, e.description.Bake.Hash, "application/json", data)
}

func (l *layers) get(e *edition, name string) ([]byte, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if hash := e.description.Bake.Hash; l.hash != hash {
		l.hash, l.written = hash, map[string][]byte{}
	}
	if l.written[name] == nil {
		var text bytes.Buffer
		if err := layerWriters[name](&e.level.Baked, &text); err != nil {
			return nil, err
		}
		l.written[name] = text.Bytes()
	}
	return l.written[name], nil
}

type layerPolygon struct {
	Corners   [][3]float64 `json:"corners"`
	Walls     []int        `json:"walls"` // the corners at which an edge with no neighbour starts
	Cost      float32      `json:"cost"`
	Reachable bool         `json:"reachable"`
}

func writeNavmesh(b *bake.Baked, w io.Writer) error {
	polygons, home := make([]layerPolygon, b.Mesh.Polys()), b.Mesh.Component(b.Start)
	for i := range int32(len(polygons)) {
		poly := b.Mesh.Poly(i)
		out := layerPolygon{Walls: []int{}, Cost: poly.Cost, Reachable: poly.Component == home}
		// The mesh's polygons wind clockwise seen from above, so backwards each edge starts at its other end.
		for edge, corner := range slices.Backward(poly.Corners) {
			if poly.Neighbours[(edge+len(poly.Corners)-1)%len(poly.Corners)] < 0 {
				out.Walls = append(out.Walls, len(out.Corners))
			}
			out.Corners = append(out.Corners, b.World(corner.At(b.Mesh.Height(i, corner))))
		}
		polygons[i] = out
	}
	return json.NewEncoder(w).Encode(map[string]any{"version": 1, "polygons": polygons})
}
