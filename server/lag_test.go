package server

import (
	"math"
	"strings"
	"testing"
	"time"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/internal/avatar"
	"github.com/throng-crowd/throng/internal/bake"
	"github.com/throng-crowd/throng/internal/bots"
	"github.com/throng-crowd/throng/internal/gateway/memnet"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/protocol"
	"github.com/throng-crowd/throng/protocol/client"
)

// badLink adds 150 to 250 ms each way.
var badLink = memnet.Link{Delay: 150 * time.Millisecond, Jitter: 100 * time.Millisecond, Seed: 1}

func pointOf(self protocol.Self) navmesh.Point {
	return navmesh.Point{Pos: geom.Vec3{X: self.At[0], Y: self.At[1], Z: self.At[2]}, Poly: self.Poly}
}

func TestAPredictingPlayerIsNeverPulledBack(t *testing.T) {
	inMemory(t, Options{}, func(t *testing.T, y *yard) {
		conn := y.join(badLink)
		data, err := conn.Fetch(t.Context(), conn.World().Bake)
		y.must(err)
		baked, err := bake.Decode(data)
		y.must(err)
		var p client.Prediction
		conn.Predict(&p)
		settings := avatar.Settings{Walk: p.World.Avatar.Walk, Run: p.World.Avatar.Run}
		guesses, walled := []navmesh.Point{pointOf(p.Self)}, false
		for tick := range 600 {
			in := avatar.Intent{Forward: int8(127 * min(1, tick/20%8)), Run: true, Yaw: uint16(60 * tick)}
			if _, sent := conn.Move(protocol.Intent{Forward: in.Forward, Run: in.Run, Yaw: in.Yaw}); !sent {
				t.Fatalf("intent %d was held back", tick+1)
			}
			guess := avatar.Step(baked.Mesh, guesses[tick], in, settings, TickSeconds)
			guesses, walled = append(guesses, guess), walled || max(geom.Abs(guess.Pos.X), geom.Abs(guess.Pos.Z)) > 19
			time.Sleep(tickLength)
			if conn.Predict(&p); pointOf(p.Self) != guesses[p.Self.Seq] {
				t.Fatalf("after intent %d the server has %v, and the client guessed %v", p.Self.Seq, p.Self, guesses[p.Self.Seq])
			}
			if len(p.Unapplied) > 13 {
				t.Fatalf("%d intents await the server, on a round trip of at most 10 ticks", len(p.Unapplied))
			}
		}
		if !walled {
			t.Error("the walk never met the edge")
		}
	})
}

func TestNobodySnapsOrGlidesOnABadLink(t *testing.T) {
	inMemory(t, Options{}, func(t *testing.T, y *yard) {
		// A runner in a long street, with a small pool, has every slot used again and again.
		y.write("yard.obj", floor(-20, 300))
		y.write("npcs.json", `{"walker": {"max": 100, "speed": {"mean": 1.3, "max": 1.8}}}`)
		y.write("world.json", strings.Replace(yardWorld, `"density"`, `"sight": 10, "density"`, 1))
		y.must(y.Reload(t.Context()))
		conn := y.join(badLink)
		const frame = time.Second / 60
		fastest := map[bool]float64{false: 1.8 + 2, true: 2 * 4.5} // m/s of an NPC and of a player, with a correction
		last, everyone := map[uint32]r3.Vec{}, map[uint32]bool{}
		for i := range 60 * 50 {
			if time.Sleep(frame); i%3 == 0 {
				conn.Move(protocol.Intent{Forward: 127, Run: true, Yaw: 1 << 14})
			}
			poses, tick := conn.Poses(nil)
			now := map[uint32]r3.Vec{}
			for _, p := range poses {
				if from, ok := last[p.ID]; ok && r3.Norm(r3.Sub(p.Position, from)) > fastest[p.Player]*frame.Seconds() {
					t.Fatalf("at tick %.1f %+v came from %v in a frame", tick, p, from)
				}
				now[p.ID], everyone[p.ID] = p.Position, true
			}
			last = now
		}
		if len(everyone) < 3*100 {
			t.Errorf("only %d people came out of a pool of 100", len(everyone))
		}
	})
}

func TestBotsInTheTownCostUnder30BytesASecondForEachNPC(t *testing.T) {
	inMemory(t, Options{World: "town", Light: "off", Token: "sesame"}, func(t *testing.T, y *yard) {
		options := bots.Options{URL: y.address, Players: 3, For: 40 * time.Second, Transport: y.transport(memnet.Link{Delay: 20 * time.Millisecond})}
		if report, err := bots.Run(t.Context(), options); err == nil {
			t.Errorf("without the token: %v", report)
		}
		options.Token = "sesame"
		r, err := bots.Run(t.Context(), options)
		y.must(err)
		t.Logf("\n%v", r)
		if r.Joined != 3 || len(r.Errors) > 0 || r.Metres < 40 || r.InView < 100 || r.PerNPC > 30 {
			t.Error("that will not do")
		}
		if r.Ping.Median != 40 || r.Delay.Median < 40 || r.Delay.P99 > 40+2*50 {
			t.Error("the times do not fit a round trip of 40 ms")
		}
		// Beyond the messages there are only the WebSocket's headers and handshake.
		if counted := float64(y.gateway.Stats().Sent) / 3 / r.Seconds; math.Abs(r.Received/counted-1) > 0.04 {
			t.Errorf("the server counted %.0f bytes a second", counted)
		}
	})
}

func TestBotsReportAServerThatGoesAway(t *testing.T) {
	inMemory(t, Options{}, func(t *testing.T, y *yard) {
		time.AfterFunc(2*time.Second, func() { y.Close() })
		r, err := bots.Run(t.Context(), bots.Options{URL: y.address, Players: 2, For: time.Hour, Transport: y.transport(memnet.Link{})})
		y.must(err)
		want := bots.Failure{Players: 2, Message: "ws://localhost/ws: connection lost: the server is shutting down"}
		if len(r.Errors) != 1 || r.Errors[0] != want || math.Abs(r.Seconds-2) > 0.06 {
			t.Errorf("got\n%v", r)
		}
	})
}
