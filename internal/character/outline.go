package character

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"github.com/qmuntal/gltf"

	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/files"
	"github.com/throng-crowd/throng/internal/limit"
	"github.com/throng-crowd/throng/internal/scene"
	"github.com/throng-crowd/throng/internal/scene/gltf/asset"
)

// Outline is what a model's file holds: enough to check settings against, and much cheaper than a [Model].
type Outline struct {
	Clips   []string    // in the file's order; one with no name goes by its number, from 0
	Meshes  []string    // the names of the nodes that have one
	Sources []files.Ref // every file that the model is made of

	file  *asset.File
	nodes []int // those that show a mesh
}

// Survey opens a .glb or .gltf file, and checks that its meshes and pictures can be read.
func Survey(model config.File) (*Outline, error) {
	source, err := scene.Open(model)
	if err != nil {
		return nil, err
	}
	return survey(source)
}

func survey(source *scene.Source) (*Outline, error) {
	file, err := asset.Open(source)
	if err != nil {
		return nil, err
	}
	o := &Outline{file: file}
	for i, animation := range file.Animations {
		o.Clips = append(o.Clips, cmp.Or(animation.Name, strconv.Itoa(i)))
	}
	invisible := make([]bool, len(file.Nodes))
	for _, node := range file.Order {
		invisible[node] = file.Invisible(node) || file.Parents[node] >= 0 && invisible[file.Parents[node]]
		if file.Nodes[node].Mesh != nil && !invisible[node] {
			o.nodes, o.Meshes = append(o.nodes, node), append(o.Meshes, meshName(file, node))
		}
	}
	if err := o.checkMeshes(); err != nil {
		return nil, err
	}
	o.Sources = file.Files
	return o, nil
}

func (o *Outline) checkMeshes() error {
	triangles := 0.0
	for _, node := range o.nodes {
		for _, p := range o.primitives(node) {
			triangles += float64(o.file.Triangles(p))
		}
		if err := o.file.Check(limit.BodyFaces, triangles, "decimate it"); err != nil {
			return err
		}
	}
	if triangles == 0 {
		return o.file.Errorf("it has no triangles; export the character with its meshes, not its animations alone")
	}
	for _, node := range o.nodes {
		for _, p := range o.primitives(node) {
			if _, err := o.file.Shape(node, p); err != nil {
				return err
			}
			o.file.Material(p.Material)
		}
	}
	return nil
}

func (o *Outline) primitives(node int) []*gltf.Primitive {
	return o.file.Meshes[*o.file.Nodes[node].Mesh].Primitives
}

// Warnings returns what is amiss but will not stop the model from loading, such as a missing texture.
func (o *Outline) Warnings() diag.List { return o.file.Warnings }

// Check reports settings that do not fit the file. The scope is that of the object which holds their keys.
func (o *Outline) Check(at diag.Scope, s Settings) {
	for _, name := range slices.Sorted(maps.Keys(s.Clips)) {
		if clipCalled(o.Clips, s.Clips[name]) < 0 {
			at.In("clips", name).Unknown("clip", s.Clips[name], o.Clips)
		}
	}
	for i, text := range s.Hide {
		pattern := scene.NewPattern(text)
		if !slices.ContainsFunc(o.nodes, func(node int) bool { return o.hides(pattern, node) }) {
			at.In("hide").Index(i).Unknown("mesh", text, o.Meshes)
		}
	}
	if len(o.shown(s.Hide)) == 0 {
		at.In("hide").Errorf(`"hide" leaves no mesh to draw; hide fewer`)
	}
	if _, known := facings[s.Facing]; !known {
		at.In("facing").Unknown("facing", s.Facing, []string{"z", "-z", "x", "-x"})
	}
}

func (o *Outline) firstMistake(s Settings) error {
	var mistakes diag.List
	if o.Check(diag.NewScope(&mistakes, nil), s); len(mistakes) > 0 {
		return o.file.Errorf("%s", mistakes[0].Message)
	}
	return nil
}

// Plays reports whether a behaviour may ask for a clip: one of [Standard], which always has a
// fallback, a key of the settings' map, or one of the file's own.
func (o *Outline) Plays(s Settings, clip string) bool {
	_, mapped := s.Clips[clip]
	return mapped || slices.Contains(Standard, clip) || clipCalled(o.Clips, clip) >= 0
}

// hides reports whether a pattern names a node's mesh, the node, or one that it hangs from.
func (o *Outline) hides(pattern scene.Pattern, node int) bool {
	const deepest = 256 // no skeleton is deeper
	if pattern.Matches(o.file.Meshes[*o.file.Nodes[node].Mesh].Name) {
		return true
	}
	for depth := 0; node >= 0 && depth < deepest; node, depth = o.file.Parents[node], depth+1 {
		// A wildcard meant for "Rogue_Cape" must not take the armature "Rogue" and all beneath it.
		if name := o.file.Nodes[node].Name; name == pattern.Text || depth == 0 && pattern.Matches(name) {
			return true
		}
	}
	return false
}

func (o *Outline) shown(hide []string) []int {
	nodes := slices.Clone(o.nodes)
	for _, text := range hide {
		pattern := scene.NewPattern(text)
		nodes = slices.DeleteFunc(nodes, func(node int) bool { return o.hides(pattern, node) })
	}
	return nodes
}
