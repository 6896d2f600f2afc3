// Package meshtest bakes navmeshes for tests.
package meshtest

import (
	"context"

	"pgregory.net/rapid"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/navmesh/voxel"
	"github.com/throng-crowd/throng/internal/scene"
	"github.com/throng-crowd/throng/internal/scene/shape"
)

// T is the part of a test, or of a property, that this package needs.
type T interface {
	Helper()
	Fatalf(format string, args ...any)
}

// Bake returns the navmesh of the meshes at the default settings, but with the usual cell in narrow gaps too, which is quicker.
func Bake(t T, meshes ...scene.Mesh) *navmesh.Mesh {
	t.Helper()
	return BakeWith(t, 0.15, shape.Scene(meshes...))
}

// BakeWith returns the navmesh of a level with a cell of that width; zero chooses, as for a world that gives none.
func BakeWith(t T, cell float64, level *scene.Scene) *navmesh.Mesh {
	t.Helper()
	var s navmesh.Settings
	s.SetDefaults()
	s.Cell = cell
	m, err := voxel.Build(context.Background(), level, s, voxel.Options{})
	if err != nil {
		t.Fatalf("baking the navmesh: %v", err)
	}
	return m
}

// At returns the point of the mesh at or beside a position.
func At(t T, m *navmesh.Mesh, x, y, z float32) navmesh.Point {
	t.Helper()
	p, ok := m.Nearest(geom.Vec3{X: x, Y: y, Z: z}, navmesh.Reach{Across: 0.6, Vertical: 0.6})
	if !ok {
		t.Fatalf("no navmesh at %g, %g, %g", x, y, z)
	}
	return p
}

// Turned returns a mesh turned about the Y axis.
func Turned(m scene.Mesh, angle float32) scene.Mesh {
	ahead := geom.Facing(angle)
	turned := make([]geom.Vec3, len(m.Positions))
	for i, p := range m.Positions {
		turned[i] = ahead.Scale(p.Z).Sub(ahead.Perp().Scale(p.X)).At(p.Y)
	}
	m.Positions = turned
	return m
}

// Yard draws a level about 30 m across, with walls, blocks and kerbs at all angles, and stairs to a deck 3 m up.
func Yard(t *rapid.T) []scene.Mesh {
	between := func(low, high float32, label string) float32 {
		return low + (high-low)*float32(rapid.IntRange(0, 997).Draw(t, label))/997
	}
	meshes := []scene.Mesh{shape.Floor(-15, -15, 15, 15, 0)}
	turn := between(0, 6.3, "turn of the deck")
	for _, m := range append(shape.Stairs(-9, 2, -3, 4, 0, 3, 15), shape.Box(-3, -2, 6, 4, 2.8, 3)) {
		meshes = append(meshes, Turned(m, turn))
	}
	for range rapid.IntRange(0, 14).Draw(t, "obstacles") {
		x, z := between(-12, 10, "x"), between(-12, 10, "z")
		height := rapid.SampledFrom([]float32{2.5, 1, 0.15}).Draw(t, "height")
		box := shape.Box(x, z, x+between(0.1, 7, "width"), z+between(0.1, 3, "depth"), 0, height)
		meshes = append(meshes, Turned(box, between(0, 6.3, "turn")))
	}
	return meshes
}

// Holds reports whether a point lies in its polygon and on its surface, to within a millimetre.
func Holds(m *navmesh.Mesh, p navmesh.Point) bool {
	corners := m.Poly(p.Poly).Corners
	for i, a := range corners {
		if !(corners[(i+1)%len(corners)].Sub(a).Unit().Cross(p.Pos.Flat().Sub(a)) > -1e-3) {
			return false
		}
	}
	return geom.Abs(m.Height(p.Poly, p.Pos.Flat())-p.Pos.Y) < 1e-3
}
