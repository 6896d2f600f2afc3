//go:build !purego && !amd64.v3

// From GOAMD64=v3 on, the compiler fuses multiplications with additions; but such a build never steps one by one.

package anticipate

import (
	"fmt"
	"reflect"
	"testing"

	"golang.org/x/sys/cpu"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/rng"
)

func TestTheWideStructsFit(t *testing.T) {
	for wide, narrow := range map[uintptr]uintptr{
		reflect.TypeFor[bodies]().Size():            lanes * reflect.TypeFor[Body]().Size(),
		reflect.TypeFor[neighbours]().Elem().Size(): lanes * reflect.TypeFor[neighbour]().Size(),
		3 * 16: reflect.TypeFor[Other]().Size(),
	} {
		if wide != narrow {
			t.Errorf("%d bytes are set aside for %d", wide, narrow)
		}
	}
}

// scatter fills a batch with every sort of plight.
func scatter(b *Batch, r *rng.Stream) {
	often := func(usual, most float32) float32 {
		return [...]float32{usual, usual, r.Between(0, most), most}[r.Uint64()%4]
	}
	vec := func(most float32) geom.Vec2 {
		return geom.Facing(r.Between(0, 7)).Scale([...]float32{0, most, most, r.Between(0, most)}[r.Uint64()%4])
	}
	flag := func() Flag { return Flag(r.Uint64() % 2) }
	sign := func() float32 { return float32(r.IntN(3) - 1) }
	for i := range b.Bodies {
		w := &b.Bodies[i]
		*w = Body{
			Vel: vec(1.5), Manner: Manner{often(0, 1), often(0, 1.5), r.Between(-1, 1), sign()}, Walking: flag(), Stalled: often(0, 35),
			Pos: vec(100), Aim: vec(1).Unit(), Speed: r.Between(0.1, 2), Liking: r.Between(0.5, 2), Rest: often(0, 30),
			Bend: sign(), Radius: r.Between(0.15, 0.3), Rim: Rim{often(0.1, 3), vec(1).Unit(), vec(0.05)},
			Walled: Walled(flag() + flag()), Apart: geom.Vec2{X: 1}, Dt: [...]float32{0.05, 0.05, 0.2, 1}[r.Uint64()%4],
		}
		w.Target, w.Goal = w.Pos.Add(vec(3)), w.Pos.Add(vec(1))
		b.Counts[i] = int32(often(r.Between(0, 6), MostNeighbours))
		w.Close = int32(often(r.Between(0, float32(b.Counts[i])), float32(b.Counts[i])))
		w.Touching = int32(often(0, float32(w.Close)))
		for k := range b.Counts[i] {
			b.Near[i][k] = &Other{
				Pos: w.Pos.Add(geom.Facing(r.Between(0, 7)).Scale(often(r.Between(0.3, 2), 3) * min(1, float32(r.Uint64()%50)))),
				Vel: vec(1.5), Aim: vec(1).Unit(), Goal: w.Goal.Add(vec(1)), Left: r.Between(0, 5), Radius: r.Between(0.15, 0.3),
				Mode: Mode(flag()) * Mode(r.Uint64()%5), Room: float32(flag()) * sign(),
			}
		}
	}
}

func TestEightAtOnceGiveTheSameBitsAsOneByOne(t *testing.T) {
	if !cpu.X86.HasAVX2 {
		t.Skip("this processor has no AVX2")
	}
	r, wide := rng.New(1), new(Batch)
	for round := range 1500 {
		scatter(wide, &r)
		each, n := &Batch{Bodies: wide.Bodies, Near: wide.Near, Counts: wide.Counts}, 1+round%BatchSize
		wide.Step(n)
		each.stepEach(n)
		for i := range wide.Bodies {
			a, b := &wide.Bodies[i], &each.Bodies[i]
			if got, want := fmt.Sprint(a.Vel, a.Manner, a.Walking), fmt.Sprint(b.Vel, b.Manner, b.Walking); got != want || a.Vel != a.Vel.Scale(1) {
				t.Fatalf("round %d, body %d: %s at once, and %s alone; is go generate due?", round, i, got, want)
			}
		}
	}
}
