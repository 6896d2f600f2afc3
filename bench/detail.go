//go:build unix

package main

import (
	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/internal/sim"
	"github.com/throng-crowd/throng/protocol"
	"github.com/throng-crowd/throng/server"
)

// stroller returns where one of twenty players is, who walk along streets 480 m or more apart.
func stroller(player, tick int) r3.Vec {
	return r3.Vec{X: float64(player%5*560-1200) + 1.6*sim.TickSeconds*float64(tick), Z: float64(player/5*640 - 960)}
}

// detail times a server's whole tick, its deltas to a host with twenty players included.
func (b *bench) detail() {
	const people, players, fullDetail, ticks = 500_000, 20, 60, 1200
	heading("500,000 people, 20 players, full detail within 60 m")
	t := newTown(people, fullDetail)
	s := t.serve()
	defer s.Close()
	host := must(s.Host(server.HostOptions{Range: fullDetail}))
	var steps times
	poses := make([]protocol.PlayerPose, players)
	for tick := range warmUp + ticks {
		for i := range poses {
			poses[i] = protocol.PlayerPose{Key: uint32(i + 1), At: stroller(i, tick)}
		}
		check(host.Place(poses...))
		steps.take(s.Step)
		host.View(func(r *protocol.Replica) { b.figures["detail_in_view"] = float64(r.Len()) })
	}
	check(host.Err())
	steps = steps[warmUp:]
	b.row("detail_mean_ms", "a tick, ms", 1e3*steps.mean())
	b.row("detail_p99_ms", "99% of ticks within, ms", 1e3*steps.within(0.99))
	b.row("detail_in_view", "people in view", b.figures["detail_in_view"])
	b.farOff()
}

// farOff compares 10,000 people whom nobody is near with the same people at full detail.
func (b *bench) farOff() {
	var walked [2]gait
	for i, fullDetail := range []float64{60, 0} {
		t := newTown(10_000, fullDetail)
		w, level := t.bake()
		r := start(w, level, 2, warmUp)
		for range 120 {
			r.run(spell)
			walked[i].watch(r)
		}
		r.Close()
	}
	heading("10,000 people far from every player")
	b.walking("far", &walked[0])
	heading("The same people at full detail")
	b.walking("near", &walked[1])
}
