package town

import (
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/rng"
	"github.com/throng-crowd/throng/internal/scene"
)

type (
	vec  = geom.Vec3
	flat = geom.Vec2
)

var (
	north = flat{Z: -1}
	east  = flat{X: 1}
	south = flat{Z: 1}
	west  = flat{X: -1}
)

// town is the work in progress: first a plan, since a wall depends on what stands beside it, and then the scene.
type town struct {
	patches []patch // later ones cover earlier
	roads   []Rect
	masses  []mass
	houses  []house

	shopping []Rect // where ground floors are shops

	scene     *scene.Scene
	meshes    map[string]*mesh
	materials map[*material]int
	counts    map[string]int // by name; see [town.next]
}

func newTown() *town {
	return &town{
		shopping:  shoppingStreets,
		scene:     &scene.Scene{},
		meshes:    map[string]*mesh{},
		materials: map[*material]int{},
		counts:    map[string]int{},
	}
}

// dice returns the random stream of a spot, so that an edit in one street leaves the others as they were.
func dice(p flat, purpose string) *rng.Stream {
	// The offset keeps round coordinates away from the edge of a cell, where platforms might round differently.
	stream := rng.New(rng.Key(purpose), uint64(geom.Floor(p.X+0.0137)), uint64(geom.Floor(p.Z+0.0137)))
	return &stream
}

func pick[T any](r *rng.Stream, choices ...T) T { return choices[r.IntN(len(choices))] }
