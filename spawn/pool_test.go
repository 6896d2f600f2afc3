package spawn_test

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/throng-crowd/throng/spawn"
)

func TestFreeAndLiveAddUpToThePoolsSize(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		drawLimits := rapid.SliceOfN(rapid.IntRange(0, 5), 3, 3)
		limits := drawLimits.Draw(t, "limits")
		pool, out := spawn.NewPool(limits), map[int]int{} // kinds by slot
		count := func(kind int) (n int) {
			for _, k := range out {
				if k == kind {
					n++
				}
			}
			return n
		}
		t.Repeat(map[string]func(*rapid.T){
			"check out": func(t *rapid.T) {
				kind := rapid.IntRange(0, 2).Draw(t, "kind")
				slot, ok := pool.CheckOut(kind)
				if _, taken := out[slot]; ok != (count(kind) < limits[kind]) || ok && (taken || slot >= pool.Slots()) {
					t.Fatalf("got slot %d, %v with %v out of %v", slot, ok, out, limits)
				}
				if ok {
					out[slot] = kind
				}
			},
			"check in": func(t *rapid.T) {
				if len(out) == 0 {
					t.Skip()
				}
				slot := rapid.SampledFrom(slices.Sorted(maps.Keys(out))).Draw(t, "slot")
				pool.CheckIn(slot)
				delete(out, slot)
			},
			"resize": func(t *rapid.T) {
				renumber := rapid.Permutation([]int{0, 1, 2}).Draw(t, "renumber")
				limits = drawLimits.Draw(t, "limits")
				pool.Resize(limits, renumber)
				for slot, kind := range out {
					out[slot] = renumber[kind]
				}
			},
			"": func(t *rapid.T) {
				size := 0
				for kind, limit := range limits {
					size += max(limit, count(kind))
				}
				if pool.Live() != len(out) || pool.Free() != size-len(out) || pool.Size() != size {
					t.Fatalf("%d live and %d free of %d; want %d live of %d", pool.Live(), pool.Free(), pool.Size(), len(out), size)
				}
				for slot, want := range out {
					if kind, ok := pool.Kind(slot); !ok || kind != want {
						t.Fatalf("slot %d has kind %d, %v; want %d", slot, kind, ok, want)
					}
				}
			},
		})
	})
}

func TestDrawFollowsTheChancesOfThoseWithRoom(t *testing.T) {
	const draws = 20_000
	pool, random := spawn.NewPool([]int{1, 1, 0, 1}), rand.New(rand.NewPCG(1, 2))
	var counts [4]float64
	for range draws {
		kind, _ := pool.Draw([]float64{3, 1, 50, 0}, random.Float64())
		counts[kind]++
	}
	if math.Abs(counts[0]/draws-0.75) > 0.01 || counts[2]+counts[3] > 0 {
		t.Errorf("drew %v, want 3 : 1 : 0 : 0", counts)
	}
	if kind, ok := pool.Draw([]float64{0, 0, 1, 0}, 0.5); ok {
		t.Errorf("drew the kind %d, though none with a chance has room", kind)
	}
}

func TestCheckingInTwicePanics(t *testing.T) {
	pool := spawn.NewPool([]int{1})
	slot, _ := pool.CheckOut(0)
	pool.CheckIn(slot)
	defer func() {
		if recover() == nil {
			t.Error("no panic")
		}
	}()
	pool.CheckIn(slot)
}
