// Package editor is the client's mode for a level designer: it shows what the bake decided
// and why, rebakes with other settings while the world runs, and saves them.
//
// [Editor] takes the input and draws the panels. Under it, a survey sorts one bake for drawing,
// a form holds the settings and what has been typed over them, and a bench does the slow work
// of baking and saving away from the frames.
package editor

import (
	"context"
	"maps"

	"github.com/throng-crowd/throng/client-g3n/internal/addon"
	"github.com/throng-crowd/throng/client-g3n/internal/canvas"
	"github.com/throng-crowd/throng/client-g3n/internal/input"
	"github.com/throng-crowd/throng/client-g3n/internal/link"
	"github.com/throng-crowd/throng/internal/world"
)

// Host is the client's own server.
type Host interface {
	// World reads the world's files.
	World() (*world.World, error)
	// Try runs the world with a merge patch over its files. If it fails, the world stays as it was.
	Try(ctx context.Context, patch []byte) error
	// Baking returns how far the latest stage of a bake has got.
	Baking() (stage string, share float32)
}

// Options say what the editor may change.
type Options struct {
	Host  Host   // nil on someone else's server, which can only be looked at
	Light string // the quality that the command line forces, if any
}

// Editor is an [addon.Mode].
type Editor struct {
	level  *link.Level
	survey *survey
	layers layers
	chosen *spot

	bench   *bench // nil with no host
	form    form
	entry   *entry // what is being typed, or nil
	page    int    // of the settings
	scroll  int    // rows
	placing bool   // the next click in the level is the start

	panels panels
	bare   bool // the panels are put away
}

// New returns an editor that shows the navmesh and the points.
func New(o Options) *Editor {
	e := &Editor{layers: usualLayers, form: form{light: o.Light}}
	if o.Host != nil {
		e.bench = newBench(o.Host)
	}
	return e
}

// Close stops any bake, finishes any save, and returns the changes that were not saved as a JSON merge patch, or nil.
func (e *Editor) Close() (unsaved []byte) {
	for e.bench != nil && e.bench.leave() {
		e.collect()
	}
	if maps.Equal(e.form.changes, e.form.copied) {
		return nil
	}
	return e.form.changes.patch()
}

// Key implements [addon.Mode].
func (*Editor) Key() (key input.Key, keyName, name string) {
	return input.F1 + 1, "F2", "Editor: see and change the bake"
}

// Frame implements [addon.Mode].
func (e *Editor) Frame(ctx *addon.Context) {
	e.follow(ctx.Level)
	e.collect()
	e.drawLevel(ctx)
	if e.panels.begin(ctx.Canvas); !e.bare {
		e.drawChosen(e.drawLegend())
		e.drawSettings()
		e.drawHint()
	}
}

// follow takes up a level that has been reloaded, by the editor or by a saved file.
func (e *Editor) follow(level *link.Level) {
	if level == e.level {
		return
	}
	if e.level == nil || e.level.Baked != level.Baked {
		e.survey, e.chosen = newSurvey(level.Baked), nil
	}
	if e.level = level; e.bench != nil {
		e.bench.stale = true
	}
}

// Handle implements [addon.Mode].
func (e *Editor) Handle(ctx *addon.Context, event input.Event) bool {
	e.follow(ctx.Level)
	e.panels.mouse = canvas.Point{X: event.X, Y: event.Y}
	switch event.Kind {
	case input.ButtonDown:
		return event.Button == input.Primary && e.click(ctx)
	case input.Scrolled:
		e.wheel(ctx, event.DY)
		return true
	case input.KeyDown, input.KeyRepeat, input.Typed:
		return e.key(ctx, event)
	}
	return false
}
