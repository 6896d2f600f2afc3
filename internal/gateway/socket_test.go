package gateway

import (
	"cmp"
	"context"
	"errors"
	"math"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gorilla/websocket"
	"github.com/vmihailenco/msgpack/v5"

	"github.com/throng-crowd/throng/internal/gateway/memnet"
	"github.com/throng-crowd/throng/protocol"
	"github.com/throng-crowd/throng/protocol/client"
)

// wired is a stage that ticks, and takes sockets on a network in memory.
type wired struct {
	*stage
	*testing.T
	transport *http.Transport
}

// onWire runs a test in virtual time, which also fails it if any goroutine is left over.
func onWire(t *testing.T, o Options, test func(w wired)) {
	synctest.Test(t, func(t *testing.T) {
		s, network := newStage(t, o), memnet.New()
		s.scatter(20, 30)
		s.limits.clients = 3
		web := &http.Server{Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			r.RemoteAddr = cmp.Or(r.FormValue("from"), r.RemoteAddr) // the network has no addresses of its own
			s.ServeHTTP(w, r)
		})}
		go web.Serve(network)
		ctx, stop := context.WithCancel(t.Context())
		stopped := make(chan struct{})
		go func() {
			defer close(stopped)
			for ; ctx.Err() == nil; time.Sleep(50 * time.Millisecond) {
				s.stir()
				s.step()
			}
		}()
		t.Cleanup(func() {
			stop()
			<-stopped
			s.Close()
			web.Close()
			network.Wait()
		})
		test(wired{s, t, network.Transport(memnet.Link{Delay: time.Millisecond})})
	})
}

func (w wired) socket(messages ...any) *websocket.Conn {
	dialer := websocket.Dialer{NetDialContext: w.transport.DialContext, Subprotocols: []string{"throng.v9", protocol.Subprotocol}}
	socket, _, err := dialer.Dial("ws://memory/ws", nil)
	if err != nil {
		w.Fatal(err)
	}
	w.Cleanup(func() { socket.Close() })
	for _, m := range messages {
		switch m := m.(type) {
		case string:
			socket.WriteMessage(websocket.TextMessage, []byte(m))
		case []byte:
			socket.WriteMessage(websocket.BinaryMessage, m)
		case protocol.Message:
			socket.WriteMessage(websocket.BinaryMessage, new(protocol.Encoder).Append(nil, m))
		}
	}
	return socket
}

func (w wired) dial(o client.Options) (*client.Conn, error) {
	o.Transport = w.transport
	conn, err := client.Dial(w.Context(), "memory", o)
	if err == nil {
		w.Cleanup(conn.Close)
	}
	return conn, err
}

// ending reads a socket to its close.
func ending(socket *websocket.Conn) (code int, reason string) {
	for {
		if _, _, err := socket.ReadMessage(); err != nil {
			if closed, ok := errors.AsType[*websocket.CloseError](err); ok {
				return closed.Code, closed.Text
			}
			return 0, err.Error()
		}
	}
}

func repeated(n int, m any) []any {
	messages := []any{&asPlayer}
	for range n {
		messages = append(messages, m)
	}
	return messages
}

func TestABrokenRuleClosesWithACodeAndAReason(t *testing.T) {
	bad := protocol.CloseBadMessage
	for reason, c := range map[string]struct {
		code     int
		messages []any
	}{
		"no hello came in time": {protocol.CloseSlow, nil},
		"must be a hello":       {bad, []any{&protocol.Ping{}}},
		"not text":              {bad, []any{`{"kind": "hello"}`}},
		"cut short":             {bad, []any{[]byte("\xdf\xff\xff\xff\xff")}},
		"4096 bytes at most":    {websocket.CloseMessageTooBig, []any{make([]byte, 1<<20)}},
		`no role "mayor"`:       {protocol.CloseRole, []any{&protocol.Hello{Role: "mayor"}}},
		"takes no host":         {protocol.CloseToken, []any{&protocol.Hello{Role: "host"}}},
		"only once":             {bad, []any{&asPlayer, &asPlayer}},
		"must be finite":        {bad, []any{&asPlayer, &protocol.Intent{Seq: 1, Pitch: float32(math.NaN())}}},
		"must count up":         {bad, repeated(2, &protocol.Intent{Seq: 1})},
		"has no body":           {bad, []any{&asSpectator, &protocol.Intent{Seq: 1}}},
		"nest more than 8":      {bad, []any{&asPlayer, []byte("\x82\xa4kind\xa3ack\xa1x" + strings.Repeat("\x91", 100) + "\x00")}},
		"but only":              {bad, []any{&asPlayer, &protocol.Ack{N: 500}}},
		"too many messages":     {protocol.CloseFlood, repeated(2*messageBurst, &protocol.Ack{})},
		"too many questions":    {protocol.CloseFlood, repeated(2*maxQuestions, &protocol.Inspect{})},
		"stopped acknowledging": {protocol.CloseSlow, []any{&asPlayer}},
	} {
		onWire(t, Options{}, func(w wired) {
			bystander, err := w.dial(client.Options{})
			if err != nil {
				w.Fatal(err)
			}
			if code, text := ending(w.socket(c.messages...)); code != c.code || !strings.Contains(text, reason) {
				w.Errorf("closed with %d %q; want %d %q", code, text, c.code, reason)
			}
			time.Sleep(2 * time.Second)
			if stats := w.Stats(); bystander.Err() != nil || stats.Players != 1 || stats.Spectators != 0 {
				w.Errorf("after %q: %+v, and the bystander has %v", reason, stats, bystander.Err())
			}
		})
	}
}

