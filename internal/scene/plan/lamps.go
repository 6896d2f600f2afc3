package plan

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/internal/geom/overlay"
	"github.com/throng-crowd/throng/internal/scene"
	"github.com/throng-crowd/throng/internal/scene/sheet"
)

// lamps lights the part of a storey that lies under others, so that no room there is dark.
// A lamp hangs wherever the floor is far from those so far, or a wall hides them.
func (b *builder) lamps(s *storey, above []*storey) (lights []scene.Placed[scene.Light]) {
	const closest, mostLamps, height, candela = 4, 200, 1.95, 1500
	var roof overlay.Shape
	for _, t := range above {
		if t.gap(s.span) >= headRoom && !t.sloping() {
			roof = append(roof, t.floor...)
		}
	}
	if roof == nil {
		return nil
	}
	covered := straightened(overlay.Intersect(s.floor, roof))
	spacing := max(closest/sheet.Unit, math.Sqrt(covered.Area()/mostLamps))
	walls := overlay.NewIndex(s.floor)
	var hung []overlay.Point
	for _, p := range b.spots(covered, spacing) {
		if lit(p, hung, 0.8*spacing, s.floor, walls) {
			continue
		}
		hung = append(hung, p)
		metres := float32(spacing * sheet.Unit)
		lamp := scene.Light{Name: "lamp", Color: [3]float32{1, 0.95, 0.88}, Intensity: candela * metres * metres / (closest * closest), Range: 3 * metres}
		lights = append(lights, scene.Placed[scene.Light]{Item: lamp, At: b.point(p, s.low+height), Facing: r3.Vec{Y: -1}})
	}
	return lights
}

func lit(p overlay.Point, lamps []overlay.Point, reach float64, walls overlay.Shape, index *overlay.Index) bool {
	for _, lamp := range lamps {
		if ray := (overlay.Segment{From: lamp, To: p}); ray.Length() < reach {
			hidden := false
			index.Near(ray, 0, func(i int) { hidden = hidden || ray.Crosses(walls[i]) })
			if !hidden {
				return true
			}
		}
	}
	return false
}

// spots returns the middles of the larger convex pieces of a shape, none of them much wider than spacing.
func (b *builder) spots(shape overlay.Shape, spacing float64) (spots []overlay.Point) {
	const smallest = 1.5 / (sheet.Unit * sheet.Unit)
	var halve func(polygon overlay.Shape)
	halve = func(polygon overlay.Shape) {
		if polygon.Area() < smallest {
			return
		}
		low, high := polygon.Bounds()
		if float64(max(high.X-low.X, high.Z-low.Z)) <= 1.25*spacing {
			spots = append(spots, middleOf(polygon))
			return
		}
		cut := overlay.Point{X: (low.X + high.X) / 2, Z: high.Z}
		if high.X-low.X < high.Z-low.Z {
			cut = overlay.Point{X: high.X, Z: (low.Z + high.Z) / 2}
		}
		half := overlay.Ring(low, overlay.Point{X: cut.X, Z: low.Z}, cut, overlay.Point{X: low.X, Z: cut.Z})
		halve(overlay.Intersect(polygon, half))
		halve(overlay.Subtract(polygon, half))
	}
	for _, corners := range b.convex(shape) {
		halve(overlay.Ring(corners...))
	}
	return spots
}

// middleOf returns the mean of a convex polygon's corners.
func middleOf(polygon overlay.Shape) overlay.Point {
	var x, z float64
	for _, s := range polygon {
		x, z = x+float64(s.From.X), z+float64(s.From.Z)
	}
	return overlay.Round(x/float64(len(polygon)), z/float64(len(polygon)))
}
