package server

import (
	"bytes"
	"context"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/throng-crowd/throng/internal/gateway/memnet"
	"github.com/throng-crowd/throng/protocol"
	"github.com/throng-crowd/throng/protocol/client"
)

// TestMain keeps the town's bake out of the user's cache.
func TestMain(m *testing.M) {
	cache, err := os.MkdirTemp("", "throng")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(cache)
	os.Setenv("THRONG_CACHE", cache)
	m.Run()
}

const yardWorld = `{
  "scene": {"file": "yard.obj"},
  "start": [0, 0, 0],
  "navmesh": {"cell": 0.3},
  "light": {"quality": "off"},
  "npcs": "npcs.json",
  "populations": {"street": {"kind": "ambient", "density": 0.05}}
}`

// floor returns an OBJ of level ground, 40 m from north to south.
func floor(west, east int) string {
	return fmt.Sprintf("v %[1]d 0 -20\nv %[1]d 0 20\nv %[2]d 0 20\nv %[2]d 0 -20\nf 1 2 3 4\n", west, east)
}

func npcs(scale float32) string {
	return fmt.Sprintf("{\n  \"walker\": {\"scale\": %.2f}\n}", scale)
}

// yard is a small world in a folder of its own, and its server.
type yard struct {
	*Server
	t         *testing.T
	folder    string
	logged    logBuffer
	address   string
	transport func(memnet.Link) *http.Transport
}

type logBuffer struct {
	mu   sync.Mutex
	text bytes.Buffer
	most int // bytes of the latest to keep; zero is all
}

func (b *logBuffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.most > 0 {
		b.text.Next(max(0, b.text.Len()-b.most))
	}
	return b.text.Write(p)
}

func (b *logBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.String()
}

// newYard makes the server, of the yard unless the options name another world, and does not run it.
func newYard(t *testing.T, o Options) *yard {
	y := &yard{t: t, folder: filepath.Join(t.TempDir(), "yard")}
	y.writeAll(y.folder, 1)
	if o.World == "" {
		o.World = y.folder
	}
	o.Logger = slog.New(slog.NewTextHandler(&y.logged, nil))
	var err error
	if y.Server, err = New(t.Context(), o); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { y.Close() })
	return y
}

func (y *yard) writeAll(folder string, scale float32) {
	y.must(os.MkdirAll(folder, 0o755))
	for name, text := range map[string]string{"world.json": yardWorld, "yard.obj": floor(-20, 20), "npcs.json": npcs(scale)} {
		y.must(os.WriteFile(filepath.Join(folder, name), []byte(text), 0o644))
	}
}

func (y *yard) must(err error) {
	y.t.Helper()
	if err != nil {
		y.t.Fatal(err)
	}
}

func (y *yard) path(name string) string { return filepath.Join(y.folder, name) }

// write dates the file a second after what it replaces, since virtual time outruns a file system's clock.
func (y *yard) write(name, text string) {
	old, missing := os.Stat(y.path(name))
	y.must(os.WriteFile(y.path(name), []byte(text), 0o644))
	if missing == nil {
		y.must(os.Chtimes(y.path(name), time.Time{}, old.ModTime().Add(time.Second)))
	}
}

func (y *yard) serve(listener net.Listener) {
	served := make(chan error)
	go func() { served <- y.Serve(y.t.Context(), listener) }()
	y.t.Cleanup(func() { y.must(<-served) })
}

// onLoopback serves the yard in real time, on a real socket.
func onLoopback(t *testing.T, o Options) *yard {
	listener, err := Listen("127.0.0.1:0", o)
	if err != nil {
		t.Fatal(err)
	}
	y := newYard(t, o)
	y.address, y.transport = listener.Addr().String(), func(memnet.Link) *http.Transport { return nil }
	y.serve(listener)
	return y
}

// inMemory serves the yard in virtual time, which also fails the test if any goroutine is left over.
func inMemory(t *testing.T, o Options, test func(*testing.T, *yard)) {
	synctest.Test(t, func(t *testing.T) {
		network := memnet.New()
		t.Cleanup(network.Wait)
		y := newYard(t, o)
		y.address, y.transport = "localhost", network.Transport
		y.serve(network)
		test(t, y)
	})
}

// join returns a player who has a crowd in view.
func (y *yard) join(link memnet.Link) *client.Conn {
	conn, err := client.Dial(y.t.Context(), y.address, client.Options{Token: y.options.Token, Transport: y.transport(link)})
	y.must(err)
	y.t.Cleanup(conn.Close)
	y.await(conn, "a crowd", func(r *protocol.Replica) bool { return r.Len() > 30 })
	return conn
}

func (y *yard) await(conn *client.Conn, what string, ready func(*protocol.Replica) bool) {
	y.t.Helper()
	ctx, cancel := context.WithTimeout(y.t.Context(), time.Minute)
	defer cancel()
	if err := conn.Wait(ctx, ready); err != nil {
		y.t.Fatalf("waiting for %s: %v\n%s", what, err, &y.logged)
	}
}

// scaled reports whether the NPCs in view are drawn at that scale.
func scaled(scale float32) func(*protocol.Replica) bool {
	return func(r *protocol.Replica) bool {
		npcs := 0
		for _, p := range r.Latest(nil) {
			if !p.Player {
				if npcs++; p.Config.Scale != scale {
					return false
				}
			}
		}
		return npcs > 0
	}
}

func noticed(topic, level, words string) func(*protocol.Replica) bool {
	return func(r *protocol.Replica) bool {
		for _, n := range r.Notices() {
			if n.Topic == topic && n.Level == level && strings.Contains(n.Text, words) {
				return true
			}
		}
		return false
	}
}

func calm(r *protocol.Replica) bool { return len(r.Notices()) == 0 }

func holds(conn *client.Conn, test func(*protocol.Replica) bool) (ok bool) {
	conn.View(func(r *protocol.Replica) { ok = test(r) })
	return ok
}

func tickOf(conn *client.Conn) (tick uint32) {
	conn.View(func(r *protocol.Replica) { tick = r.Tick() })
	return tick
}

func latest(conn *client.Conn) map[uint32]protocol.Pose {
	poses := map[uint32]protocol.Pose{}
	conn.View(func(r *protocol.Replica) {
		for _, p := range r.Latest(nil) {
			poses[p.ID] = p
		}
	})
	return poses
}
