package game

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/throng-crowd/throng/client-g3n/internal/clienttest"
	"github.com/throng-crowd/throng/client-g3n/internal/frame"
	"github.com/throng-crowd/throng/client-g3n/internal/input"
	"github.com/throng-crowd/throng/client-g3n/internal/link"
	"github.com/throng-crowd/throng/client-g3n/internal/people"
	"github.com/throng-crowd/throng/client-g3n/internal/view"
	"github.com/throng-crowd/throng/internal/gateway/memnet"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/protocol/client"
	"gonum.org/v1/gonum/spatial/r3"
)

// seat is a game that a test plays.
type seat struct {
	*Game
	t       *testing.T
	period  time.Duration // of a frame, at least
	last    time.Time
	seconds float32 // of the last frame
}

// sit joins a server on loopback, in real time, which only a test of file watching needs.
func sit(t *testing.T, url string, o Options) *seat {
	t.Helper()
	return join(t, url, client.Options{}, o)
}

// sitAt joins a server in memory.
func sitAt(t *testing.T, proxy *clienttest.Proxy, o Options) *seat {
	t.Helper()
	return join(t, "localhost", client.Options{Transport: proxy.Transport()}, o)
}

// inMemory runs a test in virtual time, on a server for a [clienttest.World].
func inMemory(t *testing.T, members string, test func(*testing.T, *clienttest.Remote)) {
	synctest.Test(t, func(t *testing.T) { test(t, clienttest.NewRemote(t, clienttest.World(t, members))) })
}

// nearby is a link with no delay.
var nearby memnet.Link

// join looks along +Z, and plays until the level is shown.
func join(t *testing.T, url string, dial client.Options, o Options) *seat {
	t.Helper()
	l, err := link.Open(t.Context(), url, dial)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(l.Close)
	o.FOV, o.Mouse, o.Detail, o.LookAt = view.DefaultFOV, 0.002, people.Fine, &r3.Vec{Y: 1.65, Z: 1000}
	s := &seat{Game: New(l, o), t: t, period: 16 * time.Millisecond, last: time.Now()}
	s.until("the level", s.Playing)
	return s
}

func (s *seat) step(events ...input.Event) *frame.Frame {
	time.Sleep(s.period - time.Since(s.last))
	now := time.Now()
	s.seconds, s.last = float32(now.Sub(s.last).Seconds()), now
	return s.Step(Input{Seconds: s.seconds, Events: events, Width: 1280, Height: 720, Scale: 1})
}

// until plays until something holds. Its limit is only against hanging.
func (s *seat) until(what string, holds func() bool) {
	s.t.Helper()
	for limit := time.Now().Add(5 * time.Minute); !holds(); s.step() {
		if time.Now().After(limit) {
			s.t.Fatalf("waited in vain for %s; the trouble is %v", what, s.Trouble())
		}
	}
}

func (s *seat) feet() geom.Vec3 { return s.body.player.Feet() }

// shows reports whether a banner holds the text.
func (s *seat) shows(text string) bool {
	for _, b := range s.banners(0) {
		if strings.Contains(b.Title+b.Text, text) {
			return true
		}
	}
	return false
}

func down(key input.Key) input.Event { return input.Event{Kind: input.KeyDown, Key: key} }
func up(key input.Key) input.Event   { return input.Event{Kind: input.KeyUp, Key: key} }
