package person

import (
	"errors"
	"io/fs"
	"maps"
	"slices"

	"github.com/throng-crowd/throng/assets"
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

// Models opens each model's file once, however many NPCs share it. The zero value is ready.
type Models struct{ opened map[files.Ref]survey }

type survey struct {
	*character.Outline
	err error
}

func (m *Models) open(model config.File) survey {
	ref := model.Ref
	if IsBundled(model) {
		ref = files.Bundled(assets.Characters, model.Name+".glb")
	} else if !isGLTF(model) {
		return survey{err: errors.ErrUnsupported}
	}
	s, known := m.opened[ref]
	if !known {
		if s.Outline, s.err = character.Survey(config.File{Name: model.Name, Ref: ref}); m.opened == nil {
			m.opened = map[files.Ref]survey{}
		}
		m.opened[ref] = s
	}
	return s
}

// Lacks reports whether an NPC's model has no such clip, and if so which it has.
// A model that cannot be read lacks nothing: that is a mistake of its own.
func (m *Models) Lacks(c *Config, clip string) (has []string, lacks bool) {
	s := m.open(c.Model)
	if s.err != nil || s.Plays(c.Settings, clip) {
		return nil, false
	}
	has = slices.AppendSeq(slices.Concat(character.Standard, s.Clips), maps.Keys(c.Clips))
	return slices.Compact(slices.Sorted(slices.Values(has))), true
}

// Sources returns the files that the configs' own models are made of.
func Sources(configs map[string]Config) (sources []files.Ref) {
	var models Models
	for _, name := range slices.Sorted(maps.Keys(configs)) {
		model := configs[name].Model
		if !isGLTF(model) {
			continue
		}
		parts := []files.Ref{model.Ref}
		if s := models.open(model); s.err == nil {
			parts = append(parts, s.Sources...)
		}
		for _, part := range parts {
			if !slices.Contains(sources, part) {
				sources = append(sources, part)
			}
		}
	}
	return sources
}

// CheckModel reports a model that cannot be drawn with those settings. The scope is that of the object which holds their keys.
func CheckModel(at diag.Scope, model config.File, s character.Settings) {
	new(Models).checkConfig(at, &Config{Model: model, Settings: s})
}

// checkConfig reports an NPC's model, and settings that do not fit it.
func (m *Models) checkConfig(at diag.Scope, c *Config) {
	if IsBundled(c.Model) && len(c.Clips)+len(c.Hide) == 0 {
		return
	}
	if outline := m.check(at.In("model"), c.Model); outline != nil {
		outline.Check(at, c.Settings)
	}
}

// check returns what the model holds, or nil after a mistake.
func (m *Models) check(at diag.Scope, model config.File) *character.Outline {
	switch s := m.open(model); {
	case s.err == nil:
		for _, warning := range s.Warnings() {
			at.Warnf("%v", warning)
		}
		return s.Outline
	case model.Ref.Ext() == "" || model.Name == "":
		at.Errorf("%s (or name a .glb or .gltf file)", diag.Unknown("model", model.Name, bundledModels))
	case !isGLTF(model):
		at.Errorf("the model %q is not a glTF file; export it as .glb or .gltf", model.Name)
	case errors.Is(s.err, fs.ErrNotExist) && isMissing(model.Ref):
		at.Errorf("there is no model at %s; its name is taken from the folder of the file in which it stands", model.Ref)
	default:
		at.Errorf("the model cannot be used: %v", s.err)
	}
	return nil
}

// isMissing tells a model that is not there from one whose buffer is not.
func isMissing(ref files.Ref) bool {
	_, err := ref.Read()
	return errors.Is(err, fs.ErrNotExist)
}
