// Package shape makes small levels by hand, for tests and benchmarks.
package shape

import (
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/scene"
)

// Scene returns a level of the meshes, all in one grey material, with its origin at zero.
func Scene(meshes ...scene.Mesh) *scene.Scene {
	return &scene.Scene{Meshes: meshes, Materials: []scene.Material{{Name: "grey", Color: [4]float32{0.5, 0.5, 0.5, 1}}}}
}

// Floor returns a level rectangle at height y that faces up.
func Floor(x0, z0, x1, z1, y float32) scene.Mesh { return Ramp(x0, z0, x1, z1, y, y) }

// Ramp returns a rectangle that faces up and rises along X from y0 at x0 to y1 at x1.
func Ramp(x0, z0, x1, z1, y0, y1 float32) scene.Mesh {
	return scene.Mesh{
		Name:      "floor",
		Positions: []geom.Vec3{{X: x0, Y: y0, Z: z0}, {X: x0, Y: y0, Z: z1}, {X: x1, Y: y1, Z: z1}, {X: x1, Y: y1, Z: z0}},
		Indices:   []uint32{0, 1, 2, 0, 2, 3},
	}
}

// Box returns a closed box over a rectangle, from the height y0 to y1. Its last two triangles are its bottom.
func Box(x0, z0, x1, z1, y0, y1 float32) scene.Mesh {
	box := Floor(x0, z0, x1, z1, y1)
	box.Name = "box"
	box.Positions = append(box.Positions, Floor(x0, z0, x1, z1, y0).Positions...)
	for i := range uint32(4) {
		next := (i + 1) % 4
		box.Indices = append(box.Indices, i, 4+i, 4+next, i, 4+next, next)
	}
	box.Indices = append(box.Indices, 4, 6, 5, 4, 7, 6)
	return box
}

// Stairs returns solid steps that fill a rectangle and rise along X from the height y0 to y1.
func Stairs(x0, z0, x1, z1, y0, y1 float32, steps int) []scene.Mesh {
	run, rise := (x1-x0)/float32(steps), (y1-y0)/float32(steps)
	boxes := make([]scene.Mesh, steps)
	for i := range boxes {
		boxes[i] = Box(x0+run*float32(i), z0, x0+run*float32(i+1), z1, y0, y0+rise*float32(i+1))
	}
	return boxes
}

// GridTown returns the level of the crowd benchmarks: 400 m square round the origin,
// with ten by ten blocks, 28 m wide and 10 m high, on a 40 m pitch.
func GridTown() *scene.Scene { return Blocks(10) }

// Blocks returns a grid town of n by n blocks.
func Blocks(n int) *scene.Scene {
	half := float32(20 * n)
	meshes := []scene.Mesh{Floor(-half, -half, half, half, 0)}
	for i := range n * n {
		x, z := float32(i%n*40+6)-half, float32(i/n*40+6)-half
		meshes = append(meshes, Box(x, z, x+28, z+28, 0, 10))
	}
	return Scene(meshes...)
}
