package bake

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/throng-crowd/throng/internal/atomicfile"
	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/world"
)

// cache is the bake files of one world. Files are read when first needed.
type cache struct {
	world   *world.World
	options Options
	files   []*cacheFile // the likeliest first
}

type cacheFile struct {
	path     string
	read     bool
	data     []byte
	sections []section
	err      error
}

func newCache(w *world.World, options Options) *cache {
	c := &cache{world: w, options: options}
	if options.NoCache || options.Force {
		return c
	}
	// A variant seldom changes the level, so it shares what it can with the world as written.
	for _, folder := range folders(w, options.Dir) {
		for _, name := range slices.Compact([]string{fileName(w, w.Variant), fileName(w, "")}) {
			c.files = append(c.files, &cacheFile{path: filepath.Join(folder, name)})
		}
	}
	return c
}

func (f *cacheFile) load() *cacheFile {
	if !f.read {
		f.read = true
		if f.data, f.err = os.ReadFile(f.path); f.err == nil {
			f.sections, f.err = unpack(f.data)
		} else {
			f.err = fs.ErrNotExist // a cache that cannot be read is none
		}
	}
	return f
}

// find returns a section's data and [Cached], or else the reason for building it.
func (c *cache) find(name string, k key) ([]byte, Source) {
	why := New
	for _, f := range c.files {
		s, ok := find(f.load().sections, name)
		switch {
		case ok && s.key == k:
			return s.data, Cached
		case why != New:
		case ok:
			why = Stale
		case errors.Is(f.err, errDamaged):
			why = Damaged
		case errors.Is(f.err, errForeign):
			why = Foreign
		}
	}
	return nil, why
}

// store writes the bake file in one step, after the last stage, unless a file already holds the same.
func (c *cache) store(l *Level) error {
	if c.options.NoCache || c.options.ReadOnly {
		return nil
	}
	needed := append([]section{l.anchor()}, l.sections...)
	for _, f := range c.files {
		if f.load().holds(needed) && (c.options.Dir == "" || f == c.files[0]) {
			l.Report.File = f.path
			return nil
		}
	}
	err := errNoCache
	for _, folder := range writable(c.world, c.options.Dir) {
		f := &cacheFile{path: filepath.Join(folder, fileName(c.world, c.world.Variant))}
		if err = atomicfile.WriteBytes(f.path, pack(f.load().withLater(needed))); err == nil {
			l.Report.File = f.path
			return nil
		}
	}
	if c.options.Dir != "" {
		return err
	}
	l.Report.Warnings = append(l.Report.Warnings, &diag.Problem{Warning: true,
		Message: err.Error() + "; the level will be baked again next time, unless " + cacheVariable + " names a folder that can be written"})
	return nil
}

func (f *cacheFile) holds(sections []section) bool {
	return f.err == nil && !slices.ContainsFunc(sections, func(s section) bool {
		own, ok := find(f.sections, s.name)
		return !ok || own.key != s.key || !bytes.Equal(own.data, s.data)
	})
}

// withLater adds the file's sections of the stages that this bake did not reach. Their keys will
// tell whether they still hold, and they may have taken long to build.
func (f *cacheFile) withLater(sections []section) []section {
	for _, stage := range stages {
		if _, reached := find(sections, string(stage.name)); !reached {
			if later, ok := find(f.sections, string(stage.name)); ok {
				sections = append(slices.Clip(sections), later)
			}
		}
	}
	return sections
}
