package validation

import (
	"github.com/paulmach/orb"

	"github.com/throng-crowd/throng/internal/bake"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/sim"
)

// recorder keeps a run's tracks.
type recorder struct {
	tracks
	throughWalls map[uint32]bool // those who stepped through one; only a fine recorder looks

	level *bake.Level
	every uint32 // ticks to a frame
	seen  map[uint32]sighting
}

type sighting struct {
	walker int
	at     geom.Vec3
}

// newRecorder records five frames a second or, if fine, every tick.
func newRecorder(level *bake.Level, fine bool) *recorder {
	r := &recorder{throughWalls: map[uint32]bool{}, level: level, every: 4, seen: map[uint32]sighting{}}
	if fine {
		r.every = 1
	}
	r.rate = 1 / (sim.TickSeconds * float64(r.every))
	return r
}

func (r *recorder) watch(f *sim.Frame) (stop bool) {
	if f.Tick%r.every != 0 {
		return false
	}
	// The walls' own triangles judge a step, and not the navmesh that allowed it.
	chest := geom.Vec3{Y: 1.2}
	for _, p := range f.People {
		last, known := r.seen[p.ID]
		if !known {
			last.walker = len(r.walkers)
			r.walkers = append(r.walkers, walker{id: p.ID, first: int(f.Tick / r.every)})
		} else if r.every == 1 && last.at != p.Pos && r.level.Solids.Blocked(last.at.Add(chest), p.Pos.Add(chest)) {
			r.throughWalls[p.ID] = true
		}
		at, w := r.level.World(p.Pos), &r.walkers[last.walker]
		w.path = append(w.path, orb.Point{at[0], -at[2]})
		r.seen[p.ID] = sighting{last.walker, p.Pos}
	}
	return false
}
