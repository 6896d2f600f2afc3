package main

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"math"
	"os"
	"path/filepath"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/client-g3n/internal/clienttest"
	"github.com/throng-crowd/throng/client-g3n/internal/loop"
	"github.com/throng-crowd/throng/protocol"
	"github.com/throng-crowd/throng/protocol/client"
	"github.com/throng-crowd/throng/server"
)

// witness returns a function that gives the one player as the server has them, by way of a second connection.
func witness(t *testing.T, url string) func() protocol.Pose {
	conn, err := client.Dial(t.Context(), url, client.Options{Role: protocol.RoleSpectator, Token: "sesame"})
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
	t.Parallel()
	d := newDesktop(t)
	h := clienttest.Serve(t, server.Options{Token: "sesame", World: clienttest.World(t, `
		"npcs": {"walker": {"max": 200, "colors": ["#ff00ff"]}},
		"populations": {"street": {"kind": "ambient", "density": 0.05, "sight": {"distance": 20}}}`)})
	onServer, cache := witness(t, h.URL), t.TempDir()
	p := d.start(h.URL, "--token", "sesame", "--cache", cache, "--size", "640x360", "--fps", "20", "--look-at", "0,1.65,100", "--json")
	eventually(t, "the player to join", func() bool { return onServer().ID != 0 })
	d.sees(p, "NPCs", func(picture image.Image) bool { return count(picture, picture.Bounds(), isMagenta) > 300 })

	d.xdotool("keydown w")
	eventually(t, "W to walk forwards", func() bool { return onServer().Position.Z > 2 })
	d.xdotool("keyup w keydown shift keydown d")
	eventually(t, "Shift and D to run to the right", func() bool { return onServer().Velocity.X < -4 })
	d.xdotool("keyup d keyup shift")
	// Intents are applied in order, so once the server has the turn it has the whole walk.
	eventually(t, "the mouse to turn left", func() bool {
		d.xdotool("mousemove_relative -- -20 0")
		at := onServer()
		return math.Sin(at.Heading) > 0.1 && at.Velocity == r3.Vec{}
	})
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

// record runs a scripted walk on open ground, with OpenAL writing to a file, and returns the energy of all that it played.
func record(t *testing.T, walk string) (energy float64, r loop.Report) {
	d, folder := newDesktop(t), t.TempDir()
	wave, conf := filepath.Join(folder, "steps.wav"), filepath.Join(folder, "alsoft.conf")
	if err := os.WriteFile(conf, fmt.Appendf(nil, "[general]\nsample-type=float32\n[wave]\nfile=%s\n", wave), 0o644); err != nil {
		t.Fatal(err)
	}
	world := clienttest.World(t, `"populations": {}`)
	p := d.client(world, "--look-at", "0,1.65,100", "--walk", walk, "--size", "320x200", "--fps", "20", "--json")
	p.Env = append(p.Env, "ALSOFT_DRIVERS=wave", "ALSOFT_CONF="+conf)
	r = d.report(p, p.Run())
	data, err := os.ReadFile(wave)
	if err != nil {
		t.Fatal(err)
	}
	_, data, _ = bytes.Cut(data, []byte("data"))
	for at := 4; at+4 <= len(data); at += 4 {
		energy += math.Pow(float64(math.Float32frombits(binary.LittleEndian.Uint32(data[at:]))), 2)
	}
	return energy, r
}

func TestAScriptedWalkIsHeardAndEndsWhereItShould(t *testing.T) {
	t.Parallel()
	energy, report := record(t, "walk 1.5, turn 90, run 0.5")
	if end := report.End; end == nil || r3.Norm(r3.Vec{X: end[0] + 2.25, Y: end[1], Z: end[2] - 2.4}) > 0.15 || report.Corrected != 0 {
		t.Errorf("want the end at -2.25, 0, 2.4, got:\n%s", &report)
	}
	if t.Logf("the steps have the energy %g", energy); energy < 5 {
		t.Error("want at least 5")
	}
}

func TestStandingIsSilent(t *testing.T) {
	t.Parallel()
	if energy, _ := record(t, "wait 0.3"); energy > 1e-6 {
		t.Errorf("it has the energy %g", energy)
	}
}
