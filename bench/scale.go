//go:build unix

package main

import (
	"fmt"
	"runtime"
)

// warmUp is how many ticks a crowd walks before it is timed: by then it has gathered on the routes.
const warmUp = 400

func (b *bench) threads() {
	heading("Two threads against one")
	for _, people := range []int{10_000, 100_000} {
		t := newTown(people, 0)
		w, level := t.bake()
		one, two := start(w, level, 1, warmUp), start(w, level, 2, warmUp)
		for range 20 {
			one.run(spell)
			two.run(spell)
		}
		b.row(fmt.Sprint("threads_ratio_", people), fmt.Sprint(people, " people: times as fast"), one.ticks.mean()/two.ticks.mean())
		one.Close()
		two.Close()
	}
}

// scale times each size by turns with a crowd of 10,000, so that their ratio holds when the machine's speed drifts.
func (b *bench) scale() {
	heading("The grid town at one density, two threads, full detail")
	small := newTown(10_000, 0)
	w, level := small.bake()
	usual := start(w, level, 2, warmUp)
	defer usual.Close()
	for _, size := range []struct{ people, spells int }{{1000, 100}, {10_000, 100}, {100_000, 60}, {500_000, 6}} {
		t, key := newTown(size.people, 0), fmt.Sprint("scale_", size.people)
		bare := heap()
		w, level := t.bake()
		before := heap()
		r := start(w, level, 2, min(warmUp, 20*size.spells))
		bytes := (heap() - before) / float64(size.people)
		var walked gait
		walked.watch(r)
		for usual.ticks = nil; walked.looks < size.spells; {
			usual.run(spell)
			r.run(spell)
			walked.watch(r)
			runtime.GC() // or the next ticks would share their cores with the collection of what looking has made
		}
		b.row(key+"_us", fmt.Sprint(size.people, " people: µs a tick for each"), r.cost())
		b.row(key+"_relative", "  times that of 10,000", r.cost()/usual.cost())
		b.row(key+"_p99_ms", "  99% of ticks within, ms", 1e3*r.ticks.within(0.99))
		b.row(key+"_bytes", "  bytes for each, beside the level", bytes)
		b.row(key+"_level_bytes", "  and the level's bytes, shared out", (before-bare)/float64(size.people))
		b.walking(key, &walked)
		r.Close()
	}
}

func heap() float64 {
	var m runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&m)
	return float64(m.HeapAlloc)
}
