package server

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/internal/gateway/memnet"
	"github.com/throng-crowd/throng/protocol"
	"github.com/throng-crowd/throng/protocol/client"
)

const hostToken = "the host's secret"

func (y *yard) dial(o client.Options) *client.Conn {
	o.Transport = y.transport(memnet.Link{})
	conn, err := client.Dial(y.t.Context(), y.address, o)
	y.must(err)
	y.t.Cleanup(conn.Close)
	return conn
}

func liveOf(conn *client.Conn) (live int) {
	conn.View(func(r *protocol.Replica) { live = int(r.Status().Live) })
	return live
}

func TestOneHostGetsCrowdsRoundEightDistantPlayers(t *testing.T) {
	const apart, reach = 200, 30 // metres
	street := writeWorld(t, map[string]string{
		"street.wkt": fmt.Sprintf("POLYGON((-50 -10, %[1]d -10, %[1]d 10, -50 10, -50 -10))", 7*apart+50),
		"world.json": `{"scene": {"file": "street.wkt"}, "light": {"quality": "off"}, "npcs": {"walker": {"max": 600}},
			"populations": {"street": {"kind": "ambient", "density": 0.03, "sight": 18}}}`,
	})
	inMemory(t, Options{World: street, HostToken: hostToken}, func(t *testing.T, y *yard) {
		host := y.dial(client.Options{Role: protocol.RoleHost, Token: hostToken})
		feet := func(key uint32) r3.Vec {
			return r3.Vec{X: float64(key-1) * apart, Y: map[uint32]float64{5: 40}[key]}
		}
		for key := uint32(1); key <= 8; key++ {
			y.must(host.Place(protocol.PlayerPose{Key: key, At: feet(key)}))
		}
		count := func(conn *client.Conn) (round [9]int, players int) {
			time.Sleep(3 * time.Second)
			for _, p := range latest(conn) {
				if key := uint32(p.Position.X/apart + 1.5); !p.Player && max(p.Position.X-feet(key).X, feet(key).X-p.Position.X) < reach {
					round[key]++
				} else if p.Player && (p.Key == key) == (conn == host) && r3.Norm(r3.Sub(p.Position, feet(key))) < 0.01 {
					players++
				}
			}
			return round, players
		}
		round, players := count(host)
		t.Logf("the crowds are %v", round[1:])
		for _, n := range round[1:] { // of the 36 who belong on 60 m of the street
			if n < 25 || n > 47 || players != 8 {
				t.Fatalf("%d players have the crowds %v", players, round[1:])
			}
		}
		host.Drop(8)
		if round, players = count(y.dial(client.Options{Role: protocol.RoleSpectator, Overview: true})); round[8] > 0 || round[7] == 0 || players != 7 {
			t.Errorf("one has left, and %d players have the crowds %v", players, round[1:])
		}
	})
}

func TestOnlyTheHostTokenCommands(t *testing.T) {
	inMemory(t, Options{World: writeCourt(t), HostToken: hostToken}, func(t *testing.T, y *yard) {
		player, inspector := y.dial(client.Options{}), y.dial(client.Options{Role: protocol.RoleSpectator, Token: hostToken})
		spawn := command{Do: protocol.DoSpawn, Name: "guard", At: court(30, 10)}
		guard, err := inspector.Do(t.Context(), spawn)
		y.must(err)
		for _, c := range []command{
			spawn, {Do: protocol.DoPace, Paused: true}, {Do: protocol.DoRoute, At: court(1, 1), To: court(2, 2)},
			{Do: protocol.DoSignal, Name: "alarm", ID: guard.ID}, {Do: protocol.DoSignal, Name: "secret"},
		} {
			if _, err := player.Do(t.Context(), c); !errors.Is(err, protocol.RefusedDenied) {
				t.Errorf("a player's %+v gave %v", c, err)
			}
		}
		time.Sleep(time.Second)
		alarm := command{Do: protocol.DoSignal, Name: "alarm"}
		_, err = player.Do(t.Context(), alarm)
		if _, again := player.Do(t.Context(), alarm); err != nil || !errors.Is(again, protocol.RefusedBusy) {
			t.Errorf("the alarm gave %v, and then %v", err, again)
		}
		a, err := player.Inspect(t.Context(), guard.ID)
		y.must(err)
		if steps := a.Transitions; !a.Pinned || len(steps) != 2 || steps[1].From != "watch/wait" || steps[1].To != "watch/alert" || steps[1].Why != "signal('alarm') || vars.angry" {
			t.Errorf("the guard is %+v", a)
		}
		y.must(player.Place(protocol.PlayerPose{Key: 1}))
		<-player.Done()
		if _, err := player.Do(t.Context(), alarm); !errors.Is(err, client.ErrProtocol) {
			t.Errorf("a player who sent poses ended with %v", err)
		}
	})
}

func TestAnOverviewSeesEverybodyAndGathersNobody(t *testing.T) {
	inMemory(t, Options{World: writeCourt(t)}, func(t *testing.T, y *yard) {
		inspector := y.dial(client.Options{Role: protocol.RoleSpectator, Overview: true, Range: 2})
		inspector.Look(protocol.Camera{Eye: *court(35, 10)})
		if time.Sleep(2 * time.Second); liveOf(inspector) != 0 {
			t.Fatalf("it gathered %d", liveOf(inspector))
		}
		y.dial(client.Options{})
		y.await(inspector, "the player's crowd", func(r *protocol.Replica) bool {
			return r.Status().Live >= 10 && r.Len() == int(r.Status().Live)+1 && r.Status().OneIn == 1
		})
		if w := inspector.World(); len(w.Places) != 3 || !w.Places[0].Closable || w.Places[1].Closable || len(w.Signals) != 2 || w.Bounds[1].X < 1039 {
			t.Errorf("the world is %+v", w)
		}
	})
}
