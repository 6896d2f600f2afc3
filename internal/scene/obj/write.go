package obj

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/throng-crowd/throng/internal/scene"
)

// File is one of those that an OBJ model consists of.
type File struct {
	Name string
	Data []byte
}

// Files returns a scene's meshes in the level's own coordinates: stem.obj, its materials and their pictures.
// What the meshes are for is in their names, so the model can be read again as a level.
func Files(s *scene.Scene, stem string) []File {
	var model bytes.Buffer
	fmt.Fprintf(&model, "%smtllib %s.mtl\n", heading(s), stem)
	points, uvs := 1, 1
	for i := range s.Meshes {
		m := &s.Meshes[i]
		fmt.Fprintf(&model, "o %s\nusemtl %s\n", tagged(m), materialName(s, m.Material))
		for _, p := range m.Positions {
			at := p.World(s.Origin)
			fmt.Fprintf(&model, "v %.4f %.4f %.4f\n", at.X, at.Y, at.Z)
		}
		for _, uv := range m.UVs {
			fmt.Fprintf(&model, "vt %g %g\n", uv[0], 1-uv[1])
		}
		for corners := range slices.Chunk(m.Indices, 3) {
			model.WriteString("f")
			for _, c := range corners {
				if fmt.Fprint(&model, " ", points+int(c)); len(m.UVs) > 0 {
					fmt.Fprint(&model, "/", uvs+int(c))
				}
			}
			model.WriteString("\n")
		}
		points, uvs = points+len(m.Positions), uvs+len(m.UVs)
	}
	return append([]File{{stem + ".obj", model.Bytes()}}, materialFiles(s, stem)...)
}

func heading(s *scene.Scene) string {
	text := "# A level from Throng, version 1. Metres, right-handed, Y up.\n"
	if s.Map != nil {
		origin := s.Map.Projection.Origin()
		text += fmt.Sprintf("# Zero is at longitude %g and latitude %g; east is x and north is -z.\n", origin[0], origin[1])
	}
	if s.Credit != "" {
		text += "# " + s.Credit + "\n"
	}
	return text
}

func materialFiles(s *scene.Scene, stem string) []File {
	library := bytes.NewBufferString(heading(s))
	var pictures []File
	names := map[*scene.Image]string{}
	for i, m := range s.Materials {
		fmt.Fprintf(library, "\nnewmtl %s\nKd %g %g %g\nd %g\n", materialName(s, i), m.Color[0], m.Color[1], m.Color[2], m.Color[3])
		if m.Texture == nil {
			continue
		}
		if names[m.Texture] == "" {
			names[m.Texture] = fmt.Sprintf("%s-%d.%s", stem, len(names)+1, strings.TrimPrefix(m.Texture.MIME, "image/"))
			pictures = append(pictures, File{names[m.Texture], m.Texture.Data})
		}
		fmt.Fprintf(library, "map_Kd %s\n", names[m.Texture])
	}
	return append([]File{{stem + ".mtl", library.Bytes()}}, pictures...)
}

func oneWord(name string) string { return strings.Join(strings.Fields(name), "_") }

func materialName(s *scene.Scene, i int) string {
	return fmt.Sprint(oneWord(s.Materials[i].Name), ".", i)
}

func tagged(m *scene.Mesh) string {
	switch name := oneWord(m.Name); {
	case m.Decoration:
		return name + "-decoration"
	case m.Unwalkable:
		return name + "-nowalk"
	case m.Cost > 1:
		return fmt.Sprintf("%s-cost%.2f", name, m.Cost)
	default:
		return name
	}
}
