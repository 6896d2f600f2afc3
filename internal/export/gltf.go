package export

import (
	"fmt"
	"io"

	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/modeler"
)

// gltf writes the navmesh as meshes, and the start, spawn points and probes as empty nodes.
func (s source) gltf(w io.Writer) error {
	doc := gltf.NewDocument()
	doc.Asset.Generator, doc.Asset.Extras = "Throng", map[string]int{"version": 1}
	doc.Asset.Copyright = s.scene.Credit
	root := &doc.Scenes[0].Nodes
	add := func(parent *[]int, node *gltf.Node) *gltf.Node {
		*parent, doc.Nodes = append(*parent, len(doc.Nodes)), append(doc.Nodes, node)
		return node
	}
	for _, part := range s.surfaces() {
		// Corners are single precision, so they stay relative to the level's centre.
		add(root, &gltf.Node{Name: part.name, Mesh: new(addMesh(doc, part)), Translation: [3]float64{s.Origin.X, s.Origin.Y, s.Origin.Z}})
	}
	add(root, &gltf.Node{Name: "start", Translation: s.World(s.Start.Pos)})
	points := add(root, &gltf.Node{Name: "spawn_points"})
	for i, p := range s.Points.Points {
		add(&points.Children, &gltf.Node{Name: fmt.Sprint("spawn_", i), Translation: s.World(p.Pos)})
	}
	probes := add(root, &gltf.Node{Name: "light_probes"})
	for i, p := range s.Light.Probes {
		add(&probes.Children, &gltf.Node{Name: fmt.Sprint("probe_", i), Translation: s.World(p.At), Extras: map[string]any{"sh": p.SH}})
	}
	return gltf.NewEncoder(w).Encode(doc)
}

func addMesh(doc *gltf.Document, part surface) (index int) {
	positions, indices := make([][3]float32, len(part.positions)), make([]uint32, 0, 3*len(part.triangles))
	for i, p := range part.positions {
		positions[i] = [3]float32{p.X, p.Y, p.Z}
	}
	for _, t := range part.triangles {
		indices = append(indices, t[:]...)
	}
	doc.Meshes = append(doc.Meshes, &gltf.Mesh{Name: part.name, Primitives: []*gltf.Primitive{{
		Attributes: gltf.PrimitiveAttributes{gltf.POSITION: modeler.WritePosition(doc, positions)},
		Indices:    new(modeler.WriteIndices(doc, indices)),
	}}})
	return len(doc.Meshes) - 1
}
