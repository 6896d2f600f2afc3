package sheet

import (
	"github.com/throng-crowd/throng/internal/geom/overlay"
	"github.com/throng-crowd/throng/internal/geom/partition"
)

// Convex cuts a shape whose outlines do not cross into convex polygons.
func Convex(shape overlay.Shape) (polygons [][]overlay.Point, err error) {
	segments := make([]partition.Segment, len(shape))
	for i, s := range shape {
		segments[i] = partition.Segment{From: partition.Point(s.From), To: partition.Point(s.To)}
	}
	pieces, err := partition.Convex(segments)
	for _, piece := range pieces {
		polygon := make([]overlay.Point, len(piece))
		for i, c := range piece {
			polygon[i] = overlay.Point{X: c.X, Z: c.Z}
		}
		polygons = append(polygons, polygon)
	}
	return polygons, err
}
