package character

import (
	"slices"
	"testing"

	"github.com/throng-crowd/throng/assets"
	"github.com/throng-crowd/throng/internal/files"
	"github.com/throng-crowd/throng/internal/geom"
)

// checkLegs wants both legs at every level of detail, seen from the front and from the side.
func checkLegs(t *testing.T, m *Model) {
	t.Helper()
	for _, foot := range m.Feet {
		shin := m.Bones[foot].Parent
		thigh := m.Bones[shin].Parent
		whole := outline(m.Levels[0], foot, shin, thigh)
		for _, level := range m.Levels[1:] {
			if got := outline(level, foot, shin, thigh); got.X < whole.X/5 || got.Z < whole.Z/5 {
				t.Errorf("at %d triangles, the leg of %s covers %v m², and not about %v", len(level.Indices)/3, m.Bones[foot].Name, got, whole)
			}
		}
	}
}

// outline returns the area that faces along each axis, of the triangles that some bones move.
func outline(level Mesh, bones ...int) (area geom.Vec3) {
	for c := range slices.Chunk(level.Indices, 3) {
		if slices.ContainsFunc(c, func(i uint32) bool { return slices.Contains(bones, int(level.Vertices[i].Joints[0])) }) {
			p := level.Vertices[c[0]].Position
			n := level.Vertices[c[1]].Position.Sub(p).Cross(level.Vertices[c[2]].Position.Sub(p))
			area = area.Add(geom.Vec3{X: max(n.X, 0), Y: max(n.Y, 0), Z: max(n.Z, 0)}.Scale(0.5))
		}
	}
	return area
}

func TestTheBundledPeopleKeepTheirLegs(t *testing.T) {
	for _, name := range []string{"adult", "senior", "child"} {
		t.Run(name, func(t *testing.T) {
			m, err := Load(files.Bundled(assets.Characters, name+".glb"), Settings{})
			if err != nil {
				t.Fatal(err)
			}
			checkLegs(t, m)
		})
	}
}
