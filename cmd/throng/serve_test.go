//go:build unix

package main

import (
	"bytes"
	"encoding/json"
	"net/http"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/throng-crowd/throng/internal/cli"
	"github.com/throng-crowd/throng/internal/recording"
	"github.com/throng-crowd/throng/protocol/client"
)

func TestServePrintsItsAddressTakesBotsAndStopsOnASignal(t *testing.T) {
	inYard(t)
	cmd := process(t, "serve", ".", "--listen", "127.0.0.1:0", "--at", "10:55", "--seed", "7", "--light", "off", "--token", "sesame", "--record", "run.rec", "--json")
	var log strings.Builder
	cmd.Stderr = &log
	out, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	var serving struct{ URL string }
	if err := json.NewDecoder(out).Decode(&serving); err != nil {
		t.Fatal(err, cmd.Wait(), log.String())
	}
	address := strings.TrimSuffix(strings.TrimPrefix(serving.URL, "ws://"), "/ws")

	report := result[struct{ Players int }](t, cli.Done, "bots", serving.URL, "--players", "2", "--for", "1s", "--token", "sesame")
	if report.Players != 2 {
		t.Errorf("got %+v", report)
	}
	if health, err := http.Get("http://" + address + "/healthz"); err != nil || health.Body.Close() != nil || health.StatusCode != http.StatusOK {
		t.Errorf("got %v, %v", health, err)
	}
	refused, why := throng(t, cli.Failed, "bots", serving.URL, "--for", "1s")
	holds(t, refused+why, "token")
	_, why = throng(t, cli.Failed, "serve", ".", "--listen", address)
	holds(t, why, "in use")

	conn, err := client.Dial(t.Context(), serving.URL, client.Options{Token: "sesame"})
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	cmd.Process.Signal(syscall.SIGTERM)
	<-conn.Done()
	holds(t, conn.Err().Error(), "the server is shutting down")
	if err := cmd.Wait(); err != nil || strings.Contains(log.String(), "sesame") {
		t.Errorf("%v\n%s", err, &log)
	}
	for line := range strings.Lines(log.String()) {
		if !json.Valid([]byte(line)) {
			t.Errorf("a line of the log is not JSON: %s", line)
		}
	}
	replayed := result[struct{ Hash string }](t, cli.Done, "replay", "run.rec")
	holds(t, log.String(), `"hash":"`+replayed.Hash+`"`)
}

func TestTheRecordingOfAKilledServerIsReplayed(t *testing.T) {
	inYard(t)
	cmd := process(t, "serve", ".", "--listen", "127.0.0.1:0", "--light", "off", "--record", "run.rec")
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	for checked, polls := uint32(0), 0; checked == 0 && polls < 300; polls++ {
		time.Sleep(200 * time.Millisecond)
		data, _ := os.ReadFile("run.rec")
		if r, err := recording.Replay(t.Context(), bytes.NewReader(data), 1); err == nil {
			checked = r.Checked
		}
	}
	cmd.Process.Kill()
	cmd.Wait()
	out, log := throng(t, cli.Done, "replay", "run.rec")
	holds(t, out+log, "the same as recorded", "run.rec: warning: the recording has no end")

	for name, want := range map[string]string{"world.json": "world.json: this is not a recording", "gone.rec": "gone.rec: no such file"} {
		_, log := throng(t, cli.Failed, "replay", name)
		holds(t, log, want)
	}
}

func TestServeListensOnLoopbackUnlessTold(t *testing.T) {
	var grammar struct{ cli.ServeFlags }
	if parsed, _ := cli.NewProgram("throng", "").Parse(&grammar, nil); parsed == nil || grammar.Listen != "127.0.0.1:7777" || grammar.Open {
		t.Errorf("the defaults are %+v", grammar)
	}
}
