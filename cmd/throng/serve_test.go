//go:build unix

package main

import (
	"encoding/json"
	"net/http"
	"strings"
	"syscall"
	"testing"

	"github.com/throng-crowd/throng/internal/cli"
)

func TestServePrintsItsAddressTakesBotsAndStopsOnASignal(t *testing.T) {
	inYard(t)
	cmd := process(t, "serve", ".", "--listen", "127.0.0.1:0", "--at", "10:55", "--seed", "7", "--light", "off", "--token", "sesame", "--json")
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

	cmd.Process.Signal(syscall.SIGTERM)
	if err := cmd.Wait(); err != nil || strings.Contains(log.String(), "sesame") {
		t.Errorf("%v\n%s", err, &log)
	}
	for line := range strings.Lines(log.String()) {
		if !json.Valid([]byte(line)) {
			t.Errorf("a line of the log is not JSON: %s", line)
		}
	}
}
