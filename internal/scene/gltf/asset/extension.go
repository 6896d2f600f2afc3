package asset

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/ext/lightspunctual"
)

const draco = "KHR_draco_mesh_compression"

var meshopts = []string{"EXT_meshopt_compression", "KHR_meshopt_compression"}

// understood lists the extensions that change shapes or lights, and that the readers follow.
var understood = append([]string{
	"KHR_mesh_quantization", "EXT_mesh_gpu_instancing", "KHR_node_visibility", lightspunctual.ExtensionName,
}, meshopts...)

func (f *File) checkExtensions() error {
	for _, name := range f.ExtensionsRequired {
		switch {
		case name == draco:
			return f.errDraco()
		case slices.Contains(understood, name):
		case strings.Contains(name, "_materials_"), strings.Contains(name, "_texture_"): // at worst it looks plainer
		default:
			return f.Errorf("it requires the glTF extension %s, which Throng does not read; export it without", name)
		}
	}
	return nil
}

func (f *File) errDraco() error {
	return f.Errorf(`its meshes are compressed with Draco (%s), which Throng does not read; export it again with `+
		`Compression off, or unpack it with "npx @gltf-transform/cli copy IN.glb OUT.glb"`, draco)
}

// Extension fills into from an extension's JSON, and reports whether it was there and well formed.
func Extension(all gltf.Extensions, name string, into any) bool {
	value, ok := all[name]
	if !ok {
		return false
	}
	text, err := json.Marshal(value) // the library keeps it as text, unless some package has registered a type
	return err == nil && json.Unmarshal(text, into) == nil
}

// Extras returns custom properties, which some editors store as JSON in a string.
func Extras(extras any) map[string]any {
	properties, _ := extras.(map[string]any)
	if text, ok := extras.(string); ok && json.Unmarshal([]byte(text), &properties) != nil {
		return nil
	}
	return properties
}
