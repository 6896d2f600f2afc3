package editor

import (
	"github.com/throng-crowd/throng/internal/bake"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/spawnpoint"
	"github.com/throng-crowd/throng/spawn"
)

// kind is what a spot is: a kept point, a probe, or one of the rejections.
type kind uint8

const (
	kept kind = iota
	probe
	rejected // the first of them; the others follow in the order of their reasons
)

// kinds is more than there are.
const kinds = 16

func rejectedFor(why spawn.Reason) kind { return rejected + kind(why) }

func (k kind) reason() spawn.Reason { return spawn.Reason(k - rejected) }

// spot is anything that can be clicked.
type spot struct {
	at    geom.Vec3
	index int32 // into the bake's list of its kind
	kind  kind
}

// survey is one bake, sorted for drawing.
type survey struct {
	*bake.Baked
	bounds         geom.Box // of the navmesh
	counts         [kinds]int
	points, probes []*cluster[spot]
	floor          *floor
	shades         []*[27]float32 // of each probe, once it has been in view
}

func newSurvey(b *bake.Baked) *survey {
	s := &survey{Baked: b, bounds: b.Mesh.Bounds(), floor: newFloor(b.Mesh, b.Start)}
	points, probes := pointsOf(b.Points), []spot(nil)
	for i, p := range b.Light.Probes {
		probes = append(probes, spot{p.At, int32(i), probe})
	}
	for _, p := range points {
		s.counts[p.kind]++
	}
	s.counts[probe], s.shades = len(probes), make([]*[27]float32, len(probes))
	small := func(count int, _ geom.Box) bool { return count <= 128 }
	extent := func(p *spot) geom.Box { return geom.Box{Min: p.at, Max: p.at} }
	s.points, s.probes = clusters(points, small, extent, nil), clusters(probes, small, extent, nil)
	return s
}

func pointsOf(set *spawnpoint.Set) []spot {
	spots := make([]spot, 0, len(set.Points)+len(set.Rejected))
	for i, p := range set.Points {
		spots = append(spots, spot{p.Pos, int32(i), kept})
	}
	for i, r := range set.Rejected {
		spots = append(spots, spot{r.At, int32(i), rejectedFor(r.Why)})
	}
	return spots
}
