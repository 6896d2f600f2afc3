package scene

import "gonum.org/v1/gonum/spatial/r3"

// AddGround lays a floor under the draft's lowest point, which reaches a margin beyond all that is in it.
func (d *Draft) AddGround(margin float64) {
	low, high := d.Bounds()
	west, east, north, south := low.X-margin, high.X+margin, low.Z-margin, high.Z+margin
	d.Parts = append(d.Parts, Part{
		Mesh:   Mesh{Name: "ground", Material: len(d.Materials), Indices: []uint32{0, 1, 2, 0, 2, 3}},
		Points: []r3.Vec{{X: west, Y: low.Y, Z: north}, {X: west, Y: low.Y, Z: south}, {X: east, Y: low.Y, Z: south}, {X: east, Y: low.Y, Z: north}},
	})
	d.Materials = append(d.Materials, Material{Name: "ground", Color: [4]float32{0.25, 0.26, 0.2, 1}})
}
