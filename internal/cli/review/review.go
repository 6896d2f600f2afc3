// Package review finds every mistake in a world: in its files, in its level, and in how the two meet.
package review

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/throng-crowd/throng/internal/bake"
	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/sim"
	"github.com/throng-crowd/throng/internal/world"
)

// World returns the mistakes and warnings of the world as it is written, and of each of its variants,
// in the order of their files. It bakes the navmesh and spawn points if need be, and writes nothing.
// The error is the context's.
func World(ctx context.Context, name string, options bake.Options) (diag.List, error) {
	options.Until, options.ReadOnly = bake.Navmesh, true
	w, problems := world.Inspect(name, world.Options{})
	if w == nil {
		return problems.Sorted(), nil
	}
	level, late := onLevel(ctx, w, problems, options)
	all, base := slices.Concat(problems, late), map[diag.Problem]bool{}
	for _, p := range all {
		base[*p] = true
	}
	options.Previous = level
	for _, variant := range w.VariantNames() {
		v, problems := w.InspectVariant(variant)
		if v != nil {
			_, late := onLevel(ctx, v, problems, options)
			problems = append(problems, late...)
		}
		all = append(all, ownOf(variant, problems, base)...)
	}
	return all.Sorted(), ctx.Err()
}

// onLevel returns the problems that show only with the level, less those that follow from known ones.
func onLevel(ctx context.Context, w *world.World, known diag.List, options bake.Options) (*bake.Level, diag.List) {
	if w.Scene.File == "" {
		return nil, nil
	}
	var problems diag.List
	level, err := bake.Open(ctx, w, options)
	if stray, ok := errors.AsType[bake.StartError](err); ok {
		problems = append(problems, stray.Problem)
		startless := *w
		startless.Start = nil
		w = &startless
		level, err = bake.Open(ctx, w, options)
	}
	if err != nil {
		return nil, world.Fresh(known, append(problems, world.Problems(err)...))
	}
	// Places are checked on the navmesh alone if the spawn points fail.
	options.Until, options.Previous = bake.SpawnPoints, level
	if withPoints, err := bake.Open(ctx, w, options); err == nil {
		level = withPoints
	} else {
		problems = append(problems, world.Problems(err)...)
	}
	return level, world.Fresh(known, slices.Concat(problems, level.Report.Warnings, sim.Check(w, level)))
}

// ownOf returns the problems that a variant has and the world as written has not, saying so.
func ownOf(variant string, problems diag.List, base map[diag.Problem]bool) (own diag.List) {
	for _, p := range problems {
		if !base[*p] {
			labelled := *p
			labelled.Message = fmt.Sprintf("in the variant %q: %s", variant, p.Message)
			own = append(own, &labelled)
		}
	}
	return own
}
