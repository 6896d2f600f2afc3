package export

import (
	"io"

	"github.com/throng-crowd/throng/internal/scene/gltf"
	"github.com/throng-crowd/throng/internal/scene/obj"
)

// models returns the level itself as a target's files, if it was made from a plan or a map and so has no model elsewhere.
func (s source) models() (files []file) {
	switch {
	case s.scene.Sheets == nil || s.Target == "":
	case s.Target == "obj":
		for _, f := range obj.Files(s.scene, "scene") {
			files = append(files, fileOf(f.Name, f.Data))
		}
	case s.Target != "csv":
		files = append(files, file{"scene.glb", func(s source, w io.Writer) error { return gltf.Write(w, s.scene) }})
	}
	return files
}

// credit returns the notice that must go with all that is made from the level, if there is one.
func (s source) credit() []file {
	if s.scene.Credit == "" {
		return nil
	}
	return []file{fileOf("CREDIT.txt", []byte("The files in this folder are made from a map.\n"+s.scene.Credit+"\n"))}
}

func fileOf(name string, data []byte) file {
	return file{name, func(_ source, w io.Writer) error {
		_, err := w.Write(data)
		return err
	}}
}
