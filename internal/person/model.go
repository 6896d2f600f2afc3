package person

import (
	"errors"
	"io/fs"
	"maps"
	"slices"

	"github.com/throng-crowd/throng/internal/character"
	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/files"
)

var bundledModels = []string{"adult", "child", "senior"}

// ModelFile returns the model of that name, as it stands in a file.
func ModelFile(name string, in files.Ref) config.File {
	return config.File{Name: name, Ref: in.Sibling(name)}
}

// IsBundled reports whether a model is one of those that come with Throng, rather than a user's file.
func IsBundled(model config.File) bool { return slices.Contains(bundledModels, model.Name) }

func isGLTF(model config.File) bool { return model.Ref.Ext() == ".glb" || model.Ref.Ext() == ".gltf" }

// Sources returns the files that the configs name.
func Sources(configs map[string]Config) (sources []files.Ref) {
	for _, name := range slices.Sorted(maps.Keys(configs)) {
		if model := configs[name].Model; isGLTF(model) && !slices.Contains(sources, model.Ref) {
			sources = append(sources, model.Ref)
		}
	}
	return sources
}

// CheckModel reports a model that cannot be drawn.
func CheckModel(at diag.Scope, model config.File) { checkModel(at, model, character.Settings{}) }

func checkModel(at diag.Scope, model config.File, settings character.Settings) {
	switch {
	case IsBundled(model):
	case model.Ref.Ext() == "" || model.Name == "":
		at.Errorf("%s (or name a .glb or .gltf file)", diag.Unknown("model", model.Name, bundledModels))
	case !isGLTF(model):
		at.Errorf("the model %q is not a glTF file; export it as .glb or .gltf", model.Name)
	default:
		if _, err := model.Ref.Read(); errors.Is(err, fs.ErrNotExist) {
			at.Errorf("there is no model at %s; its name is taken from the folder of the file in which it stands", model.Ref)
		} else if err != nil {
			at.Errorf("the model cannot be used: %v", err)
		}
	}
}

// ClipNames returns the clips that a behaviour may ask of the config's model, or nil if that cannot be read.
func (c *Config) ClipNames() []string {
	if !IsBundled(c.Model) {
		return nil
	}
	return slices.Compact(slices.Sorted(slices.Values(slices.AppendSeq(slices.Clone(character.Standard), maps.Keys(c.Clips)))))
}
