package server

import (
	"context"
	"errors"
	"net"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/internal/gateway/memnet"
	"github.com/throng-crowd/throng/protocol"
	"github.com/throng-crowd/throng/protocol/client"
)

// frail is a client whose link can be cut, or can go dead with neither end being told.
type frail struct {
	*client.Conn
	link *deadLink
}

type deadLink struct {
	net.Conn
	dead atomic.Bool
}

func (l *deadLink) Write(p []byte) (int, error) {
	if l.dead.Load() {
		return len(p), nil
	}
	return l.Conn.Write(p)
}

func (l *deadLink) Close() error {
	if l.dead.Load() {
		return l.SetReadDeadline(time.Now())
	}
	return l.Conn.Close()
}

func (y *yard) dialFrail(o client.Options) (f frail, err error) {
	o.Transport = &http.Transport{DialContext: func(ctx context.Context, network, address string) (net.Conn, error) {
		conn, err := y.transport(memnet.Link{Delay: time.Millisecond}).DialContext(ctx, network, address)
		f.link = &deadLink{Conn: conn}
		y.t.Cleanup(func() { conn.Close() })
		return f.link, err
	}}
	if f.Conn, err = client.Dial(y.t.Context(), y.address, o); err == nil {
		y.t.Cleanup(f.Close)
	}
	return f, err
}

// walker joins, and walks a second to the north-east. It returns where the body was first seen.
func (y *yard) walker(resume string) (f frail, first protocol.Self, feet r3.Vec) {
	f, err := y.dialFrail(client.Options{Resume: resume, Token: y.options.Token})
	y.must(err)
	y.await(f.Conn, "a body", func(r *protocol.Replica) (ok bool) { first, feet, ok = r.Self(); return ok })
	for range 20 {
		f.Move(protocol.Intent{Forward: 127, Yaw: 24576})
		time.Sleep(tickLength)
	}
	y.await(f.Conn, "the walk", func(r *protocol.Replica) bool { self, _, _ := r.Self(); return self.Seq == 20 })
	return f, first, feet
}

func selfOf(conn *client.Conn) (self protocol.Self, feet r3.Vec) {
	conn.View(func(r *protocol.Replica) { self, feet, _ = r.Self() })
	return self, feet
}

func playersSeenBy(conn *client.Conn) (n int) {
	for _, p := range latest(conn) {
		if p.Player {
			n++
		}
	}
	return n
}

func TestADroppedPlayerResumesWithin30Seconds(t *testing.T) {
	cut := func(f frail) { f.link.Close() }
	for name, c := range map[string]struct {
		end     func(frail)
		away    time.Duration
		resumes bool
	}{
		"at once":                   {cut, 0, true},
		"just in time":              {cut, 29 * time.Second, true},
		"too late":                  {cut, 31 * time.Second, false},
		"before the server notices": {func(f frail) { f.link.dead.Store(true) }, 2 * time.Second, true},
		"after the server gave up":  {func(f frail) { f.link.dead.Store(true) }, 50 * time.Second, true},
		"after saying goodbye":      {func(f frail) { f.Close() }, time.Second, false},
		"after breaking a rule":     {func(f frail) { f.Move(protocol.Intent{Pitch: 9}) }, 2 * time.Second, false},
	} {
		t.Run(name, func(t *testing.T) {
			inMemory(t, Options{NoWatch: true}, func(t *testing.T, y *yard) {
				before, _, _ := y.walker("")
				was, left := selfOf(before.Conn)
				c.end(before)
				time.Sleep(c.away)

				after, is, found := y.walker(before.Welcome().Resume)
				if after.Welcome().Resumed != c.resumes || (is.ID == was.ID) != c.resumes || (found == left) != c.resumes {
					t.Errorf("body %d was left at %v, and %d found at %v; resumed: %v", was.ID, left, is.ID, found, after.Welcome().Resumed)
				}
				if _, feet := selfOf(after.Conn); is.Seq != 0 || r3.Norm(r3.Sub(feet, found)) < 1.5 || playersSeenBy(after.Conn) != 1 {
					t.Errorf("it began at intent %d, walked from %v to %v, and sees %d players", is.Seq, found, feet, playersSeenBy(after.Conn))
				}
				if before.Err() == nil || strings.Contains(y.logged.String(), before.Welcome().Resume) {
					t.Errorf("the old connection has %v, and the log:\n%s", before.Err(), &y.logged)
				}
			})
		})
	}
}

