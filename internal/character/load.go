package character

import (
	"cmp"

	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/files"
	"github.com/throng-crowd/throng/internal/scene"
	"github.com/throng-crowd/throng/internal/scene/gltf/asset"
)

// Load reads a .glb or .gltf file. Besides the [Standard] clips and those of the settings,
// it samples the named ones, where the file has them.
func Load(ref files.Ref, settings Settings, clips ...string) (*Model, error) {
	o, err := Survey(config.File{Ref: ref})
	if err != nil {
		return nil, err
	}
	return o.build(settings, clips)
}

// Decode is [Load] for what [Pack] returned. It reads no other file; the name is for messages.
func Decode(name string, glb []byte, settings Settings, clips ...string) (*Model, error) {
	o, err := survey(scene.Sealed(name, glb))
	if err != nil {
		return nil, err
	}
	return o.build(settings, clips)
}

// Pack returns a model as one GLB that needs no other file, and the files that went into it.
func Pack(model config.File) (glb []byte, sources []files.Ref, err error) {
	o, err := Survey(model)
	if err != nil {
		return nil, nil, err
	}
	glb, err = o.file.Pack()
	return glb, o.file.Files, err
}

// builder takes a model from the file's space to its own.
type builder struct {
	*Outline
	Model
	settings Settings
	rig      *rig
	whole    Mesh
	body     []int // the vertices that are the person, rather than what they carry
}

func (o *Outline) build(settings Settings, clips []string) (*Model, error) {
	if err := o.firstMistake(settings); err != nil {
		return nil, err
	}
	b := &builder{Outline: o, settings: settings}
	var err error
	if b.rig, err = newRig(o.file); err != nil {
		return nil, err
	}
	if err := b.merge(); err != nil {
		return nil, err
	}
	if err := b.animate(clips); err != nil {
		return nil, err
	}
	if err := b.measureReach(); err != nil {
		return nil, err
	}
	b.Head, b.Feet = headOf(b.Bones), feetOf(b.Bones)
	b.Levels = Simplify(b.whole)
	b.Model.Sources, b.Model.Warnings = o.file.Files, o.file.Warnings
	return new(b.Model), nil
}

// meshName returns what a node's mesh is called.
func meshName(file *asset.File, node int) string {
	return cmp.Or(file.Nodes[node].Name, file.Meshes[*file.Nodes[node].Mesh].Name)
}
