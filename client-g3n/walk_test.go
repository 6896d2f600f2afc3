package main

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/client-g3n/internal/clienttest"
	"github.com/throng-crowd/throng/protocol"
	"github.com/throng-crowd/throng/protocol/client"
	"github.com/throng-crowd/throng/server"
)

// eventually's limit is only against hanging.
func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for limit := time.Now().Add(2 * time.Minute); !holds(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(limit) {
			t.Fatalf("waited in vain for %s", what)
		}
	}
}

// witness returns a function that gives the one player as the server has them, by way of a second connection.
func witness(t *testing.T, url string) func() protocol.Pose {
	conn, err := client.Dial(t.Context(), url, client.Options{Role: protocol.Spectator, Token: "sesame"})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(conn.Close)
	conn.Look(protocol.Camera{Eye: r3.Vec{Y: 2}})
	return func() (found protocol.Pose) {
		conn.View(func(r *protocol.Replica) {
			for _, p := range r.Latest(nil) {
				if p.Player {
					found = p
				}
			}
		})
		return found
	}
}

func isMagenta(r, g, b int) bool { return r > g+70 && b > g+70 }

func TestKeysMoveThePlayerOnTheServerAmongDrawnNPCs(t *testing.T) {
	d := newDesktop(t)
	h := clienttest.Serve(t, server.Options{Token: "sesame", World: clienttest.World(t, `
		"npcs": {"walker": {"max": 200, "colors": ["#ff00ff"]}},
		"populations": {"street": {"kind": "ambient", "density": 0.05, "sight": {"distance": 20}}}`)})
	onServer, cache := witness(t, h.URL), t.TempDir()
	p := d.client(h.URL, "--token", "sesame", "--cache", cache, "--size", "640x360", "--fps", "20", "--look-at", "0,1.65,100", "--json")
	if err := p.Start(); err != nil {
		t.Fatal(err)
	}
	d.xdotool("search --sync --onlyvisible --name ^Throng$ windowfocus --sync")
	eventually(t, "the player to join", func() bool { return onServer().ID != 0 })
	eventually(t, "NPCs in a screenshot", func() bool {
		d.xdotool("key F12 sleep 0.3")
		shots, _ := filepath.Glob(filepath.Join(p.Dir, "throng-*.png"))
		if len(shots) == 0 {
			return false
		}
		picture := readPNG(t, shots[len(shots)-1])
		return count(picture, picture.Bounds(), isMagenta) > 300
	})

	d.xdotool("keydown w")
	eventually(t, "W to walk forwards", func() bool { return onServer().Position.Z > 2 })
	d.xdotool("keyup w keydown shift keydown d")
	eventually(t, "Shift and D to run to the right", func() bool { return onServer().Velocity.X < -4 })
	d.xdotool("keyup d keyup shift mousemove_relative 1 0 sleep 0.2 mousemove_relative -- -200 0 keydown w")
	eventually(t, "the mouse to turn left", func() bool { v := onServer().Velocity; return v.X > 0.4 && v.Z > 1 })
	d.xdotool("keyup w")
	eventually(t, "the player to stand", func() bool { return onServer().Velocity == r3.Vec{} })
	end := onServer().Position
	d.xdotool("key ctrl+q")

	report := d.report(p, p.Wait())
	if report.MostPeople < 5 || report.End == nil || r3.Norm(r3.Sub(end, r3.Vec{X: report.End[0], Y: report.End[1], Z: report.End[2]})) > 0.5 {
		t.Errorf("the server has the player at %v, and the client reports:\n%s", end, &report)
	}
	if kept, _ := os.ReadDir(cache); len(kept) != 5 {
		t.Errorf("the cache holds %d files, not the level, the bake and three models", len(kept))
	}
}

func TestAScriptedWalkEndsWhereItShould(t *testing.T) {
	world := clienttest.World(t, `"npcs": {"walker": {"max": 20}}`)
	_, report := newDesktop(t).screenshot(world, "--look-at", "0,1.65,100", "--walk", "walk 1, wait 0.6, turn 90, wait 0.6, run 0.5")
	if end := report.End; end == nil || r3.Norm(r3.Vec{X: end[0] + 2.25, Y: end[1], Z: end[2] - 1.6}) > 0.15 || report.Corrected != 0 {
		t.Errorf("want the end at -2.25, 0, 1.6, got:\n%s", &report)
	}
}
