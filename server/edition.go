package server

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/throng-crowd/throng/internal/bake"
	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/files"
	"github.com/throng-crowd/throng/internal/recording"
	"github.com/throng-crowd/throng/internal/sim"
	"github.com/throng-crowd/throng/internal/world"
	"github.com/throng-crowd/throng/protocol"
)

// edition is the world as its files had it at one moment. It never changes once adopted.
type edition struct {
	world       *world.World
	level       *bake.Level
	sources     []files.Ref // every file that it was made from
	warnings    diag.List
	description protocol.World
	stamps      stamps             // of the sources
	copied      *recording.Edition // nil if there is no recording

	assets  map[string][]byte // by hash
	earlier map[string][]byte // the assets before the last change to them, which a client may be about to fetch
}

// setup is a simulation or a reload: a world laid on its level.
type setup interface {
	Names() *sim.Names
	Warnings() diag.List
	Describe(*protocol.World)
}

// loadOnce reads and bakes the world, has lay make its setup, and describes that. However it ends, it
// leaves watched holding the files in which a change could make a difference.
func (s *Server) loadOnce(ctx context.Context, lay func(*edition) (setup, error)) (*edition, error) {
	began, before := time.Now(), s.watched.again()
	e, last := &edition{}, cmp.Or(s.latest.Load(), &edition{})
	err := s.read(ctx, e, last)
	if err == nil {
		err = e.finish(lay, last)
		e.warnings = append(e.warnings, s.options.checkFunctions(e.world)...)
	}
	if err != nil {
		e.sources = slices.Concat(e.sources, last.sources, e.suspects(err))
	}
	s.watched = asRead(e.sources, before, began)
	e.stamps = s.watched
	return e, err
}

func (e *edition) finish(lay func(*edition) (setup, error), last *edition) error {
	laid, err := lay(e)
	if err != nil {
		return err
	}
	e.warnings = slices.Concat(e.world.Warnings, e.level.Report.Warnings, laid.Warnings()).Sorted()
	e.describe(laid.Names())
	laid.Describe(&e.description)
	return e.pack(laid.Names(), last)
}

func (s *Server) read(ctx context.Context, e, last *edition) (err error) {
	if e.world, err = world.Load(s.options.World, s.worldOptions); err != nil {
		e.sources = world.Sources(s.options.World, s.worldOptions)
		return err
	}
	e.sources = append(slices.Clone(e.world.Sources), e.world.File, e.world.Level)
	e.level, err = bake.Open(ctx, e.world, bake.Options{Workers: s.options.Workers, Previous: last.level, Progress: s.bakeProgress()})
	if err != nil {
		return err
	}
	e.sources = append(e.sources, e.level.Scene.Sources...)
	return nil
}

// suspects returns the files that an error names, and the folders of any glTF text: one that fails
// cannot list its buffers, but its folder changes when a missing one arrives.
func (e *edition) suspects(err error) (refs []files.Ref) {
	for _, source := range e.sources {
		if source.Ext() == ".gltf" {
			refs = append(refs, source.Sibling("."))
		}
	}
	for _, p := range world.Problems(err) {
		if p.File != "" {
			refs = append(refs, files.Disk(p.File))
		}
	}
	return refs
}

// bakeProgress tells the clients and the log why an edit takes a while to show.
func (s *Server) bakeProgress() func(bake.Stage, int, int) {
	var last bake.Stage
	return func(stage bake.Stage, done, total int) {
		if stage != last && s.latest.Load() != nil {
			s.gateway.Notify(protocol.Notice{Topic: "bake", Level: "info", Text: "baking the " + string(stage)})
			s.log.Info("baking", "stage", string(stage))
		}
		if last = stage; s.options.Progress != nil {
			s.options.Progress(string(stage), done, total)
		}
	}
}
