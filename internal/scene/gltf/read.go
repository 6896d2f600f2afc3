// Package gltf reads levels from glTF 2.0 and GLB files, and writes them as GLB.
package gltf

import (
	"bytes"
	"cmp"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/internal/files"
	"github.com/throng-crowd/throng/internal/scene"
	"github.com/throng-crowd/throng/internal/scene/gltf/asset"
)

// Format reads .glb and .gltf files.
var Format = scene.Format{Extensions: []string{".glb", ".gltf"}, Recognise: recognise, Read: read}

func recognise(data []byte) bool {
	return asset.IsBinary(data) || bytes.HasPrefix(scene.Head(data), []byte("{")) && bytes.Contains(files.Text(data), []byte(`"bufferViews"`))
}

// Decode returns the scene that [Write] wrote: the same origin, and the same meshes with the same
// corners in the same order. It reads no other file; the name is for messages.
func Decode(name string, data []byte) (*scene.Scene, error) {
	r, err := newReader(scene.Sealed(name, data), scene.NewRules(nil))
	if err != nil {
		return nil, err
	}
	if err := r.read(); err != nil {
		return nil, err
	}
	var stated struct{ Origin []float64 }
	origin := r.draft.Centre()
	if asset.Extension(asset.Extras(r.Asset.Extras), generator, &stated) && len(stated.Origin) == 3 {
		origin = asset.Vec(stated.Origin)
	}
	s := r.draft.Scene(origin)
	s.Warnings = r.Warnings
	return s, nil
}

func read(source *scene.Source, _ scene.Settings, rules *scene.Rules) (*scene.Draft, error) {
	r, err := newReader(source, rules)
	if err != nil {
		return nil, err
	}
	return &r.draft, r.read()
}

type reader struct {
	*asset.File
	rules    *scene.Rules
	draft    scene.Draft
	world    []asset.Transform         // by node
	markup   []scene.Markup            // by node, with what it inherits
	plain    int                       // the material of primitives that name none, or −1 until there is one
	skins    map[int][]asset.Transform // see [reader.joints]
	variants map[variant]int           // indices into the draft's materials
}

func newReader(source *scene.Source, rules *scene.Rules) (*reader, error) {
	file, err := asset.Open(source)
	if err != nil {
		return nil, err
	}
	return &reader{
		File: file, rules: rules, world: file.Rest(),
		markup: make([]scene.Markup, len(file.Nodes)), plain: -1, variants: map[variant]int{}, skins: map[int][]asset.Transform{},
	}, nil
}

func (r *reader) read() error {
	if r.Asset.Generator == generator {
		r.draft.Credit = r.Asset.Copyright
	}
	for _, node := range r.Order {
		r.markup[node] = r.markupOf(node)
	}
	shown := slices.DeleteFunc(slices.Clone(r.Order), func(node int) bool { return r.markup[node].Ignored() })
	if err := r.checkSize(shown); err != nil {
		return err
	}
	for index := range r.Materials {
		r.draft.Materials = append(r.draft.Materials, r.Material(&index))
	}
	for _, node := range shown {
		if !(r3.Norm2(r.world[node].Point(r3.Vec{X: 1, Y: 1, Z: 1})) < 1e60) {
			return r.Errorf("the transform of %s is out of all range; reset it, and export the file again", r.NodeLabel(node))
		}
		if err := cmp.Or(r.mesh(node), r.light(node)); err != nil {
			return err
		}
		r.marker(node)
	}
	return nil
}

// markupOf lays, over what a node inherits: the tags in its names, its extras, then the settings' patterns.
func (r *reader) markupOf(node int) (m scene.Markup) {
	n := r.Nodes[node]
	if parent := r.Parents[node]; parent >= 0 {
		m = r.markup[parent]
	}
	if r.Invisible(node) {
		m.Ignore = new(true)
	}
	names, extras := []string{n.Name}, []any{n.Extras}
	if n.Mesh != nil {
		names, extras = []string{r.Meshes[*n.Mesh].Name, n.Name}, []any{r.Meshes[*n.Mesh].Extras, n.Extras}
	}
	lay := func(over scene.Markup, err error) {
		if err != nil {
			r.Warnf(r.File.File.Place(), "the markup of %s is passed over: %v", r.NodeLabel(node), err)
		}
		m = over.Over(m)
	}
	for _, name := range names {
		lay(scene.MarkupOfName(name))
	}
	for _, properties := range extras {
		lay(scene.MarkupOfExtras(asset.Extras(properties)))
	}
	return r.rules.For(names...).Over(m)
}

func (r *reader) marker(node int) {
	n := r.Nodes[node]
	extras := asset.Extras(n.Extras)
	hasMesh := func(node int) bool { return r.Nodes[node].Mesh != nil }
	if _, asked := scene.Extra(extras, "marker"); !asked && (hasMesh(node) || slices.ContainsFunc(n.Children, hasMesh)) {
		return // a model that happens to be called "seat"
	}
	marker, ok, err := scene.MarkerOf(n.Name, extras)
	if err != nil {
		r.Warnf(r.File.File.Place(), "%s is passed over as a marker: %v", r.NodeLabel(node), err)
	}
	if ok {
		r.draft.Markers = append(r.draft.Markers, scene.Placed[scene.Marker]{Item: marker, At: r.world[node].At, Facing: r.world[node].Z})
	}
}
