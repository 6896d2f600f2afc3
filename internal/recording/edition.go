package recording

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io/fs"
	"path/filepath"

	"github.com/throng-crowd/throng/assets"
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
	Name    string            `json:"name,omitempty"`    // the world's, which a path such as ./world.json does not tell
	File    string            `json:"file"`              // the world's, or its bare level
	Bundled bool              `json:"bundled,omitempty"` // the world came with the program, so no file on disk is its own
	Bare    bool              `json:"bare,omitempty"`
	Files   map[string]string `json:"files"`  // the hash of each, by name
	Bake    string            `json:"bake"`   // the hash of the navmesh and the spawn points
	Origin  [3]float64        `json:"origin"` // to which the positions in the inputs are relative
	Options options           `json:"options"`
}

// options are all of a world's, with the time of day as a number, which its text would round.
type options struct {
	world.Options
	At *float64
}

func keep(o world.Options) options { return options{o, (*float64)(o.At)} }

func (o options) restore() world.Options {
	o.Options.At = (*config.Clock)(o.At)
	return o.Options
}

// Copy reads the files that a world and its level were made from. The caller must see to it that
// they have not changed since.
func Copy(w *world.World, o world.Options, level *bake.Level, sources []files.Ref) (*Edition, error) {
	_, onDisk := w.File.OnDisk()
	e := &Edition{contents: map[string][]byte{}, manifest: manifest{
		Name: w.Name, File: nameOf(w.File), Bundled: !onDisk, Bare: w.Bare(), Files: map[string]string{}, Bake: hashOfBake(level),
		Origin: [3]float64{level.Origin.X, level.Origin.Y, level.Origin.Z}, Options: keep(o),
	}}
	for _, source := range sources {
		_, onDisk := source.OnDisk()
		// A bundled world is copied too, since a later release may change it. Bundled characters move nobody.
		if _, done := e.Files[nameOf(source)]; done || !onDisk && source != files.Bundled(assets.Worlds, source.String()) {
			continue
		}
		data, err := source.Read()
		if errors.Is(err, fs.ErrNotExist) || errors.Is(err, files.ErrNotRegular) {
			continue // a texture, say, that the level does without
		}
		if err != nil {
			return nil, err
		}
		hash := hashOf(data)
		e.Files[nameOf(source)], e.contents[hash] = hash, data
	}
	return e, nil
}

// Recut returns an edition of the same files as one that has been added to a recording, with other obstacles.
func (e *Edition) Recut(o world.Options, level *bake.Level) *Edition {
	m := e.manifest
	m.Options, m.Bake = keep(o), hashOfBake(level)
	return &Edition{manifest: m}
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
