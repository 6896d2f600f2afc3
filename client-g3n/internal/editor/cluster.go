package editor

import (
	"cmp"
	"slices"

	"github.com/throng-crowd/throng/client-g3n/internal/view"
	"github.com/throng-crowd/throng/internal/geom"
)

// cluster is things that lie close together, so that they are culled and drawn as one.
type cluster[T any] struct {
	box      geom.Box
	items    []T
	distance float32 // from the eye, as of the last look
}

// clusters halves space until each part is small enough, given its count and its box. It reorders the items.
func clusters[T any](items []T, small func(int, geom.Box) bool, extent func(*T) geom.Box, into []*cluster[T]) []*cluster[T] {
	if len(items) == 0 {
		return into
	}
	box, centres := geom.EmptyBox(), geom.EmptyBox()
	for i := range items {
		own := extent(&items[i])
		box, centres = box.Union(own), centres.With(own.Centre())
	}
	if len(items) == 1 || small(len(items), box) {
		return append(into, &cluster[T]{box: box, items: items})
	}
	axis, size := geom.Vec3{X: 1}, centres.Size()
	if size.Z > size.X {
		axis = geom.Vec3{Z: 1}
	}
	middle, low := centres.Centre().Dot(axis), 0
	for i := range items {
		if extent(&items[i]).Centre().Dot(axis) < middle {
			items[i], items[low] = items[low], items[i]
			low++
		}
	}
	if low == 0 {
		low = len(items) / 2 // they all stand on one line
	}
	return clusters(items[low:], small, extent, clusters(items[:low], small, extent, into))
}

// inView returns the clusters that the camera sees, the nearest first.
func inView[T any](all []*cluster[T], camera view.Camera) (seen []*cluster[T]) {
	const margin = 0.5 // metres, for a mark's own size
	frustum, grow, eye := camera.Frustum(), geom.Vec3{X: margin, Y: margin, Z: margin}, camera.Eye
	for _, c := range all {
		if low, high := c.box.Min.Sub(grow), c.box.Max.Add(grow); frustum.Box(geom.Box{Min: low, Max: high}) {
			nearest := geom.Vec3{X: min(max(eye.X, low.X), high.X), Y: min(max(eye.Y, low.Y), high.Y), Z: min(max(eye.Z, low.Z), high.Z)}
			c.distance, seen = nearest.Dist(eye), append(seen, c)
		}
	}
	slices.SortStableFunc(seen, func(a, b *cluster[T]) int { return cmp.Compare(a.distance, b.distance) })
	return seen
}
