package recording

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/throng-crowd/throng/internal/bake"
	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/files"
	"github.com/throng-crowd/throng/internal/world"
)

// Edition is a copy of a world as the server loaded it, at the start or in a reload.
type Edition struct {
	manifest
	contents map[string][]byte // by hash
}

// manifest is the body of an edition's record.
type manifest struct {
	File    string            `json:"file"`              // the world's, or its bare level
	Bundled bool              `json:"bundled,omitempty"` // the world comes with the program, and is not copied
	Bare    bool              `json:"bare,omitempty"`
	Files   map[string]string `json:"files"` // the hash of each, by name
	Bake    string            `json:"bake"`  // the hash of the navmesh and the spawn points

	Variant string   `json:"variant,omitempty"`
	Seed    *uint64  `json:"seed,omitempty"`
	At      *float64 `json:"at,omitempty"` // seconds since midnight
	Light   string   `json:"light,omitempty"`
	Patch   []byte   `json:"patch,omitempty"`
}

// Copy reads the files that a world and its level were made from. The caller must see to it that
// they have not changed since.
func Copy(w *world.World, options world.Options, level *bake.Level, sources []files.Ref) (*Edition, error) {
	_, onDisk := w.File.OnDisk()
	e := &Edition{contents: map[string][]byte{}, manifest: manifest{
		File: nameOf(w.File), Bundled: !onDisk, Bare: w.Bare(), Files: map[string]string{}, Bake: hashOfBake(level),
		Variant: options.Variant, Seed: options.Seed, At: (*float64)(options.At), Light: options.Light, Patch: options.Patch,
	}}
	for _, source := range sources {
		_, onDisk := source.OnDisk()
		if _, done := e.Files[nameOf(source)]; done || !onDisk && !e.Bundled {
			continue
		}
		data, err := readRegular(source)
		if errors.Is(err, fs.ErrNotExist) {
			continue // a texture, say, that the level does without
		}
		if err != nil {
			return nil, err
		}
		hash := hashOf(data)
		if e.Files[nameOf(source)] = hash; onDisk {
			e.contents[hash] = data
		}
	}
	return e, nil
}

func (m *manifest) options() world.Options {
	return world.Options{Variant: m.Variant, Seed: m.Seed, At: (*config.Clock)(m.At), Light: m.Light, Patch: m.Patch}
}

func nameOf(file files.Ref) string { return filepath.ToSlash(file.String()) }

func hashOf(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

// hashOfBake leaves out the light, which moves nobody.
func hashOfBake(level *bake.Level) string {
	baked := level.Baked
	baked.Light = nil
	return hashOf(baked.Encode())
}

// readRegular takes a folder, a device or a pipe, which may never end, for a file that is missing.
func readRegular(file files.Ref) ([]byte, error) {
	if name, onDisk := file.OnDisk(); onDisk {
		if info, err := os.Stat(name); err == nil && !info.Mode().IsRegular() {
			return nil, fs.ErrNotExist
		}
	}
	return file.Read()
}
