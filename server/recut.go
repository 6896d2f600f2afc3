package server

import (
	"fmt"
	"maps"
	"slices"

	"github.com/throng-crowd/throng/internal/bake"
	"github.com/throng-crowd/throng/internal/population"
	"github.com/throng-crowd/throng/internal/sim"
	"github.com/throng-crowd/throng/internal/world"
)

// recut places an obstacle in the running world, or lifts one. That is not an edit: the files may have
// changed or have mistakes, and are left to the next reload. It needs the reloading lock.
func (s *Server) recut(name string, obstacle *world.Obstacle) (err error) {
	last := s.latest.Load()
	e := *last
	if e.world, err = last.world.WithObstacle(name, obstacle); err != nil {
		return err
	}
	if e.level, err = s.cut(e.world, last.level); err != nil {
		return err
	}
	prepared, err := sim.Prepare(e.world, e.level)
	if err = last.tablesHold(err); err != nil {
		return err
	}
	e.describe(prepared.Names())
	prepared.Describe(&e.description)
	if err := e.repack(last); err != nil {
		return err
	}
	s.worldOptions, _ = s.worldOptions.WithObstacle(name, obstacle) // as the world's own just did
	if s.recorder != nil {
		e.copied = last.copied.Recut(s.worldOptions, e.level)
	}
	number := s.recordEdition(&e)
	s.latest.Store(&e)
	s.pending.Store(&change{prepared, e.description, number})
	if obstacle == nil && s.mistakes.Load() != nil {
		s.watched = s.watched.forgotten() // the obstacle may be what was wrong with the edit
	}
	return nil
}

// cut keeps the light, although a spawn point that moves would move a probe: baking it may take minutes.
// Nor does it touch the cache, which is for the world as the next start will find it.
func (s *Server) cut(w *world.World, last *bake.Level) (*bake.Level, error) {
	level, err := bake.FromScene(s.life, w, last.Scene, bake.Options{Until: bake.SpawnPoints, Workers: s.options.Workers, Previous: last})
	if err != nil {
		return nil, err
	}
	lit := *level
	lit.Light = last.Light
	return &lit, nil
}

// tablesHold returns err, unless a population's table has changed. Those alone are read each time that a world is laid.
func (e *edition) tablesHold(err error) error {
	tables := stamps{}
	tables.note(population.Sources(e.world.Populations)...)
	for _, name := range slices.Sorted(maps.Keys(tables)) {
		if !sameStamp(tables[name], e.stamps[name]) {
			return fmt.Errorf("%s has changed since the world was loaded; send this again once it has been reloaded", name)
		}
	}
	return err
}
