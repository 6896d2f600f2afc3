// Package bake turns a world into what is worked out once for its level: the navmesh, the start,
// the spawn points and the light.
//
// [Open] takes each of them from the cache if it can, and otherwise builds it. The cache is one file
// of sections. A section's key is a hash of its builder's version and of all that it was built from,
// so a change rebuilds only the stages that it reaches, and no file's date is ever trusted.
package bake

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"sync"
	"time"

	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/scene"
	"github.com/throng-crowd/throng/internal/scene/scenefile"
	"github.com/throng-crowd/throng/internal/world"
)

// Level is a world's level and its bake. It must not be changed, and may be shared.
type Level struct {
	Scene  *scene.Scene
	Solids *scene.BVH // what bodies cannot pass
	Sight  *scene.BVH // what stops light and sight; nil if only the navmesh was asked for
	Baked
	Report Report

	sceneHash key
	sections  []section
	uncut     uncut
}

// Stage is a step of a bake.
type Stage string

// The stages, in order. Each needs those before it.
const (
	Scene       Stage = "level"
	Navmesh     Stage = "navmesh"
	SpawnPoints Stage = "spawn points"
	Light       Stage = "light"
)

// Options say how to run a bake. They do not affect its result.
type Options struct {
	Until    Stage  // the last that is needed; empty for all
	Workers  int    // zero is one a core
	Previous *Level // of the same world before a change; what still holds is shared with it

	Dir      string // the only folder to cache in, and failing to is an error; empty chooses, as [Folder] does
	Force    bool   // build every stage, whatever the cache holds
	ReadOnly bool   // leave the cache as it is
	NoCache  bool   // neither read nor write it

	// Progress is called only for stages that are built, by one goroutine at a time. It may be nil.
	Progress func(stage Stage, done, total int)
}

// Open loads the world's level and returns it with its bake.
// If nothing differs from [Options.Previous], it returns that.
func Open(ctx context.Context, w *world.World, options Options) (*Level, error) {
	began := time.Now()
	level, err := scenefile.Load(w.Level, w.Scene)
	if err != nil {
		return nil, explain(w, err)
	}
	return run(ctx, w, level, options, began)
}

// explain adds what only the world knows to an error in loading its level.
func explain(w *world.World, err error) error {
	if errors.Is(err, fs.ErrNotExist) && !w.Bare() {
		return diag.Errorf(placeOf(w, "scene", "file"), "%v", err)
	}
	if p, ok := errors.AsType[*diag.Problem](err); ok && w.Bare() && world.NeedsSetting(p) {
		return diag.Errorf(p.Place, "%s. To make a world file for it, run: throng init %s DIR", p.Message, w.Level)
	}
	return err
}

// FromScene is [Open] for a level that is already in memory. It uses no cache unless [Options.Dir] is set.
func FromScene(ctx context.Context, w *world.World, level *scene.Scene, options Options) (*Level, error) {
	options.NoCache = options.NoCache || options.Dir == ""
	return run(ctx, w, level, options, time.Now())
}

// job is one bake under way.
type job struct {
	*Level
	Options
	ctx   context.Context
	world *world.World
	cache *cache
	usual navmesh.Point // the default start
}

func run(ctx context.Context, w *world.World, level *scene.Scene, options Options, began time.Time) (*Level, error) {
	j := &job{Level: &Level{Scene: level}, Options: options, ctx: ctx, world: w, cache: newCache(w, options)}
	if j.Dir != "" && !j.ReadOnly && !j.NoCache {
		if err := probe(j.Dir); err != nil {
			return nil, fmt.Errorf("%w; name another folder", err)
		}
	}
	if j.Previous == nil || j.Force {
		j.Previous = &Level{}
	}
	j.index()
	j.Report.Warnings = slices.Clone(level.Warnings)
	if level.Map != nil {
		j.Report.Notes = slices.Clone(level.Map.Notes)
	}
	j.Report.add(Scene, Read, began, sceneCounts(level))
	for _, stage := range stages {
		if err := cmp.Or(stage.run(j), ctx.Err()); err != nil {
			return nil, err
		}
		if stage.name == j.Until {
			break
		}
	}
	if j.sameAs(j.Previous) {
		return j.Previous, nil
	}
	if err := j.cache.store(j.Level); err != nil {
		return nil, err
	}
	return j.Level, nil
}

// index readies the scene for rays, unless the previous level has done that.
func (j *job) index() {
	j.Origin = j.Scene.Origin
	j.sceneHash = j.Scene.Hash()
	if old := j.Previous; old.sceneHash == j.sceneHash {
		j.Solids, j.Sight = old.Solids, old.Sight
		if slices.Equal(old.Scene.Sources, j.Scene.Sources) {
			j.Scene = old.Scene
		}
	}
	var both sync.WaitGroup
	if j.Sight == nil && j.Until != Navmesh {
		both.Go(func() { j.Sight = scene.NewBVH(j.Scene, scene.Opaque) })
	}
	if j.Solids == nil {
		j.Solids = scene.NewBVH(j.Scene, scene.Solid)
	}
	both.Wait()
}

func (l *Level) sameAs(old *Level) bool {
	return l.Scene == old.Scene && l.Baked == old.Baked && l.Report.Warnings.Error() == old.Report.Warnings.Error()
}

func placeOf(w *world.World, keys ...string) diag.Place { return w.Scope(nil).In(keys...).Place() }
