package world

import (
	"cmp"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/files"
)

// loader reads one world.
type loader struct {
	texts    map[files.Ref][]byte // stand in for the files' contents
	sources  []files.Ref
	problems diag.List
	partial  bool // a collection could not be read, so the names that it defines are unknown
}

func (l *loader) load(file files.Ref, options Options) (*World, diag.List) {
	if options.Variant == Base {
		options.Variant = ""
	}
	written := l.open(file)
	if written == nil {
		return nil, l.problems
	}
	return l.compose(file, l.inline(written), options)
}

// compose lays the variant and the patch over a world as it is written.
func (l *loader) compose(file files.Ref, written *config.Node, options Options) (*World, diag.List) {
	root := l.inline(lay(written, l.variant(written, options.Variant)))
	root = l.inline(lay(root, l.patch(file, options.Patch)))
	root = l.inMetres(file, root)
	return l.settle(draft{file, written, root, slices.Clip(l.sources), slices.Clone(l.problems)}, options)
}

// draft is a world as its files have it, before any obstacle.
type draft struct {
	file          files.Ref
	written, root *config.Node
	sources       []files.Ref
	problems      diag.List
}

// settle decodes and checks a draft.
func (l *loader) settle(d draft, options Options) (*World, diag.List) {
	file, written := d.file, d.written
	w := &World{Name: nameOf(file), Variant: options.Variant, File: file, options: options, draft: d}
	root := l.obstruct(d.root, w)
	w.root = config.DecodeTree(withLibrary(withBuiltins(root)), &w.Settings, &l.problems)
	w.benchBuiltins(written.Get("npcs"), root.Get("npcs"))
	w.shareBehaviors()
	w.override(options)
	if w.Level = file; !w.Bare() {
		w.Level = file.Sibling(w.Scene.File)
	}
	for _, model := range w.models() {
		l.note(model)
	}
	if l.partial {
		return nil, l.problems.Sorted()
	}
	l.problems = append(l.problems, Fresh(l.problems, w.check())...).Sorted()
	w.Sources = l.sources
	w.Warnings = slices.DeleteFunc(slices.Clone(l.problems), func(p *diag.Problem) bool { return !p.Warning })
	return w, l.problems
}

func (w *World) override(options Options) {
	if options.Seed != nil {
		w.Seed = *options.Seed
	}
	if options.At != nil {
		w.Clock.Start, w.Skipped = *options.At, max(0, (*options.At-w.Clock.Start).Seconds())
	}
	w.Light.Quality = cmp.Or(options.Light, w.Light.Quality)
}

// open returns the world file's tree, or one that names a bare level.
func (l *loader) open(file files.Ref) *config.Node {
	if !isWorldFile(file) {
		return l.bare(file)
	}
	root, err := l.read(file)
	if err != nil {
		l.problems = append(l.problems, placed(err, file)...)
		return nil
	}
	switch version, _ := root.Get("version").Number(); {
	case !root.IsObject():
		l.errorf(root.Place(), `a world file is an object, such as {"scene": {"file": "level.glb"}}`)
	case root.Get("features") != nil || root.Get("coordinates") != nil || root.Get("geometry") != nil:
		l.errorf(file.Place(), "this is GeoJSON, not a world file; end its name with .geojson, or name it in a world's scene.file")
	case version > Version:
		l.errorf(root.Get("version").Place(), "this world is of version %v, and this Throng reads only version %d; update Throng", version, Version)
	default:
		return root
	}
	return nil
}

func (l *loader) bare(level files.Ref) *config.Node {
	if _, err := os.Stat(level.String()); errors.Is(err, fs.ErrNotExist) {
		l.errorf(level.Place(), "no such file or folder; %s", level.Advice())
		return nil
	}
	text, _ := json.Marshal(map[string]any{"scene": map[string]string{"file": filepath.Base(level.String())}})
	return mustParse(level, text)
}

func (l *loader) read(file files.Ref) (*config.Node, error) {
	l.note(file)
	if text, ok := l.texts[file]; ok {
		return config.Parse(file, text)
	}
	return config.Read(file)
}

func (l *loader) note(source files.Ref) {
	if !slices.Contains(l.sources, source) {
		l.sources = append(l.sources, source)
	}
}

func (l *loader) errorf(at diag.Place, format string, args ...any) {
	l.problems = append(l.problems, diag.Errorf(at, format, args...))
}

// placed returns an error in reading a file as problems of that file.
func placed(err error, file files.Ref) diag.List {
	problems := Problems(err)
	if p := problems[0]; p.File == "" {
		p.File, p.Message = file.String(), strings.TrimPrefix(p.Message, file.String()+": ")
	}
	return problems
}
