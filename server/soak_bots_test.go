package server

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"net"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/gorilla/websocket"
	"github.com/paulmach/orb"
	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/internal/rng"
	"github.com/throng-crowd/throng/protocol"
	"github.com/throng-crowd/throng/protocol/client"
)

// guest is one of a soak's bots.
type guest struct {
	*soak
	ctx    context.Context
	random rng.Stream
}

// visits are what a bot does, one after another.
var visits = []func(*guest) error{
	(*guest).stroll, (*guest).resume, (*guest).lag, (*guest).babble, (*guest).stroll, (*guest).vanish, (*guest).resume, (*guest).stopReading,
}

func (s *soak) haunt(ctx context.Context, i int) {
	g := guest{s, ctx, rng.New(uint64(i))}
	sleep(ctx, time.Duration(i)*10*time.Millisecond) // within the listener's backlog
	for visit := visits[i%len(visits)]; ctx.Err() == nil; visit = visits[g.random.IntN(len(visits))] {
		s.fault(visit(&g))
	}
}

func (g *guest) while() time.Duration {
	return time.Duration(float64(g.scale) * (0.25 + g.random.Float64()))
}

// tap is a socket whose reading can be held up.
type tap struct {
	net.Conn
	shut sync.Mutex
}

func (t *tap) Read(p []byte) (int, error) {
	n, err := t.Conn.Read(p)
	t.shut.Lock()
	defer t.shut.Unlock()
	return n, err
}

// walker is a player whose socket is within reach.
type walker struct {
	*client.Conn
	socket *tap
}

// play joins, and walks for a while. It runs until the replica has been checked once, even past the soak's end.
func (g *guest) play(resume string) (w walker, err error) {
	w.socket = new(tap)
	transport := &http.Transport{DialContext: func(ctx context.Context, network, address string) (_ net.Conn, err error) {
		w.socket.Conn, err = new(net.Dialer).DialContext(ctx, network, address)
		return w.socket, err
	}}
	if w.Conn, err = client.Dial(g.t.Context(), g.address, client.Options{Token: g.options.Token, Resume: resume, Transport: transport}); err != nil {
		return w, err
	}
	g.joins.Add(1)
	if err = g.walk(w.Conn); err != nil {
		w.Close()
	}
	return w, err
}

func (g *guest) walk(conn *client.Conn) (err error) {
	intent, end, checked := protocol.Intent{Forward: 127}, time.Now().Add(g.while()), false
	for i := 0; err == nil && (!checked || g.ctx.Err() == nil && time.Now().Before(end)); i++ {
		if i%60 == 0 {
			intent.Yaw, intent.Run = uint16(g.random.Uint64()), g.random.IntN(2) == 0
		}
		conn.Move(intent)
		time.Sleep(tickLength)
		if err = conn.Err(); err != nil || checked && i%10 != 0 {
			continue
		}
		var people int
		conn.Events()
		if conn.View(func(r *protocol.Replica) { people, err = g.truth.check(r, conn.Welcome().Tiers) }); people > 0 {
			checked = true
			g.replicas.Add(1)
			g.poses.Add(int64(people))
		} else if time.Since(end) > time.Minute {
			err = errors.New("a replica never caught up")
		}
	}
	return err
}

func (g *guest) goodbye(w walker, err error) error {
	if err == nil {
		g.goodbyes.Add(1)
		w.Close()
	}
	return err
}

func (g *guest) drop(w walker) {
	g.drops.Add(1)
	w.socket.Close()
	<-w.Done()
	w.Close()
}

// abandon notes a body that may wait for its player, and forgets those that can no longer.
func (g *guest) abandon(secret string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	maps.DeleteFunc(g.abandoned, func(_ string, at time.Time) bool { return time.Since(at) > 35*time.Second })
	g.abandoned[secret] = time.Now()
}

func (g *guest) stroll() error { return g.goodbye(g.play("")) }

func (g *guest) vanish() error {
	w, err := g.play("")
	if err == nil {
		g.drop(w)
		g.abandon(w.Welcome().Resume)
	}
	return err
}

func (g *guest) resume() error {
	before, err := g.play("")
	if err != nil {
		return err
	}
	g.drop(before)
	sleep(g.ctx, g.while()/4)
	after, err := g.play(before.Welcome().Resume)
	if g.goodbye(after, err) != nil {
		return err
	}
	was, _ := selfOf(before.Conn)
	// A reload takes the body out of a replica until the next delta.
	if is, _ := selfOf(after.Conn); !after.Welcome().Resumed || is.ID != was.ID && is.ID != 0 && was.ID != 0 {
		return fmt.Errorf("player %d came back as %d", was.ID, is.ID)
	}
	g.resumes.Add(1)
	return nil
}

// lag stops reading for long enough that deltas stop, and must then be brought up to date.
func (g *guest) lag() error {
	w, err := g.play("")
	if err != nil {
		return err
	}
	defer w.Close()
	g.stalls.Add(1)
	w.socket.shut.Lock()
	sleep(g.ctx, 3*time.Second)
	w.socket.shut.Unlock()
	now := g.gauges.tick.Load()
	if err := w.Wait(g.t.Context(), func(r *protocol.Replica) bool { return r.Tick() >= now }); err != nil {
		return err
	}
	return g.goodbye(w, g.walk(w.Conn))
}

