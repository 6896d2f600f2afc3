package main

import (
	"fmt"
	"os"

	"github.com/throng-crowd/throng/client-g3n/internal/editor"
	"github.com/throng-crowd/throng/client-g3n/internal/game"
	"github.com/throng-crowd/throng/client-g3n/internal/host"
	"github.com/throng-crowd/throng/client-g3n/internal/sound"
)

// plugIn adds the game's modes and observers, and returns what closes them. The host is nil on someone else's server.
func plugIn(o *game.Options, f *flags, h *host.Host) (unplug func()) {
	closeEditor, closeSound := plugInEditor(o, f, h), plugInSound(o, f)
	return func() {
		closeSound()
		closeEditor()
	}
}

func plugInEditor(o *game.Options, f *flags, h *host.Host) (unplug func()) {
	options := editor.Options{Light: f.Light}
	if h != nil {
		options.Host = h
	}
	e := editor.New(options)
	if o.Modes = append(o.Modes, e); f.Editor {
		o.Mode = e
	}
	return func() {
		if unsaved := e.Close(); unsaved != nil {
			fmt.Fprintf(os.Stderr, "the editor's changes were not saved: %s\n", unsaved)
		}
	}
}

// plugInSound leaves a mere screenshot silent, and a benchmark too.
func plugInSound(o *game.Options, f *flags) (unplug func()) {
	if f.Volume == 0 || f.unattended() && f.Walk == nil {
		return func() {}
	}
	footsteps := sound.Open(sound.Settings{Volume: f.Volume, NPCs: f.NPCVolume})
	o.Observers = append(o.Observers, footsteps)
	return footsteps.Close
}
