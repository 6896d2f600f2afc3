package link

import (
	"context"
	"fmt"
	"strings"

	"github.com/throng-crowd/throng/client-g3n/internal/costume"
	"github.com/throng-crowd/throng/internal/bake"
	"github.com/throng-crowd/throng/internal/character"
	"github.com/throng-crowd/throng/internal/scene"
	"github.com/throng-crowd/throng/internal/scene/gltf"
	"github.com/throng-crowd/throng/protocol"
	"github.com/throng-crowd/throng/protocol/client"
)

// fetch gets one of the world's files, from the cache or the server, and reads it.
func fetch[T any](ctx context.Context, conn *client.Conn, what string, a protocol.Asset, read func([]byte) (*T, error)) (*T, error) {
	if a.Hash == "" {
		return nil, fmt.Errorf("the server does not offer %s; %w", what, errUnreadable)
	}
	data, err := conn.Fetch(ctx, a)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", what, err)
	}
	value, err := read(data)
	if err != nil {
		// The reader's own cure, after its semicolon, is for whoever has the file.
		why, _, _ := strings.Cut(strings.TrimPrefix(err.Error(), "cannot read "+what+": "), ";")
		return nil, fmt.Errorf("cannot read %s (%s); %w", what, why, errUnreadable)
	}
	return value, nil
}

func fetchScene(ctx context.Context, conn *client.Conn, w *protocol.World) (*scene.Scene, error) {
	return fetch(ctx, conn, "the level", w.Level, func(data []byte) (*scene.Scene, error) { return gltf.Decode(w.Name, data) })
}

func fetchBake(ctx context.Context, conn *client.Conn, w *protocol.World) (*bake.Baked, error) {
	return fetch(ctx, conn, "the bake", w.Bake, bake.Decode)
}

func fetchCostume(ctx context.Context, conn *client.Conn, w *protocol.World, c *protocol.Config) (*costume.Costume, error) {
	return fetch(ctx, conn, fmt.Sprintf("the model %q", c.Model), c.Asset, func(data []byte) (*costume.Costume, error) {
		settings := character.Settings{Clips: c.Rig.Clips, Hide: c.Rig.Hide, Height: c.Rig.Height, Facing: c.Rig.Facing}
		model, err := character.Decode(c.Model, data, settings, w.Clips...)
		if err != nil {
			return nil, err
		}
		return costume.New(c.Model, model), nil
	})
}
