package server

import (
	"bytes"
	"fmt"
	"maps"

	"github.com/throng-crowd/throng/assets"
	"github.com/throng-crowd/throng/internal/character"
	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/files"
	"github.com/throng-crowd/throng/internal/scene/gltf"
	"github.com/throng-crowd/throng/internal/sim"
	"github.com/throng-crowd/throng/protocol"
)

// pack makes the files that a remote client fetches, and names them in the edition's description.
// What the last edition has packed already is shared with it.
func (e *edition) pack(names *sim.Names, last *edition) error {
	e.assets = map[string][]byte{}
	if err := e.packLevel(last); err != nil {
		return err
	}
	if err := e.packCharacters(names.Configs); err != nil {
		return err
	}
	e.succeed(last)
	return nil
}

// repack is [edition.pack] for an edition that has the last one's characters.
func (e *edition) repack(last *edition) error {
	e.assets = map[string][]byte{}
	if err := e.packLevel(last); err != nil {
		return err
	}
	for i, c := range last.description.Configs {
		e.description.Configs[i].Asset = e.share(last, c.Asset)
	}
	e.succeed(last)
	return nil
}

// succeed goes on serving the assets before the last change to them.
func (e *edition) succeed(last *edition) {
	e.earlier = last.assets
	if maps.EqualFunc(e.assets, last.assets, func(_, _ []byte) bool { return true }) {
		e.assets, e.earlier = last.assets, last.earlier
	}
}

func (e *edition) packLevel(last *edition) error {
	if e.level == last.level {
		e.description.Bake = e.share(last, last.description.Bake)
	} else {
		e.description.Bake = e.offer(e.level.Baked.Encode())
	}
	if last.level != nil && e.level.Scene == last.level.Scene {
		e.description.Level = e.share(last, last.description.Level)
		return nil
	}
	var glb bytes.Buffer
	if err := gltf.Write(&glb, e.level.Scene); err != nil {
		return fmt.Errorf("%v: cannot pack the level for clients: %w", e.world.Level, err)
	}
	e.description.Level = e.offer(glb.Bytes())
	return nil
}

func (e *edition) packCharacters(configs []sim.ConfigInfo) error {
	packed := map[files.Ref]protocol.Asset{}
	for i, c := range configs {
		file := c.File
		if file == (files.Ref{}) {
			file = files.Bundled(assets.Characters, c.Model+".glb")
		}
		if _, done := packed[file]; !done {
			glb, sources, err := character.Pack(config.File{Name: c.Model, Ref: file})
			if e.sources = append(e.sources, sources...); err != nil {
				return err
			}
			packed[file] = e.offer(glb)
		}
		e.description.Configs[i].Asset = packed[file]
	}
	return nil
}

func (e *edition) offer(data []byte) protocol.Asset {
	a := protocol.AssetOf(data)
	e.assets[a.Hash] = data
	return a
}

func (e *edition) share(last *edition, a protocol.Asset) protocol.Asset {
	e.assets[a.Hash] = last.assets[a.Hash]
	return a
}

func (e *edition) asset(hash string) ([]byte, bool) {
	data, ok := e.assets[hash]
	if !ok {
		data, ok = e.earlier[hash]
	}
	return data, ok
}