func TestUnknownKindsAndKeysAreSkipped(t *testing.T) {
	onWire(t, Options{}, func(w wired) {
		hello, _ := msgpack.Marshal(map[string]any{"kind": "hello", "role": "player", "hat": []int{1}})
		prophecy, _ := msgpack.Marshal(map[string]any{"kind": "prophecy"})
		socket := w.socket(hello, prophecy, &protocol.Ping{N: 7})
		for {
			_, data, err := socket.ReadMessage()
			if err != nil {
				w.Fatal(err)
			}
			m, _ := new(protocol.Decoder).Decode(data)
			if pong, ok := m.(*protocol.Pong); ok && pong.N == 7 {
				return
			}
		}
	})
}

func TestAClientThatStopsReadingDelaysNobody(t *testing.T) {
	onWire(t, Options{}, func(w wired) {
		w.socket(&asPlayer)
		conn, _ := w.dial(client.Options{})
		time.Sleep(40*time.Second + 25*time.Millisecond)
		conn.View(func(r *protocol.Replica) {
			if r.Deltas() < 799 {
				w.Errorf("the other client got %d deltas in 800 ticks", r.Deltas())
			}
		})
		if stats := w.Stats(); stats.Players != 1 || stats.HeldDeltas == 0 {
			w.Errorf("%+v", stats)
		}
	})
}

func TestRefusalsReachTheClientAsOneLine(t *testing.T) {
	onWire(t, Options{Token: "sesame"}, func(w wired) {
		refused := func(o client.Options, want string) {
			time.Sleep(time.Second)
			if _, err := w.dial(o); !errors.Is(err, client.ErrRefused) || !strings.Contains(err.Error(), want) {
				w.Errorf("got %v; want %q", err, want)
			}
		}
		refused(client.Options{}, "token is missing or wrong")
		refused(client.Options{Token: "sesame "}, "token is missing or wrong")
		time.Sleep(time.Second)
		var last *client.Conn
		for range 3 {
			var err error
			if last, err = w.dial(client.Options{Token: "sesame"}); err != nil {
				w.Fatal(err)
			}
		}
		refused(client.Options{Token: "sesame"}, "full, at 3 clients")
		w.Gateway.Close()
		<-last.Done()
		if err := last.Err(); !errors.Is(err, client.ErrLost) || !strings.Contains(err.Error(), shuttingDown) {
			w.Errorf("at the end it has %v", err)
		}
	})
}

func TestOnlyKnownPagesMayConnect(t *testing.T) {
	g := New(Options{Origins: []string{"https://Game.example/"}})
	for _, c := range []struct {
		host, origin string
		allowed      bool
	}{
		{"127.0.0.1:7777", "", true},
		{"127.0.0.1:7777", "http://127.0.0.1:7777", true},
		{"localhost:7777", "http://localhost:7777", true},
		{"[::1]:7777", "http://[::1]:7777", true},
		{"127.0.0.1:7777", "https://game.example", true},
		{"127.0.0.1:7777", "http://game.example", false},
		{"127.0.0.1:7777", "http://127.0.0.1:8000", false},
		{"127.0.0.1:7777", "null", false},
		{"rebound.example:7777", "http://rebound.example:7777", false},
	} {
		request, response := httptest.NewRequest("GET", "http://"+c.host+"/ws", nil), httptest.NewRecorder()
		request.Header.Set("Origin", c.origin)
		g.ServeHTTP(response, request)
		if want := map[bool]int{true: http.StatusUpgradeRequired, false: http.StatusForbidden}[c.allowed]; response.Code != want {
			t.Errorf("%+v gives %d", c, response.Code)
		}
	}
}
