package server

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/throng-crowd/throng/protocol"
)

func get(handler http.Handler, target string, header ...string) *httptest.ResponseRecorder {
	request, response := httptest.NewRequest(http.MethodGet, target, nil), httptest.NewRecorder()
	if strings.HasPrefix(target, "/") {
		request.Host = "localhost"
	}
	for i := 0; i < len(header); i += 2 {
		request.Header.Set(header[i], header[i+1])
	}
	handler.ServeHTTP(response, request)
	return response
}

func expect(t *testing.T, got *httptest.ResponseRecorder, code int, words ...string) {
	t.Helper()
	for _, want := range append(words, "") {
		if got.Code != code || !strings.Contains(got.Body.String(), want) {
			t.Fatalf("want %d with %q; got %d:\n%.3000s", code, want, got.Code, got.Body)
		}
	}
}

func TestHealthFollowsTheTick(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		y := newYard(t, Options{})
		expect(t, get(y.Handler(), "/healthz"), 503, "not started")
		y.Step()
		expect(t, get(y.Handler(), "/healthz"), 200, "ok")
		time.Sleep(4 * time.Second)
		expect(t, get(y.Handler(), "/healthz"), 503, "stalled for 4s")
		y.Step()
		expect(t, get(y.Handler(), "/healthz"), 200, "ok")
		y.Close()
		y.Step()
		expect(t, get(y.Handler(), "/healthz"), 503, "closed")
		if err := y.Run(t.Context()); err != ErrClosed {
			t.Errorf("running it after the end: %v", err)
		}
	})
}

func TestTheStatusPageAndMetricsTellWhatHappened(t *testing.T) {
	for token, mistake := range map[string]string{"": "&#34;&lt;b&gt;&#34;", "sesame": "log has the mistakes"} {
		y := newYard(t, Options{NoWatch: true, At: "10:55", Token: token})
		for range 40 {
			y.Step()
		}
		y.write("npcs.json", `{"walker": {"<b>": 1}}`)
		if y.Reload(t.Context()) == nil {
			t.Fatal("the mistake passed")
		}
		mounted := http.StripPrefix("/crowd", y.Handler())
		page := get(mounted, "/crowd/status")
		expect(t, page, 200, "<h1>yard</h1>", "running", "10:55:0", "tick 40", "ws://localhost/crowd/ws", mistake)
		if token != "" && strings.Contains(page.Body.String(), token) {
			t.Error("the page shows the token")
		}
		expect(t, get(mounted, "/crowd/metrics"), 200,
			`throng_phase_seconds_total{phase="move"} `, "throng_npcs 0\n", "throng_players 0\n", "throng_sent_bytes_total 0\n",
			"throng_ticks_total 40\n", `throng_tick_seconds_count{phase="simulate"} 40`, `throng_reloads_total{result="bad"} 1`, fmt.Sprintf("throng_pool_size %d\n", y.gauges.pool.Load()))
	}
}

func TestOnlyTheWorldsAssetsAreServed(t *testing.T) {
	y := newYard(t, Options{NoWatch: true, Origins: []string{"https://game.example"}})
	level := y.latest.Load().description.Level
	whole := get(y.Handler(), "/assets/"+level.Hash, "Origin", "https://game.example")
	if protocol.AssetOf(whole.Body.Bytes()) != level || whole.Header().Get("Access-Control-Allow-Origin") != "https://game.example" {
		t.Errorf("got %d bytes, with %v", whole.Body.Len(), whole.Header())
	}
	if other := get(y.Handler(), "/assets/"+level.Hash, "Origin", "https://other.example"); other.Header().Get("Access-Control-Allow-Origin") != "" {
		t.Error("a page that is not listed may read it")
	}
	expect(t, get(y.Handler(), "/assets/"+level.Hash, "If-None-Match", whole.Header().Get("ETag")), 304)
	expect(t, get(y.Handler(), "/assets/"+level.Hash, "Range", "bytes=0-3"), 206, "glTF")
	for _, target := range []string{"/assets/", "/assets/world.json", "/assets/..%2fworld.json", "/assets/" + protocol.AssetOf([]byte(yardWorld)).Hash, "/world.json"} {
		expect(t, get(y.Handler(), target), 404)
	}
}

func TestListenSaysWhatIsWrong(t *testing.T) {
	first, err := Listen("127.0.0.1:0", Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer first.Close()
	for address, want := range map[string]string{
		first.Addr().String(): "is in use",
		"7777":                "as in 127.0.0.1:7777",
		"":                    "as in 127.0.0.1:7777",
	} {
		if _, err := Listen(address, Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v; want %q", address, err, want)
		}
	}
}

func TestNewSaysWhatIsWrong(t *testing.T) {
	for want, o := range map[string]Options{
		"nowhere":           {World: "nowhere"},
		"time to start at":  {At: "25:61"},
		"variant":           {Variant: "packed"},
		"web page's origin": {Origins: []string{"game.example"}},
		"number of workers": {Workers: -1},
		"not a host's name": {AllowHosts: []string{"https://crowd.example"}},
		"number of clients": {MaxClients: -1},
		"same as the token": {Token: "sesame", HostToken: "sesame"},
		"and its key":       {TLSCert: "cert.pem"},
		"splendid":          {Light: "splendid"},
	} {
		if _, err := New(t.Context(), o); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v gives %v; want %q", o, err, want)
		}
	}
}
