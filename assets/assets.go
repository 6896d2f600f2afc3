// Package assets holds the worlds and characters that come with Throng.
//
// The models are made by the programs under assets/internal. Run go generate ./assets after changing those.
package assets

import (
	"embed"
	"io/fs"
)

//go:generate go run ./internal/generate .

// The patterns leave out a baked folder, which running a world from this checkout puts beside it.
//
//go:embed town/*.json town/*.glb
//go:embed campus/*.json campus/*.csv campus/*.osm
//go:embed plaza/*.json plaza/*.glb
//go:embed evacuation-*/*.json evacuation-*/*.wkt
//go:embed validation/*/*.json validation/*/*.wkt validation/*/*.geojson
var worlds embed.FS

//go:embed characters
var characters embed.FS

// Worlds holds a folder for each bundled world, with its world.json and the files that it names.
var Worlds fs.FS = worlds

// Characters holds adult.glb, senior.glb and child.glb: skinned glTF models that face +Z.
var Characters fs.FS = folder(characters, "characters")

func folder(files fs.FS, name string) fs.FS {
	sub, err := fs.Sub(files, name)
	if err != nil {
		panic("assets: " + err.Error())
	}
	return sub
}
