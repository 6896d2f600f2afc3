package gltf

import (
	"encoding/json"
	"io"
	"maps"
	"math"
	"strconv"

	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/ext/lightspunctual"
	"github.com/qmuntal/gltf/modeler"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/scene"
	"github.com/throng-crowd/throng/internal/scene/gltf/asset"
)

const generator = "throng"

// Write saves a scene as one GLB file in the level's own coordinates, with its pictures, lights,
// markers and markup. The same scene gives the same bytes. Meshes with no triangles are left out.
func Write(to io.Writer, s *scene.Scene) error {
	origin := [3]float64{s.Origin.X, s.Origin.Y, s.Origin.Z}
	stated := map[string]any{"origin": origin}
	if s.Map != nil {
		stated["lon_lat"] = s.Map.Projection.Origin()
	}
	w := writer{pictures: map[*scene.Image]int{}, Document: &gltf.Document{
		Asset: gltf.Asset{Version: "2.0", Generator: generator, Copyright: s.Credit, Extras: map[string]any{generator: stated}},
		Scene: new(0), Scenes: []*gltf.Scene{{Nodes: []int{0}}},
		Nodes: []*gltf.Node{{Translation: origin}},
	}}
	for _, m := range s.Materials {
		w.material(m)
	}
	for i := range s.Meshes {
		if s.Meshes[i].Triangles() > 0 {
			w.mesh(&s.Meshes[i])
		}
	}
	for _, l := range s.Lights {
		w.light(l)
	}
	for _, m := range s.Markers {
		w.marker(m)
	}
	data, err := w.encode()
	if err == nil {
		_, err = to.Write(data)
	}
	return err
}

type writer struct {
	*gltf.Document
	pictures map[*scene.Image]int // their textures
	lights   lightspunctual.Lights
}

func (w *writer) encode() ([]byte, error) {
	if len(w.lights) > 0 {
		w.uses(lightspunctual.ExtensionName)
		w.Extensions = gltf.Extensions{lightspunctual.ExtensionName: map[string]any{"lights": w.lights}}
	}
	text, err := json.Marshal(w.Document)
	if err != nil {
		return nil, err
	}
	var buffer []byte
	if len(w.Buffers) > 0 {
		buffer = w.Buffers[0].Data
	}
	return asset.Wrap(text, buffer)
}

// node adds a child of the root.
func (w *writer) node(name string, at geom.Vec3) *gltf.Node {
	node := &gltf.Node{Name: name, Translation: [3]float64{float64(at.X), float64(at.Y), float64(at.Z)}}
	w.Nodes[0].Children = append(w.Nodes[0].Children, len(w.Nodes))
	w.Nodes = append(w.Nodes, node)
	return node
}

func (w *writer) mesh(m *scene.Mesh) {
	p := &gltf.Primitive{Material: new(m.Material), Attributes: gltf.PrimitiveAttributes{}}
	p.Attributes[gltf.POSITION] = modeler.WritePosition(w.Document, triples(m.Positions, false))
	if len(m.Normals) > 0 {
		p.Attributes[gltf.NORMAL] = modeler.WriteNormal(w.Document, triples(m.Normals, true))
	}
	if len(m.UVs) > 0 {
		p.Attributes[gltf.TEXCOORD_0] = modeler.WriteTextureCoord(w.Document, m.UVs)
	}
	if len(m.Colors) > 0 {
		p.Attributes[gltf.COLOR_0] = modeler.WriteAccessor(w.Document, gltf.TargetArrayBuffer, m.Colors)
	}
	p.Indices = new(modeler.WriteIndices(w.Document, narrowest(m.Indices, len(m.Positions))))
	node := w.node(m.Name, geom.Vec3{})
	node.Mesh, w.Meshes = new(len(w.Meshes)), append(w.Meshes, &gltf.Mesh{Primitives: []*gltf.Primitive{p}})
	if markup := markupOf(m); markup != (scene.Markup{}) {
		node.Extras = markup
	}
}

// markupOf returns the properties that make a mesh what it is, whatever tags its name holds.
func markupOf(m *scene.Mesh) (markup scene.Markup) {
	tagged, _ := scene.MarkupOfName(m.Name)
	flag := func(value, usual bool, tag *bool) *bool {
		if value == usual && tag == nil {
			return nil
		}
		return &value
	}
	markup.Ignore = flag(false, false, tagged.Ignore)
	markup.Collision = flag(m.Hidden, false, tagged.Collision)
	markup.Decoration = flag(m.Decoration, false, tagged.Decoration)
	markup.Walkable = flag(!m.Unwalkable, true, tagged.Walkable)
	markup.Clear = flag(m.Clear, false, nil)
	if m.Cost != 0 || tagged.Cost != nil {
		markup.Cost = new(max(1, short(m.Cost)))
	}
	return markup
}

func (w *writer) marker(m scene.Marker) {
	name := m.Kind.String()
	if m.Kind != scene.StartMarker {
		name += "." + m.Name
	}
	if m.Order > 0 {
		name += "." + strconv.Itoa(m.Order)
	}
	node := w.node(name, m.At)
	node.Rotation[1], node.Rotation[3] = math.Sincos(float64(m.Heading) / 2)
	extras := map[string]any{}
	maps.Copy(extras, m.Extras)
	if read, ok, _ := scene.MarkerOf(name, extras); !ok || read.Name != m.Name || read.Order != m.Order {
		extras["marker"], extras["name"], extras["order"] = m.Kind.String(), m.Name, m.Order
	}
	if len(extras) > 0 {
		node.Extras = extras
	}
}

func triples(vectors []geom.Vec3, unit bool) [][3]float32 {
	out := make([][3]float32, len(vectors))
	for i, v := range vectors {
		if unit && v == (geom.Vec3{}) {
			v.Y = 1
		}
		out[i] = [3]float32{v.X, v.Y, v.Z}
	}
	return out
}

func narrowest(indices []uint32, vertices int) any {
	if vertices >= math.MaxUint16 {
		return indices
	}
	narrow := make([]uint16, len(indices))
	for i, index := range indices {
		narrow[i] = uint16(index)
	}
	return narrow
}

// short widens a number to the shortest decimal that narrows back to it.
func short(v float32) float64 {
	wide, _ := strconv.ParseFloat(strconv.FormatFloat(float64(v), 'g', -1, 32), 64)
	return wide
}
