package costume

import (
	"testing"

	"github.com/throng-crowd/throng/assets"
	"github.com/throng-crowd/throng/internal/character"
	"github.com/throng-crowd/throng/internal/files"
	"github.com/throng-crowd/throng/internal/geom"
)

func TestEveryStyleIsWholeAtEveryDistance(t *testing.T) {
	for _, name := range []string{"adult", "senior", "child"} {
		model, err := character.Load(files.Bundled(assets.Characters, name+".glb"), character.Settings{})
		if err != nil {
			t.Fatal(err)
		}
		c := New(name, model)
		for _, mesh := range c.Meshes {
			worn := geom.EmptyBox()
			for _, v := range mesh.Vertices {
				if v.Styles == everyStyle {
					worn = worn.With(v.At)
				}
			}
			if worn.Size().Y < 0.75*model.Height {
				t.Errorf("at %d triangles, the bare %s spans only %v", mesh.Triangles, name, worn)
			}
		}
		if whole, coarsest := c.Meshes[c.Coarsest(0)], c.Meshes[c.Coarsest(9)]; whole.Error != 0 || coarsest.Triangles > 70 {
			t.Errorf("%s has from %d to %d triangles", name, whole.Triangles, coarsest.Triangles)
		}
	}
}
