// Package export writes a bake out for people to look at, and for other engines.
//
// [Reports] writes what every bake gives: spawn-points.json, probes.json and the plan bake.png.
// [Write] writes for one of the [Targets]. Every file has the level's own coordinates.
package export

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"

	"github.com/throng-crowd/throng/internal/atomicfile"
	"github.com/throng-crowd/throng/internal/bake"
	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/scene"
)

// Options says what to export for.
type Options struct {
	Target string // one of Targets
	Flip   string // for Unity, the axis that its importer negated: "x", which is the default, or "z"
}

// source is a bake that is being written out.
type source struct {
	*bake.Baked
	Options
	scene  *scene.Scene
	solids *scene.BVH
}

// file is one of the files that a target gets.
type file struct {
	name  string
	write func(source, io.Writer) error
}

var (
	pointsFile = file{"spawn-points.json", func(s source, w io.Writer) error { return s.Points.WriteJSON(w, s.Origin) }}
	probesFile = file{"probes.json", func(s source, w io.Writer) error { return s.Light.WriteJSON(w, s.Origin) }}
)

var targets = map[string][]file{
	"csv":   {{"spawn-points.csv", source.pointsCSV}, {"rejected.csv", source.rejectedCSV}, {"probes.csv", source.probesCSV}},
	"gltf":  {{"throng.glb", source.gltf}},
	"godot": {{"throng.tscn", source.godot}},
	"obj":   {{"throng.obj", source.obj}},
	"three": {probesFile, pointsFile, {"navmesh.json", source.threeNavmesh}},
	"unity": {{"throng.json", source.unity}, {"Editor/ThrongImporter.cs", source.unityScript}},
}

// Targets returns the names of the engines and formats, in order.
func Targets() []string { return slices.Sorted(maps.Keys(targets)) }

// Write writes a target's files into a folder, and returns their paths.
func Write(level *bake.Level, dir string, o Options) (paths []string, err error) {
	files, known := targets[o.Target]
	switch {
	case !known:
		return nil, errors.New(diag.Unknown("target", o.Target, Targets()))
	case o.Flip != "" && o.Flip != "x" && o.Flip != "z":
		return nil, fmt.Errorf("cannot flip the axis %q; choose x or z", o.Flip)
	case o.Flip == "z" && o.Target != "unity":
		return nil, fmt.Errorf("only unity has an axis flipped; %s is right-handed as the level is, so leave that option out", o.Target)
	}
	return source{&level.Baked, o, level.Scene, level.Solids}.write(dir, files)
}

// Reports writes spawn-points.json, probes.json and bake.png into a folder, and for a map places.csv. It returns their paths.
func Reports(level *bake.Level, dir string) (paths []string, err error) {
	s := source{Baked: &level.Baked, scene: level.Scene, solids: level.Solids}
	return s.write(dir, append([]file{pointsFile, probesFile, {"bake.png", source.plan}}, s.places()...))
}

func (s source) write(dir string, files []file) (paths []string, err error) {
	if s.Points == nil || s.Light == nil {
		return nil, errors.New("cannot export a bake that stopped before its spawn points and light")
	}
	err = atomicfile.Together(func(b *atomicfile.Batch) error {
		for _, f := range slices.Concat(files, s.models(), s.credit()) {
			path := filepath.Join(dir, filepath.FromSlash(f.name))
			if err := b.Write(path, func(w io.Writer) error { return f.write(s, w) }); err != nil {
				return err
			}
			paths = append(paths, path)
		}
		return nil
	})
	return paths, err
}

// printer keeps the first error of many writes.
type printer struct {
	io.Writer
	err error
}

func (p *printer) printf(format string, args ...any) {
	if p.err == nil {
		_, p.err = fmt.Fprintf(p.Writer, format, args...)
	}
}
