package client

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/gorilla/websocket"
	"go.uber.org/goleak"

	"github.com/throng-crowd/throng/protocol"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

var welcome = &protocol.Welcome{TickSeconds: 0.05, Units: protocol.Units{Position: 1, Velocity: 1, Heading: 1}}

// saying answers a hello with the messages, and waits for the client to go.
func saying(subprotocol string, messages ...protocol.Message) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		socket, err := (&websocket.Upgrader{Subprotocols: []string{subprotocol}}).Upgrade(w, r, nil)
		if err != nil {
			return
		}
		defer socket.Close()
		_, _, err = socket.ReadMessage()
		for _, m := range messages {
			socket.WriteMessage(websocket.BinaryMessage, new(protocol.Encoder).Append(nil, m))
		}
		for err == nil {
			_, _, err = socket.ReadMessage()
		}
	}
}

func serve(t *testing.T, handler http.Handler) *httptest.Server {
	s := httptest.NewServer(handler)
	t.Cleanup(s.Close)
	return s
}

func TestAddressesAsPeopleTypeThem(t *testing.T) {
	for typed, want := range map[string]string{
		"127.0.0.1:7777":            "ws://127.0.0.1:7777/ws",
		" http://localhost:7777/\n": "ws://localhost:7777/ws",
		"HTTPS://a.example":         "wss://a.example/ws",
		"ws://[::1]:80/crowd/ws":    "ws://[::1]:80/crowd/ws",
		"http://a.example/crowd/":   "ws://a.example/crowd/ws",
		"":                          "",
		":7777":                     "",
		"ftp://a.example":           "",
		"ws://a.example:port":       "",
	} {
		got := ""
		if u, err := parseAddress(typed); err == nil {
			got = u.String()
		}
		if got != want {
			t.Errorf("%q gives %q; want %q", typed, got, want)
		}
	}
}

func TestTroubleIsOneClearLine(t *testing.T) {
	gone := serve(t, nil)
	web, newer := serve(t, http.NotFoundHandler()), serve(t, saying("throng.v2"))
	rude := serve(t, saying(protocol.Subprotocol, &protocol.Pong{}))
	gone.Close()
	for _, c := range []struct {
		address string
		cause   error
		words   string
	}{
		{gone.URL, ErrNoServer, "start one with `throng serve`"},
		{web.URL, ErrProtocol, "404 Not Found"},
		{"wss" + strings.TrimPrefix(web.URL, "http"), ErrProtocol, "write ws:// for wss://"},
		{newer.URL, ErrProtocol, "of the same version"},
		{rude.URL, ErrProtocol, "not a welcome"},
	} {
		_, err := Dial(t.Context(), c.address, Options{})
		if !errors.Is(err, c.cause) || !strings.Contains(err.Error(), c.words) || strings.Contains(err.Error(), "\n") {
			t.Errorf("got %v; want %v: %s", err, c.cause, c.words)
		}
	}
}

func TestATransportBringsItsCertificates(t *testing.T) {
	s := httptest.NewTLSServer(saying(protocol.Subprotocol, welcome))
	defer s.Close()
	if _, err := Dial(t.Context(), s.URL, Options{}); !errors.Is(err, ErrRefused) {
		t.Errorf("without them: %v", err)
	}
	conn, err := Dial(t.Context(), s.URL, Options{Transport: s.Client().Transport.(*http.Transport)})
	if err != nil {
		t.Fatal(err)
	}
	conn.Close()
}

func TestAWrongDeltaEndsTheConnection(t *testing.T) {
	s := serve(t, saying(protocol.Subprotocol, welcome, &protocol.Delta{N: 2}))
	conn, err := Dial(t.Context(), s.URL, Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	if _, err := conn.Inspect(t.Context(), 1); !errors.Is(err, ErrProtocol) {
		t.Errorf("got %v", err)
	}
	if _, sent := conn.Move(protocol.Intent{}); sent {
		t.Error("an intent was taken after the end")
	}
}

func TestFetchCachesByHashAndTrustsNothing(t *testing.T) {
	level, other := protocol.AssetOf([]byte("level")), protocol.AssetOf([]byte("other"))
	var downloads atomic.Int32
	mux := http.NewServeMux()
	mux.Handle("/crowd/ws", saying(protocol.Subprotocol, welcome))
	mux.HandleFunc("/crowd/assets/", func(w http.ResponseWriter, _ *http.Request) {
		downloads.Add(1)
		w.Write([]byte("level"))
	})
	cache := filepath.Join(t.TempDir(), "new")
	conn, err := Dial(t.Context(), serve(t, mux).URL+"/crowd/ws", Options{Cache: cache})
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	fetch := func(want int32) {
		t.Helper()
		if data, err := conn.Fetch(t.Context(), level); string(data) != "level" || downloads.Load() != want {
			t.Errorf("got %q, %v after %d downloads; want %d", data, err, downloads.Load(), want)
		}
	}
	fetch(1)
	fetch(1)
	os.WriteFile(filepath.Join(cache, level.Hash), []byte("lev"), 0o644)
	fetch(2)
	fetch(2)
	for _, a := range []protocol.Asset{other, {Hash: "../level", Size: 5}, {}} {
		if data, err := conn.Fetch(t.Context(), a); err == nil {
			t.Errorf("%+v gave %q", a, data)
		}
	}
	if kept, _ := os.ReadDir(cache); len(kept) != 1 {
		t.Errorf("the cache holds %v", kept)
	}
}
