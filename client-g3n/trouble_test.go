package main

import (
	"bufio"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"github.com/throng-crowd/throng/client-g3n/internal/clienttest"
	"github.com/throng-crowd/throng/protocol/client"
	"github.com/throng-crowd/throng/server"
)

func TestTroubleIsOneLine(t *testing.T) {
	t.Parallel()
	world := clienttest.World(t, `"populations": {}`)
	guarded := clienttest.Serve(t, server.Options{World: world, Token: "sesame"})
	other := httptest.NewServer(http.NotFoundHandler())
	defer other.Close()
	deaf := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }))
	defer deaf.Close()

	for _, c := range []struct {
		args   []string
		status int
		want   string
	}{
		{[]string{world, "--screenshot", "a.png"}, 1, "no display"},
		{[]string{guarded.URL, "--token", "sesame", "--cache", t.TempDir()}, 1, "no display"},
		{[]string{guarded.URL, "--token", "wrong"}, 1, "token"},
		{[]string{"ws" + strings.TrimPrefix(deaf.URL, "http") + "/ws"}, 1, "no server"},
		{[]string{strings.TrimPrefix(other.URL, "http://")}, 1, "protocol mismatch"},
		{[]string{"twon", "--listen", "127.0.0.1:0"}, 1, `"town"`},
		{[]string{guarded.URL, "--seed", "2"}, 2, "--seed is for a server of the client's own"},
		{[]string{"--camera", "1,2"}, 2, "three numbers"},
		{[]string{"--size", "big"}, 2, "1280x720"},
		{[]string{"--walk", "fly 2"}, 2, "step 1"},
		{[]string{"--screenshot", "a.jpg"}, 2, ".png"},
	} {
		p := desktop{t: t}.client(c.args...)
		p.Run()
		said, _, _ := strings.Cut(p.err.String(), "\n")
		if p.ProcessState.ExitCode() != c.status || !strings.Contains(said, c.want) || c.status == 1 && p.err.String() != said+"\n" {
			t.Errorf("%q: want status %d and one line with %q, got status %d and:\n%s", c.args, c.status, c.want, p.ProcessState.ExitCode(), &p.err)
		}
	}
}

func TestWithNoDisplayItServes(t *testing.T) {
	t.Parallel()
	p := desktop{t: t}.client(clienttest.World(t, `"populations": {}`), "--listen", "127.0.0.1:0")
	p.Stdout = nil
	out, err := p.StdoutPipe()
	if err == nil {
		err = p.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	line, _ := bufio.NewReader(out).ReadString('\n')
	if conn, err := client.Dial(t.Context(), strings.TrimPrefix(line, "serving on "), client.Options{}); err != nil {
		t.Errorf("it printed %q: %v", line, err)
	} else {
		conn.Close()
	}
	p.Process.Signal(os.Interrupt)
	if err := p.Wait(); err != nil {
		t.Errorf("after Ctrl-C: %v\n%s", err, &p.err)
	}
}