func TestABodyWaitsThroughAReloadAndAPause(t *testing.T) {
	inMemory(t, Options{NoWatch: true}, func(t *testing.T, y *yard) {
		watcher := y.join(memnet.Link{})
		before, was, _ := y.walker("")
		_, left := selfOf(before.Conn)
		before.link.Close()
		y.write("yard.obj", floor(-20, 40))
		y.must(y.Reload(t.Context()))
		y.SetPaused(true)
		time.Sleep(5 * time.Second)
		expect(t, get(y.Handler(), "/metrics"), 200, "throng_absent_players 1\n", "throng_players 1\n", `throng_closes_total{code="1006"} 1`)

		after, err := y.dialFrail(client.Options{Resume: before.Welcome().Resume})
		y.must(err)
		time.Sleep(time.Second)
		if is, found := selfOf(after.Conn); is.ID != was.ID || r3.Norm(r3.Sub(found, left)) > 0.01 {
			t.Errorf("body %d was left at %v, and %d found at %v", was.ID, left, is.ID, found)
		}
		after.link.Close()
		if time.Sleep(31 * time.Second); playersSeenBy(watcher) != 1 {
			t.Error("the body outstays its time in a paused world")
		}
	})
}

func TestResumingNeedsBothSecretsAndNoFreePlace(t *testing.T) {
	inMemory(t, Options{NoWatch: true, Token: "sesame", MaxClients: 2}, func(t *testing.T, y *yard) {
		first, was, _ := y.walker("")
		secret := first.Welcome().Resume
		if _, err := y.dialFrail(client.Options{Resume: secret}); !errors.Is(err, client.ErrRefused) {
			t.Errorf("without the token: %v", err)
		}
		second, other, _ := y.walker(secret[1:])
		if other.ID == was.ID || first.Err() != nil || second.Welcome().Resume == secret {
			t.Errorf("a wrong secret gave body %d, and left the owner with %v", other.ID, first.Err())
		}
		if _, err := y.dialFrail(client.Options{Token: "sesame"}); err == nil || !strings.Contains(err.Error(), "full, at 2") {
			t.Errorf("a third: %v", err)
		}
		if _, is, _ := y.walker(secret); is.ID != was.ID || !errors.Is(first.Err(), client.ErrRefused) {
			t.Errorf("on a full server the owner got body %d, and the old connection %v", is.ID, first.Err())
		}

		// Somebody who is here comes before somebody who may come back.
		second.link.Close()
		time.Sleep(time.Second)
		if third, _, _ := y.walker(""); playersSeenBy(third.Conn) != 2 || y.gateway.Stats().Absent != 0 {
			t.Errorf("there are %d bodies, and %+v", playersSeenBy(third.Conn), y.gateway.Stats())
		}
	})
}

// A player runs at a thin wall in bursts, with the longest stick that the wire carries, and resumes between them.
func TestNoTimingOfIntentsIsFasterOrPassesAWall(t *testing.T) {
	inMemory(t, Options{NoWatch: true}, func(t *testing.T, y *yard) {
		const wall = 15
		y.write("yard.obj", floor(-20, 20)+"v 15 0 -20\nv 15 0 20\nv 15 3 20\nv 15 3 -20\nf 5 6 7 8\n")
		y.must(y.Reload(t.Context()))
		var (
			feet   r3.Vec
			secret string
		)
		began := time.Now()
		for round := range 12 {
			f, err := y.dialFrail(client.Options{Resume: secret})
			y.must(err)
			secret = f.Welcome().Resume
			for _, pause := range []int{round % 5 * 3, 1, 1, 4} {
				time.Sleep(time.Duration(pause) * tickLength)
				for range 64 {
					f.Move(protocol.Intent{Forward: 127, Right: 127, Run: true, Yaw: 24576})
				}
				_, feet = selfOf(f.Conn)
				if most := f.World().Avatar.Run * (time.Since(began) + tickLength).Seconds(); r3.Norm(feet) > most || feet.X > wall {
					t.Fatalf("after %v the player is at %v", time.Since(began), feet)
				}
			}
			f.link.Close()
		}
		if feet.X < wall-1 {
			t.Errorf("the player never reached the wall: %v", feet)
		}
	})
}
