package population

import (
	"maps"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/person"
	"github.com/throng-crowd/throng/internal/place"
	"github.com/throng-crowd/throng/internal/rng"
	"github.com/throng-crowd/throng/internal/scene"
	"github.com/throng-crowd/throng/internal/spawnpoint"
	"github.com/throng-crowd/throng/spawn"
)

// World is what populations are laid onto.
type World struct {
	Catalog  *person.Catalog
	Places   *place.Map
	Closable []int32 // the places that may be closed
	Mesh     *navmesh.Mesh
	AllFloor bool // the mesh is a plan's, so none of it is a roof or a table top
	Start    navmesh.Point
	Origin   r3.Vec
	Sight    *scene.BVH
	Points   *spawnpoint.Set      // if nil, an ambient population is checked, and stays away
	Excluded func(geom.Vec3) bool // the ground that may have no points; nil is none
	Seed     uint64
	Headless bool // a study: no player will come

	Clock     config.Clock // at the start of the run
	Variables int          // that each person has
}

// Plan is a world's populations, ready to run. It serves one [Manager], once.
type Plan struct {
	catalog     *person.Catalog
	sight       *scene.BVH
	limits      []int // of the pool: each kind's, and then one for all who are placed
	pool        *spawn.Pool
	populations []*population // in the order of their names
}

// NewPlan does all the work, and finds all the mistakes, that need the level. The scope is that of "populations".
func NewPlan(at diag.Scope, populations map[string]Settings, w World) *Plan {
	plan := &Plan{catalog: w.Catalog, sight: w.Sight, limits: limits(w.Catalog, populations)}
	if !fitPool(plan.limits) { // which [Check] has reported
		clear(plan.limits)
		populations = nil
	}
	plan.pool = spawn.NewPool(plan.limits)
	for _, name := range slices.Sorted(maps.Keys(populations)) {
		s := populations[name]
		if s.Own == nil {
			continue
		}
		p := &population{name: name, behavior: s.Behavior, group: s.Group, key: rng.New(w.Seed, rng.Key(name)), plan: plan}
		if p.source = s.Own.lay(at.In(name), p, &w); p.source != nil {
			plan.populations = append(plan.populations, p)
		}
	}
	plan.standPlaced(&w)
	return plan
}

// Slots returns a number that every slot is below, in a run that starts with this plan.
func (p *Plan) Slots() int { return p.pool.Slots() }

func (p *Plan) find(name string) *population {
	for _, population := range p.populations {
		if population.name == name {
			return population
		}
	}
	return nil
}

func (p *Plan) placedKind() int { return len(p.catalog.Kinds) }

func limits(c *person.Catalog, populations map[string]Settings) []int {
	limits := make([]int, len(c.Kinds)+1)
	for _, s := range populations {
		limits[len(c.Kinds)] += s.ownRoom()
	}
	for i := range c.Kinds {
		limits[i] = c.Kinds[i].Max
	}
	return limits
}
