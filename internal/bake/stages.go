package bake

import (
	"errors"
	"slices"
	"time"

	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/lighting"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/navmesh/voxel"
	"github.com/throng-crowd/throng/internal/spawnpoint"
	"github.com/throng-crowd/throng/internal/world"
)

var stages = []struct {
	name Stage
	run  func(*job) error
}{
	{Navmesh, (*job).navmesh},
	{SpawnPoints, (*job).spawnPoints},
	{Light, (*job).light},
}

// recipe says how to come by one stage's result.
type recipe[T interface{ Encode() []byte }] struct {
	stage    Stage
	key      key
	previous T
	build    func(progress func(done, total int)) (T, error)
	decode   func([]byte) (T, error)
	counts   func(T) []Count
}

// obtain takes the result from the previous level, or else from the cache, or else builds it.
func (r recipe[T]) obtain(j *job) (result T, err error) {
	began := time.Now()
	done := func(result T, data []byte, source Source) (T, error) {
		j.sections = append(j.sections, section{string(r.stage), r.key, data})
		j.Report.add(r.stage, source, began, r.counts(result))
		return result, nil
	}
	if old, ok := find(j.Previous.sections, string(r.stage)); ok && old.key == r.key {
		return done(r.previous, old.data, Cached)
	}
	data, source := j.cache.find(string(r.stage), r.key)
	if source == Cached {
		if result, err := r.decode(data); err == nil {
			return done(result, data, Cached)
		}
		source = Damaged
	}
	progress := j.progressOf(r.stage)
	progress(0, 1)
	if result, err = r.build(progress); err != nil {
		return result, err
	}
	progress(1, 1)
	// What goes on is what a later run will read, so a fresh bake and a cached one cannot differ.
	data = result.Encode()
	if result, err = r.decode(data); err != nil {
		return result, err
	}
	return done(result, data, source)
}

func (j *job) progressOf(stage Stage) func(done, total int) {
	return func(done, total int) {
		if j.Progress != nil {
			j.Progress(stage, done, total)
		}
	}
}

func (j *job) navmesh() (err error) {
	builder := j.meshBuilder()
	_, zones := j.world.Zones(j.Scene)
	j.inheritUncut(builder)
	j.Mesh, err = recipe[*navmesh.Mesh]{
		stage:    Navmesh,
		key:      keyOf(builder.inputs, zones),
		previous: j.Previous.Mesh,
		build: func(progress func(done, total int)) (*navmesh.Mesh, error) {
			mesh, err := j.uncutMesh(builder, progress)
			if err != nil || len(zones) == 0 {
				return mesh, err
			}
			return mesh.Cut(zones), nil
		},
		decode: navmesh.Decode,
		counts: meshCounts,
	}.obtain(j)
	if errors.Is(err, voxel.ErrNoFloor) {
		err = j.noFloor()
	}
	if err != nil {
		return j.blame(err, "navmesh")
	}
	if len(zones) == 0 {
		j.uncut.mesh = j.Mesh
	}
	return j.start()
}

func (j *job) noFloor() error {
	size, s := j.Scene.Bounds().Size(), j.world.Navmesh
	return diag.Errorf(j.world.Level.Place(),
		`the level has no floor to walk on: nothing faces up within %g° with %g m of head room and %g m to spare on each side. `+
			`It measures %.3g × %.3g m and is %.3g m high; check "scale", "up" and "flip" under "scene", and the "navmesh" settings`,
		s.Slope, s.Height, s.Radius, size.X, size.Z, size.Y)
}

func (j *job) spawnPoints() (err error) {
	settings := j.world.SpawnPoints
	j.Points, err = recipe[*spawnpoint.Set]{
		stage:    SpawnPoints,
		key:      keyOf(spawnpoint.Version, j.sections[0].key, j.Start, settings),
		previous: j.Previous.Points,
		build: func(progress func(done, total int)) (*spawnpoint.Set, error) {
			return spawnpoint.Bake(j.ctx, spawnpoint.Input{
				Scene: j.Scene, Solids: j.Solids, Mesh: j.Mesh, Start: j.Start, Workers: j.Workers, Progress: progress,
			}, settings)
		},
		decode: func(data []byte) (*spawnpoint.Set, error) { return spawnpoint.Decode(data, j.Mesh) },
		counts: pointCounts,
	}.obtain(j)
	return j.blame(err, "spawn_points")
}

func (j *job) light() (err error) {
	settings := j.world.Light
	points, spacing := j.Points.Positions(), j.Points.Spacing
	j.Light, err = recipe[*lighting.Baked]{
		stage:    Light,
		key:      keyOf(lighting.Version, j.sceneHash, hashOf(points), spacing, settings),
		previous: j.Previous.Light,
		build: func(progress func(done, total int)) (*lighting.Baked, error) {
			return lighting.Bake(j.ctx, lighting.Input{
				Scene: j.Scene, Solids: j.Solids, Sight: j.Sight, Points: points, Spacing: spacing, Workers: j.Workers, Progress: progress,
			}, settings)
		},
		decode: lighting.Decode,
		counts: lightCounts,
	}.obtain(j)
	if err != nil {
		return j.blame(err, "light")
	}
	j.Report.Notes = append(j.Report.Notes, j.Light.Notes...)
	return nil
}

// blame places a builder's error at the builder's settings, if it has no place of its own,
// and adds the level's warnings, which may tell the cause.
func (j *job) blame(err error, key string) error {
	if err == nil || j.ctx.Err() != nil {
		return err
	}
	problems := world.Problems(err)
	for _, p := range problems {
		if p.File == "" {
			p.Place = placeOf(j.world, key)
		}
	}
	return slices.Concat(j.Report.Warnings, problems)
}
