package crowd

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/rng"
)

func TestTheGridCatchesExactlyThoseInACircle(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n, side := rapid.IntRange(0, 400).Draw(t, "discs"), rapid.Float32Range(1, 150).Draw(t, "side")
		r, g := rng.New(rapid.Uint64().Draw(t, "seed")), grid{level: geom.Vec2{X: side, Z: side}}
		anywhere := func() geom.Vec2 { return geom.Vec2{X: r.Between(-side/2, side/2), Z: r.Between(-side/2, side/2)} }
		g.reserve(n)
		discs, cells := make([]disc, n), make([]int32, n)
		for i := range discs {
			discs[i].Pos = anywhere()
			cells[i] = g.cellOf(squareOf(discs[i].Pos))
		}
		g.sort(cells)
		for i, d := range discs {
			g.discs[cells[i]] = d
		}
		g.finish(0, 0, n)
		for range 20 {
			var got catch
			centre, radius, want := anywhere(), r.Between(0, 8), 0
			g.within(centre, radius, &got)
			for _, d := range discs {
				want += int(flag(d.Pos.Sub(centre).Len2() < radius*radius))
			}
			each := catch{centre: centre, radius2: radius * radius}
			first, second := g.blocks(centre, radius)
			g.scanEach(&first, &each)
			g.scanEach(&second, &each)
			if kept := min(want, mostCaught); got.found != want || each.found != want || !slices.Equal(got.discs[:kept], each.discs[:kept]) {
				t.Fatalf("%d are in the circle; it caught %v, and one by one %v", want, got, each)
			}
		}
	})
}
