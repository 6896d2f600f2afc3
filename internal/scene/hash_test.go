package scene

import "testing"

func TestHashesFollowWhatTheyStandFor(t *testing.T) {
	fresh := func() *Scene {
		s := hills(2)
		s.Meshes, s.Materials, s.Lights = append(s.Meshes, hills(1).Meshes[0]), []Material{Plain()}, []Light{{}}
		s.Meshes[1].Decoration = true
		return s
	}
	for name, c := range map[string]struct {
		change   func(*Scene)
		geometry bool
	}{
		"a corner":     {func(s *Scene) { s.Meshes[0].Positions[4].Y++ }, true},
		"the winding":  {func(s *Scene) { s.Meshes[0].Flip() }, true},
		"the origin":   {func(s *Scene) { s.Origin.X++ }, true},
		"a cost":       {func(s *Scene) { s.Meshes[0].Cost = 2 }, true},
		"walkability":  {func(s *Scene) { s.Meshes[0].Unwalkable = true }, true},
		"sidedness":    {func(s *Scene) { s.Materials[0].DoubleSided = true }, true},
		"a decoration": {func(s *Scene) { s.Meshes[1].Positions[0].Y++ }, false},
		"a colour":     {func(s *Scene) { s.Materials[0].Color[0] = 1 }, false},
		"a texture":    {func(s *Scene) { s.Materials[0].Texture = &Image{Data: []byte{1}} }, false},
		"a light":      {func(s *Scene) { s.Lights[0].Intensity++ }, false},
		"a marker":     {func(s *Scene) { s.Markers = []Marker{{}} }, false},
	} {
		s := fresh()
		if c.change(s); s.Hash() == fresh().Hash() || (s.GeometryHash() != fresh().GeometryHash()) != c.geometry {
			t.Errorf("a change of %s is hashed wrongly", name)
		}
	}
}
