// Command generate writes the bundled models under the folder that it is given.
package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"

	"github.com/throng-crowd/throng/assets/internal/campus"
	"github.com/throng-crowd/throng/assets/internal/figure"
	"github.com/throng-crowd/throng/assets/internal/town"
	"github.com/throng-crowd/throng/internal/atomicfile"
	"github.com/throng-crowd/throng/internal/scene"
	"github.com/throng-crowd/throng/internal/scene/gltf"
)

// model is a file's path from assets, and what makes it.
type model struct {
	path string
	make func() ([]byte, error)
}

func models() []model {
	list := []model{
		{"town/town.glb", level(town.Build)}, {"plaza/plaza.glb", level(town.BuildPlaza)}, {"campus/campus.osm", campus.OSM},
		{"../examples/courtyard.glb", level(town.BuildCourtyard)},
	}
	for _, f := range figure.All {
		list = append(list, model{"characters/" + f.Name + ".glb", f.GLB})
	}
	return list
}

func level(build func() *scene.Scene) func() ([]byte, error) {
	return func() ([]byte, error) {
		var file bytes.Buffer
		err := gltf.Write(&file, build())
		return file.Bytes(), err
	}
}

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: generate FOLDER")
		os.Exit(2)
	}
	for _, m := range models() {
		if err := m.write(os.Args[1]); err != nil {
			fmt.Fprintf(os.Stderr, "generate: %s: %v\n", m.path, err)
			os.Exit(1)
		}
	}
}

func (m model) write(folder string) error {
	data, err := m.make()
	if err != nil {
		return err
	}
	return atomicfile.WriteBytes(filepath.Join(folder, m.path), data)
}
