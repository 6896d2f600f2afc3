package main

import (
	"github.com/throng-crowd/throng/client-g3n/internal/game"
	"github.com/throng-crowd/throng/client-g3n/internal/host"
)

// plugIn adds the game's modes and observers, and returns what closes them. The host is nil on someone else's server.
func plugIn(o *game.Options, f *flags, h *host.Host) (unplug func()) {
	return func() {}
}
