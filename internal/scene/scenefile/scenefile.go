// Package scenefile loads a level from a file of any format that Throng reads, and says what is
// wrong with one that would make no sense to bake.
//
// A new format is a [scene.Format] and its line in the list of formats.
package scenefile

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/files"
	"github.com/throng-crowd/throng/internal/scene"
	"github.com/throng-crowd/throng/internal/scene/doors"
	"github.com/throng-crowd/throng/internal/scene/geo"
	"github.com/throng-crowd/throng/internal/scene/gltf"
	"github.com/throng-crowd/throng/internal/scene/obj"
	"github.com/throng-crowd/throng/internal/scene/plan"
	"github.com/throng-crowd/throng/internal/scene/streetmap"
)

var formats = []scene.Format{
	gltf.Format,
	obj.Format,
	streetmap.XML,
	streetmap.PBF,
	streetmap.GeoJSON,
	plan.WKT,
	plan.GeoJSON,
}

// extensions returns how the names of level files end, as in ".glb".
func extensions() (all []string) {
	for _, format := range formats {
		all = append(all, format.Extensions...)
	}
	return all
}

// Load reads a level. Its ref is settings.File, resolved.
// A level that is evidently flipped, on its side or in the wrong units is an error; doubts are in [scene.Scene.Warnings].
func Load(ref files.Ref, settings scene.Settings) (*scene.Scene, error) {
	source, err := scene.Open(config.File{Name: settings.File, Ref: ref})
	if err != nil {
		return nil, err
	}
	format, err := formatOf(source)
	if err != nil {
		return nil, err
	}
	rules := scene.NewRules(settings.Markup)
	draft, err := format.Read(source, settings, rules)
	if err != nil {
		return nil, err
	}
	draft.Transform(settings)
	if settings.Ground != nil && draft.Sheets == nil && draft.Parts != nil {
		draft.AddGround(*settings.Ground)
	}
	s, err := narrow(source, draft)
	if err == nil && !format.Surveyed {
		err = cmp.Or(diagnose(source, s, settings), checkExtent(source, s))
	}
	if err == nil && s.Map == nil {
		err = doors.Add(source, s, settings)
	}
	if err != nil {
		return nil, err
	}
	warnOfUnused(source, s, settings, rules)
	s.Tidy()
	s.Sources, s.Warnings = source.Files, source.Warnings
	return s, nil
}

func warnOfUnused(source *scene.Source, s *scene.Scene, settings scene.Settings, rules *scene.Rules) {
	at := source.File.Place()
	for _, pattern := range rules.Unused() {
		source.Warnf(at, "a pattern in scene.markup matches nothing: %s", diag.Unknown("name", pattern, rules.Names()))
	}
	if settings.Map != nil && s.Map == nil {
		source.Warnf(at, `it is not a map, so scene.map means nothing to it; leave that out`)
	}
	if settings.Ground != nil && s.Sheets != nil {
		source.Warnf(at, `a plan or a map has its own ground, so scene.ground means nothing to it; leave that out`)
	}
}

// Locate returns the projection of a level that is a map, without building it. It is nil for any other level.
// A map that is too large or too small gives both its projection and an error.
func Locate(ref files.Ref, settings scene.Settings) (*geo.Projection, error) {
	source, err := scene.Open(config.File{Name: settings.File, Ref: ref})
	if err != nil {
		return nil, err
	}
	format, err := formatOf(source)
	if err != nil || format.Locate == nil {
		return nil, err
	}
	projection, err := format.Locate(source, settings)
	if projection == (geo.Projection{}) {
		return nil, err
	}
	return &projection, err
}

// formatOf trusts the contents over the name, and the last extension over one that a browser or an editor has added to.
func formatOf(source *scene.Source) (scene.Format, error) {
	name := strings.ToLower(filepath.Base(source.File.String()))
	for _, fits := range []func(scene.Format) bool{
		func(f scene.Format) bool { return f.Recognise != nil && f.Recognise(source.Data) },
		func(f scene.Format) bool {
			return slices.ContainsFunc(f.Extensions, func(end string) bool { return strings.HasSuffix(name, end) })
		},
		func(f scene.Format) bool {
			return slices.ContainsFunc(f.Extensions, func(end string) bool { return strings.Contains(name, end+".") || strings.Contains(name, end+" ") })
		},
	} {
		if i := slices.IndexFunc(formats, fits); i >= 0 {
			return formats[i], nil
		}
	}
	return scene.Format{}, source.Errorf("unknown kind of level file; Throng reads %s, so export it as one of those and name that in scene.file",
		strings.Join(extensions(), ", "))
}

// narrow makes a scene of a draft that has something solid, within the range of its numbers.
func narrow(source *scene.Source, draft *scene.Draft) (*scene.Scene, error) {
	const farthest = 1e12
	if len(draft.Parts) == 0 {
		return nil, source.Errorf(`it has no triangles, or all are marked "ignore"; export it again with the meshes selected and visible, or change scene.markup`)
	}
	if low, high := draft.Bounds(); !(r3.Norm(low) < farthest && r3.Norm(high) < farthest) {
		return nil, source.Errorf("it reaches from %.3g to %.3g, which is out of all range; delete the stray vertices, or set scene.scale", low, high)
	}
	s := draft.Scene(draft.Centre())
	for i := range s.Meshes {
		if m := &s.Meshes[i]; scene.Solid(m) && m.HasArea() {
			return s, nil
		}
	}
	return nil, source.Errorf(`nothing in it is solid: its triangles have no area, or all are marked "decoration"; export it again, or change scene.markup`)
}
