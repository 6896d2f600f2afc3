package recording

import (
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"path"
	"slices"

	"github.com/throng-crowd/throng/internal/bake"
	"github.com/throng-crowd/throng/internal/files"
	"github.com/throng-crowd/throng/internal/world"
)

// shelf is a recording's files, as a file system that shows one edition at a time.
// It takes any name, so the names are just those that the server used.
type shelf struct {
	contents map[string][]byte // by hash
	manifest
	level *bake.Level // of the last edition
}

// Mirrors implements [files.Mirror].
func (s *shelf) Mirrors() {}

// Open implements [fs.FS]. Worlds read only whole files.
func (s *shelf) Open(name string) (fs.File, error) {
	return nil, &fs.PathError{Op: "open", Path: name, Err: errors.ErrUnsupported}
}

// ReadFile implements [fs.ReadFileFS]. As on disk, a level may spell a file's name a little otherwise.
func (s *shelf) ReadFile(name string) ([]byte, error) {
	for _, known := range slices.Concat([]string{name}, slices.Sorted(maps.Keys(s.Files))) {
		if data, ok := s.contents[s.Files[known]]; ok && files.SameName(path.Clean(known), name) {
			return slices.Clone(data), nil
		}
	}
	return nil, &fs.PathError{Op: "read", Path: name, Err: fs.ErrNotExist}
}

// open loads and bakes the next edition. Like the server, it shares what it can with the last,
// since a reload goes by what is shared.
func (s *shelf) open(ctx context.Context, m manifest, workers int) (*world.World, *bake.Level, error) {
	s.manifest = m
	w, err := s.load()
	if err != nil {
		return nil, nil, err
	}
	s.level, err = bake.Open(ctx, w, bake.Options{Until: bake.SpawnPoints, Workers: workers, Previous: s.level, NoCache: true})
	return w, s.level, err
}

func (s *shelf) load() (*world.World, error) {
	file := files.Bundled(s, s.File)
	if s.Bare {
		text, _ := json.Marshal(map[string]any{"scene": map[string]string{"file": path.Base(s.File)}})
		return world.Parse(files.Bundled(s, s.File+".json"), text, s.Options.restore())
	}
	text, err := file.Read()
	if err != nil {
		return nil, err
	}
	return world.Parse(file, text, s.Options.restore())
}

// changed returns the files of the edition that are on disk, and differ there from their copies.
func (s *shelf) changed() (names []string) {
	if s.Bundled {
		return nil
	}
	for _, name := range slices.Sorted(maps.Keys(s.Files)) {
		if data, err := files.Disk(name).Read(); err == nil && hashOf(data) != s.Files[name] {
			names = append(names, name)
		}
	}
	return names
}
