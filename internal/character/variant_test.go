package character

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"slices"
	"testing"

	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/modeler"
)

const adult = "../../assets/characters/adult.glb"

// The bundled adult's walk is built to cover this many metres a second with no sliding.
const adultSpeed = 1.35

// variant returns the bundled adult's file, as some other editor might have exported it.
func variant(t testing.TB, edits ...func(*gltf.Document)) []byte {
	t.Helper()
	doc, err := gltf.Open(adult)
	if err != nil {
		t.Fatal(err)
	}
	for _, edit := range edits {
		edit(doc)
	}
	var file bytes.Buffer
	if err := gltf.NewEncoder(&file).Encode(doc); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func decoded(t testing.TB, glb []byte, s Settings, clips ...string) *Model {
	t.Helper()
	m, err := Decode("a.glb", glb, s, clips...)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// under hangs the whole scene from a new node.
func under(root gltf.Node) func(*gltf.Document) {
	return func(doc *gltf.Document) {
		root.Children, doc.Scenes[0].Nodes = doc.Scenes[0].Nodes, []int{len(doc.Nodes)}
		doc.Nodes = append(doc.Nodes, &root)
	}
}

// only keeps some clips, under new names.
func only(names map[string]string) func(*gltf.Document) {
	return func(doc *gltf.Document) {
		doc.Animations = slices.DeleteFunc(doc.Animations, func(a *gltf.Animation) bool {
			name, kept := names[a.Name]
			a.Name = name
			return !kept
		})
	}
}

// travelling carries the scene's root along during the walk, as root motion does.
func travelling(doc *gltf.Document) {
	under(gltf.Node{Name: "root"})(doc)
	walk := doc.Animations[slices.IndexFunc(doc.Animations, func(a *gltf.Animation) bool { return a.Name == "walk" })]
	seconds := float32(doc.Accessors[walk.Samplers[0].Input].Max[0])
	walk.Channels = append(walk.Channels, &gltf.AnimationChannel{
		Sampler: len(walk.Samplers), Target: gltf.AnimationChannelTarget{Node: new(len(doc.Nodes) - 1), Path: gltf.TRSTranslation},
	})
	walk.Samplers = append(walk.Samplers, &gltf.AnimationSampler{
		Input:  modeler.WriteAccessor(doc, gltf.TargetNone, []float32{0, seconds}),
		Output: modeler.WriteAccessor(doc, gltf.TargetNone, [][3]float32{{0, 0, 7}, {0, 0, 7 + adultSpeed*seconds}}),
	})
}

func nodeCalled(doc *gltf.Document, name string) *gltf.Node {
	return doc.Nodes[slices.IndexFunc(doc.Nodes, func(n *gltf.Node) bool { return n.Name == name })]
}

// withFlag attaches to the head a triangle with no skin and no normals, whose first corner is a metre above the joint.
func withFlag(doc *gltf.Document) {
	positions := modeler.WritePosition(doc, [][3]float32{{0, 0, 0}, {0.1, 0, 0}, {0, 0.1, 0}})
	head := nodeCalled(doc, "Head")
	head.Children = append(head.Children, len(doc.Nodes))
	doc.Nodes = append(doc.Nodes, &gltf.Node{Name: "Tour_Flag", Mesh: new(len(doc.Meshes)), Translation: [3]float64{0, 1, 0}})
	doc.Meshes = append(doc.Meshes, &gltf.Mesh{Primitives: []*gltf.Primitive{{Attributes: gltf.PrimitiveAttributes{gltf.POSITION: positions}}}})
}

// apart returns the greatest distance between two models' vertices through a clip.
func apart(a, b *Model, clip string) (most float32) {
	first, second := &a.Clips[a.Clip(clip)], &b.Clips[b.Clip(clip)]
	for frame := 0; frame < first.Frames; frame += 4 {
		for i := range a.Levels[0].Vertices {
			most = max(most, a.Levels[0].Vertices[i].posed(first.Pose(frame)).Dist(b.Levels[0].Vertices[i].posed(second.Pose(frame))))
		}
	}
	return most
}

func redPicture() []byte {
	var file bytes.Buffer
	png.Encode(&file, image.NewPaletted(image.Rect(0, 0, 1, 1), color.Palette{color.RGBA{R: 255, A: 255}}))
	return file.Bytes()
}
