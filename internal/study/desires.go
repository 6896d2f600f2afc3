package study

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/paulmach/orb"

	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/study/record"
)

// mostDesires bounds the searches at the end of a run.
const mostDesires = 1000

// desires gives the shortest ways between the places that most trips joined. Only a map has paths to hold them against.
func (r *run) desires(ctx context.Context, to func(record.Desire)) error {
	if r.level.Scene.Map == nil || len(r.pairs) == 0 {
		return nil
	}
	pairs := slices.SortedFunc(maps.Keys(r.pairs), func(a, b [2]string) int {
		return cmp.Or(cmp.Compare(r.pairs[b], r.pairs[a]), slices.Compare(a[:], b[:]))
	})
	ends, searcher := r.placePoints(), navmesh.NewSearcher(r.level.Mesh)
	for _, pair := range pairs[:min(len(pairs), mostDesires)] {
		if err := ctx.Err(); err != nil {
			return err
		}
		a, hasA := ends[pair[0]]
		b, hasB := ends[pair[1]]
		if !hasA || !hasB {
			continue
		}
		if corners, ok := searcher.Shortest(a, b, nil); ok {
			line := make(orb.LineString, len(corners))
			for i, corner := range corners {
				line[i] = r.inPlan(corner.Pos)
			}
			to(record.Desire{From: pair[0], To: pair[1], Trips: r.pairs[pair], Route: record.LineOf(line)})
		}
	}
	return nil
}

// placePoints returns where each place is on the level's own mesh, which no closure has cut.
func (r *run) placePoints() map[string]navmesh.Point {
	points, places := map[string]navmesh.Point{}, r.sim.Places().Places
	for i := range places {
		goal, _ := places[i].Nearest(places[i].Middle)
		if p, ok := r.level.Mesh.Nearest(goal.Pos, navmesh.Reach{Across: 1, Vertical: 1}); ok {
			points[places[i].Name] = p
		}
	}
	return points
}
