package crowd

import (
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/navmesh/meshtest"
	"github.com/throng-crowd/throng/internal/scene"
	"github.com/throng-crowd/throng/internal/scene/shape"
)

const (
	dt   = 0.05
	body = 0.22
	pace = 1.34
)

// rig is a crowd on a small level, with measures of how well it walks.
type rig struct {
	*Crowd
	t       meshtest.T
	n       int32
	seconds float32
	closest float32 // that any two have been, centre to centre
}

func newRig(t meshtest.T, meshes ...scene.Mesh) *rig {
	if len(meshes) == 0 {
		meshes = []scene.Mesh{shape.Floor(-30, -30, 30, 30, 0)}
	}
	return rigOn(t, meshtest.Bake(t, meshes...), Settings{})
}

func rigOn(t meshtest.T, m *navmesh.Mesh, s Settings) *rig {
	return &rig{Crowd: New(m, s, 1000, nil), t: t, closest: 100}
}

func (r *rig) point(x, z float32) navmesh.Point { return meshtest.At(r.t, r.mesh, x, 0, z) }

func (r *rig) stander(x, z float32) int32 {
	r.Add(r.n, Body{ID: uint32(r.n + 1), At: r.point(x, z), Radius: body})
	r.n++
	return r.n - 1
}

func (r *rig) walker(x, z, toX, toZ float32) int32 {
	slot := r.stander(x, z)
	*r.Intent(slot) = Intent{Go: true, Goal: r.point(toX, toZ), Speed: pace, Within: 0.3}
	return slot
}

func (r *rig) step() {
	r.Step(dt)
	r.seconds += dt
	var near []int32
	for slot := range r.n {
		if !r.walkers[slot].live {
			continue
		}
		near = r.Near(r.At(slot), 1, near[:0])
		for _, other := range near {
			if other != slot {
				r.closest = min(r.closest, r.At(slot).Pos.Dist(r.At(other).Pos))
			}
		}
	}
}

func (r *rig) underWay() (n int) {
	for slot := range r.n {
		if s := r.Status(slot); r.walkers[slot].live && s != Arrived && s != Idle {
			n++
		}
	}
	return n
}

// finish steps until everybody has arrived, which must be within so many seconds.
func (r *rig) finish(within float32) {
	r.t.Helper()
	for r.underWay() > 0 {
		if r.step(); r.seconds > within {
			r.t.Fatalf("%d of %d are still under way after %g s", r.underWay(), r.n, within)
		}
	}
}

func (r *rig) wantApart(least float32) {
	r.t.Helper()
	if r.closest < least {
		r.t.Fatalf("two came within %.3f m, want at least %.3f", r.closest, least)
	}
}

func (r *rig) flat(slot int32) geom.Vec2 { return r.At(slot).Pos.Flat() }
