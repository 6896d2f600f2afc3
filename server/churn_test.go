package server

import (
	"fmt"
	"sync"
	"testing"
	"time"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/internal/gateway/memnet"
	"github.com/throng-crowd/throng/internal/rng"
	"github.com/throng-crowd/throng/protocol"
	"github.com/throng-crowd/throng/protocol/client"
)

// visit joins, wanders for up to two seconds, and leaves.
func visit(y *yard, random *rng.Stream) error {
	link := memnet.Link{Jitter: time.Duration(random.IntN(300)) * time.Millisecond, Seed: random.Uint64()}
	role := []protocol.Role{protocol.RolePlayer, protocol.RoleSpectator}[random.IntN(2)]
	conn, err := client.Dial(y.t.Context(), y.address, client.Options{Role: role, Transport: y.transport(link)})
	if err != nil {
		return err
	}
	defer conn.Close()
	for range random.IntN(40) {
		if role == protocol.RolePlayer {
			conn.Move(protocol.Intent{Forward: 127, Run: true, Yaw: uint16(random.Uint64())})
		}
		conn.Look(protocol.Camera{Eye: r3.Vec{X: 200 * random.Float64()}, Off: random.IntN(4) == 0})
		time.Sleep(tickLength)
	}
	return conn.Err()
}

func TestReplicasHoldThroughJoinsDropsPausesAndReloads(t *testing.T) {
	inMemory(t, Options{NoWatch: true}, func(t *testing.T, y *yard) {
		resident := y.join(badLink)
		var visitors sync.WaitGroup
		for i := range uint64(8) {
			visitors.Go(func() {
				random := rng.New(i)
				for range 12 {
					if err := visit(y, &random); err != nil {
						t.Error(err)
					}
				}
			})
		}
		for i := range 24 {
			y.write("npcs.json", []string{npcs(1), `{"a": {}, "walker": {}, "z": {"model": "child"}}`, `{"b": {"max": 40}}`}[i%3])
			y.write("yard.obj", floor(-20, 20+i/4*6))
			y.must(y.Reload(t.Context()))
			y.SetPaused(i%5 == 1)
			y.must(y.SetSpeed([]float64{4, 1}[i%2]))
			time.Sleep(500 * time.Millisecond)
		}
		visitors.Wait()
		time.Sleep(2 * time.Second)
		y.SetPaused(true)
		time.Sleep(time.Second)

		// One who has just come has been through none of it.
		conn, err := client.Dial(t.Context(), y.address, client.Options{Transport: y.transport(memnet.Link{})})
		y.must(err)
		defer conn.Close()
		time.Sleep(time.Second)
		got, want := latest(resident), latest(conn)
		if stats := y.gateway.Stats(); len(got) != len(want) || len(want) != int(y.gauges.live.Load())+2 || stats.Players != 2 || stats.Spectators != 0 {
			t.Fatalf("the replicas have %d and %d people, of %d NPCs and %+v: %v", len(got), len(want), y.gauges.live.Load(), stats, resident.Err())
		}
		names := func(p protocol.Pose) string { return fmt.Sprint(p.Config.Name, p.State, p.Clip, p.Appearance) }
		for id, p := range want {
			if r3.Norm(r3.Sub(got[id].Position, p.Position)) > 2*0.25 || names(got[id]) != names(p) {
				t.Errorf("the resident has %+v, and the newcomer %+v", got[id], p)
			}
		}
	})
}
