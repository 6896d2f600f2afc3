// Package clienttest gives the client's tests a small world, and a real server for it, on loopback or in memory.
package clienttest

import (
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"testing"

	"github.com/throng-crowd/throng/client-g3n/internal/host"
	"github.com/throng-crowd/throng/server"
)

// yard is open ground, 120 m square, round the origin.
const yard = "v -60 0 -60\nv -60 0 60\nv 60 0 60\nv 60 0 -60\nf 1 2 3 4\n"

// World writes a world of open ground with no baked light, and returns its file. The player starts at the origin.
// The members, if any, are more of the world's JSON, such as `"npcs": {…}`.
func World(t testing.TB, members string) string {
	t.Helper()
	file := filepath.Join(t.TempDir(), "world.json")
	write(t, filepath.Join(filepath.Dir(file), "yard.obj"), yard)
	Edit(t, file, members)
	return file
}

// Edit saves a world again, with other members.
func Edit(t testing.TB, file, members string) {
	t.Helper()
	write(t, file, fmt.Sprintf(`{"scene": {"file": "yard.obj"}, "start": [0, 0, 0], "navmesh": {"cell": 0.5}, "light": {"quality": "off"},
%s}`, members))
}

func write(t testing.TB, file, text string) {
	t.Helper()
	if err := os.WriteFile(file, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

// Serve runs a world in real time on a free port, until the test ends.
func Serve(t testing.TB, o server.Options) *host.Host {
	t.Helper()
	o.Logger, o.Workers = slog.New(slog.DiscardHandler), 1
	h := host.New(host.Options{Server: o, Address: "127.0.0.1:0"})
	if err := h.Start(t.Context()); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(h.Close)
	return h
}