// bare joins with nothing but a socket, and returns the secret of its body.
func (g *guest) bare() (socket *websocket.Conn, secret string, err error) {
	if socket, _, err = (&websocket.Dialer{Subprotocols: []string{protocol.Subprotocol}}).Dial("ws://"+g.address+"/ws", nil); err != nil {
		return nil, "", err
	}
	socket.WriteMessage(websocket.BinaryMessage, encoded(&protocol.Hello{Role: protocol.RolePlayer, Token: g.options.Token}))
	_, data, err := socket.ReadMessage()
	m, _ := new(protocol.Decoder).Decode(data)
	welcome, ok := m.(*protocol.Welcome)
	if !ok {
		socket.Close()
		return nil, "", fmt.Errorf("no welcome came: %w", err)
	}
	g.joins.Add(1)
	return socket, welcome.Resume, nil
}

func encoded(m protocol.Message) []byte { return new(protocol.Encoder).Append(nil, m) }

// stopReading never reads again, though it keeps talking, until the server closes it.
func (g *guest) stopReading() error {
	socket, secret, err := g.bare()
	if err != nil {
		return err
	}
	defer g.abandon(secret)
	defer socket.Close()
	g.stalls.Add(1)
	for began := time.Now(); sleep(g.ctx, time.Second); {
		if socket.WriteMessage(websocket.BinaryMessage, encoded(&protocol.Ping{})) != nil {
			g.stallsClosed.Add(1)
			break
		}
		if time.Since(began) > 90*time.Second {
			return errors.New("a client that stopped reading was never closed")
		}
	}
	return nil
}

// babble sends messages with a byte changed at random, and then one that is surely wrong. It must be told why it is closed.
func (g *guest) babble() error {
	socket, _, err := g.bare()
	if err != nil {
		return err
	}
	defer socket.Close()
	g.malformed.Add(1)
	for seq := range uint32(g.random.IntN(4)) {
		data := encoded([]protocol.Message{
			&protocol.Intent{Seq: seq + 1, Forward: 127, Pitch: 1}, &protocol.Camera{Eye: r3.Vec{X: 1.5}}, &protocol.Inspect{ID: 9}, &protocol.Command{N: 1, Do: protocol.DoRemove, ID: 9},
		}[g.random.IntN(4)])
		data[g.random.IntN(len(data))] = byte(g.random.Uint64())
		socket.WriteMessage(websocket.BinaryMessage, data)
	}
	socket.WriteMessage(websocket.BinaryMessage, [][]byte{
		encoded(&protocol.Intent{Seq: 9, Pitch: float32(math.NaN())}), encoded(&protocol.Ack{N: 1 << 30}),
		make([]byte, 64<<10), []byte("\xdf\xff\xff\xff\xff"), []byte(strings.Repeat("\x81\xa1x", 1000)),
	}[g.random.IntN(5)])
	for socket.SetReadDeadline(time.Now().Add(time.Minute)); err == nil; {
		_, _, err = socket.NextReader()
	}
	if closed, ok := errors.AsType[*websocket.CloseError](err); !ok || closed.Text == "" || closed.Code == websocket.CloseAbnormalClosure {
		return fmt.Errorf("a malformed message got no reason: %w", err)
	}
	sleep(g.ctx, g.while()/10)
	return nil
}

// command is a host that comes and goes, and leaves a player and a pinned NPC behind each time.
func (s *soak) command(ctx context.Context) {
	for first := true; ctx.Err() == nil; first = false {
		host, err := client.Dial(s.t.Context(), s.address, client.Options{Role: protocol.RoleHost, Token: s.options.HostToken})
		if s.fault(err); err != nil {
			return
		}
		start := host.World().Start
		s.fault(host.Place(protocol.PlayerPose{Key: 1, At: r3.Add(start, r3.Vec{X: 10})}))
		spawned, err := host.Do(s.t.Context(), protocol.Command{Do: protocol.DoSpawn, Name: "adult", At: &start})
		if s.commands.Add(1); err == nil {
			_, err = host.Do(s.t.Context(), protocol.Command{Do: protocol.DoStand, ID: spawned.ID})
			s.commands.Add(1)
		}
		if s.fault(host.Err()); err != nil {
			s.t.Log(err) // a full pool, say
		}
		if first {
			s.dropCrate(host)
		}
		sleep(ctx, s.scale)
		host.Close()
	}
}

// dropCrate places an obstacle and lifts it. That is done only at the start: routes round it are kept while it
// stands, and the heap is to be weighed without them.
func (s *soak) dropCrate(host *client.Conn) {
	start := host.World().Start
	east, north := start.X+2, -start.Z
	crate := orb.Polygon{{{east, north}, {east + 1, north}, {east, north + 1}}}
	for _, c := range []protocol.Command{
		{Do: protocol.DoClose, Name: "crate", Area: crate, Heights: &[2]float64{start.Y - 1, start.Y + 1}}, {Do: protocol.DoOpen, Name: "crate"},
	} {
		_, err := host.Do(s.t.Context(), c)
		s.fault(err)
		s.commands.Add(1)
	}
}
