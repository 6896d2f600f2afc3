// Package stage prepares a level for drawing: its triangles in a few batches that can
// be culled piece by piece, its pictures, and its sky. It uses no OpenGL.
package stage

import (
	"cmp"
	"image"
	"slices"

	"github.com/throng-crowd/throng/client-g3n/internal/sketch"
	"github.com/throng-crowd/throng/client-g3n/internal/view"
	"github.com/throng-crowd/throng/internal/geom"
)

// Vertex is a corner of the level, as the renderer uploads it.
type Vertex struct {
	At          geom.Vec3
	UV, LightUV [2]float32
	Tint        [4]float32 // linear RGB, with alpha
	Glow        [3]float32 // display light given off
	// LightBox is the least and the greatest LightUV of the triangle whose last corner this is. With MSAA a pixel's
	// centre may lie outside its triangle, and so in another's part of the lightmap. Centroid sampling
	// is the usual cure, but on llvmpipe it leaves the streaks.
	LightBox [4]float32
}

// Finish is what triangles must share to be drawn in one call.
type Finish struct {
	Texture *image.NRGBA // may be nil
	Cutoff  float32      // texels whose alpha is below it are holes
	Glows   bool
	Clear   bool // blended, after everything that is not
}

// Batch is all the triangles of one finish.
type Batch struct {
	Finish
	chunks []chunk
	floor  float32 // the share of its area that faces up
}

// chunk is the triangles of a batch whose middles lie in one cell of a grid.
type chunk struct {
	box     geom.Box
	indices []uint32
}

// Stage is a level, ready to draw. It never changes.
type Stage struct {
	Vertices []Vertex
	Batches  []Batch // in the order of drawing
	Lightmap *image.NRGBA
	Air      Air
	Sky      *sketch.Marks // round the origin, to be drawn round the eye
	Bounds   geom.Box
	Warnings []string

	lamps []lamp
}

// Far returns a distance from the eye that holds the whole level.
func (s *Stage) Far(eye geom.Vec3) float32 {
	return eye.Dist(s.Bounds.Centre()) + s.Bounds.Size().Len()/2 + 10
}

// Range is the part of [Selection.Indices] that belongs to one batch.
type Range struct{ First, Count int }

// Selection is the triangles that a camera may see.
type Selection struct {
	Indices []uint32
	Ranges  []Range // one a batch

	chosen, before []*chunk
}

// Select finds the chunks in view, nearest first so that depth testing spares the most
// pixels. It reports whether Indices changed, which most frames they do not.
func (s *Stage) Select(camera view.Camera, into *Selection) (changed bool) {
	// The order is taken from a coarse grid, or it would change at every step.
	const grid = 8
	snap := func(x float32) float32 { return (float32(geom.Floor(x/grid)) + 0.5) * grid }
	from, frustum := geom.Vec2{X: snap(camera.Eye.X), Z: snap(camera.Eye.Z)}, camera.Frustum()

	into.before, into.chosen, into.Ranges = into.chosen, into.before[:0], into.Ranges[:0]
	total := 0
	for _, batch := range s.Batches {
		start, first := len(into.chosen), total
		for i := range batch.chunks {
			if c := &batch.chunks[i]; frustum.Box(c.box) {
				into.chosen, total = append(into.chosen, c), total+len(c.indices)
			}
		}
		slices.SortStableFunc(into.chosen[start:], func(a, b *chunk) int {
			return cmp.Compare(a.box.Centre().Flat().Sub(from).Len2(), b.box.Centre().Flat().Sub(from).Len2())
		})
		if batch.Clear {
			slices.Reverse(into.chosen[start:])
		}
		into.Ranges = append(into.Ranges, Range{first, total - first})
	}
	if slices.Equal(into.chosen, into.before) {
		return false
	}
	into.Indices = into.Indices[:0]
	for _, c := range into.chosen {
		into.Indices = append(into.Indices, c.indices...)
	}
	return true
}
