package crowd

import (
	"weak"

	"github.com/throng-crowd/throng/internal/navmesh"
)

// TrailOf makes a trail of a route that was found with nothing closed, before there was a crowd.
// It keeps the corners. Any crowd on that mesh may walk it, but it does not answer [Trail.Route].
func TrailOf(corners []navmesh.Point, metres float32) *Trail {
	t := &Trail{from: corners[0], to: corners[len(corners)-1], open: corners, length: metres}
	t.self = weak.Make(t)
	return t
}

// NewSearcher returns a searcher whose routes round corners as a crowd's do.
func NewSearcher(m *navmesh.Mesh) *navmesh.Searcher {
	s := navmesh.NewSearcher(m)
	s.Berth = berth
	return s
}
