package recording

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/throng-crowd/throng/assets"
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

// Open implements [fs.FS]. Worlds read only whole files.
func (s *shelf) Open(name string) (fs.File, error) {
	return nil, &fs.PathError{Op: "open", Path: name, Err: errors.ErrUnsupported}
}

// ReadFile implements [fs.ReadFileFS]. As on disk, a level may spell a file's name in another case.
func (s *shelf) ReadFile(name string) ([]byte, error) {
	for _, known := range slices.Concat([]string{name}, slices.Sorted(maps.Keys(s.Files))) {
		if data, ok := s.contents[s.Files[known]]; ok && strings.EqualFold(known, name) {
			return slices.Clone(data), nil
		}
	}
	return nil, &fs.PathError{Op: "read", Path: name, Err: fs.ErrNotExist}
}

// open loads and bakes the next edition. Like the server, it shares what it can with the last,
// since a reload goes by what is shared.
func (s *shelf) open(ctx context.Context, m manifest, workers int) (*world.World, *bake.Level, error) {
	s.manifest = m
	if err := s.checkBundled(); err != nil {
		return nil, nil, err
	}
	w, err := s.load()
	if err != nil {
		return nil, nil, err
	}
	if err := s.checkOnDisk(append(slices.Clone(w.Sources), w.Level)); err != nil {
		return nil, nil, err
	}
	if s.level, err = bake.Open(ctx, w, bake.Options{Until: bake.SpawnPoints, Workers: workers, Previous: s.level, NoCache: true}); err != nil {
		return nil, nil, err
	}
	if err := s.checkOnDisk(s.level.Scene.Sources); err != nil {
		return nil, nil, err
	}
	if hashOfBake(s.level) != m.Bake {
		return nil, nil, fmt.Errorf("%v bakes to another navmesh, or other spawn points, than it did", w.Level)
	}
	return w, s.level, nil
}

func (s *shelf) load() (*world.World, error) {
	file := files.Bundled(s, s.File)
	if s.Bundled {
		file = files.Bundled(assets.Worlds, s.File)
	}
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

func (s *shelf) checkBundled() error {
	if !s.Bundled {
		return nil
	}
	for _, name := range slices.Sorted(maps.Keys(s.Files)) {
		if data, err := fs.ReadFile(assets.Worlds, name); err == nil && hashOf(data) != s.Files[name] {
			return fmt.Errorf("the bundled file %s is not as it was", name)
		}
	}
	return nil
}

// checkOnDisk checks the files that a world names by their whole paths, which the shelf cannot stand in for.
func (s *shelf) checkOnDisk(sources []files.Ref) error {
	for _, source := range sources {
		hash, recorded := s.Files[nameOf(source)]
		if _, onDisk := source.OnDisk(); !onDisk || !recorded {
			continue
		}
		if data, err := readRegular(source); err != nil || hashOf(data) != hash {
			return fmt.Errorf("the world names %v by its whole path, and that file has changed or gone; put it back as it was", source)
		}
	}
	return nil
}

// changed returns the files of the edition that are on disk, and differ there from their copies.
func (s *shelf) changed() (names []string) {
	for _, name := range slices.Sorted(maps.Keys(s.Files)) {
		if _, copied := s.contents[s.Files[name]]; !copied {
			continue
		}
		if data, err := readRegular(files.Disk(name)); err == nil && hashOf(data) != s.Files[name] {
			names = append(names, name)
		}
	}
	return names
}
