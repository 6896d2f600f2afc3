package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"image"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/throng-crowd/throng/client-g3n/internal/clienttest"
	"github.com/throng-crowd/throng/client-g3n/internal/loop"
	"github.com/throng-crowd/throng/server"
)

// asClient, in the environment, makes the test's own program the client, so that nothing has to be built twice.
const asClient = "THRONG_TEST_AS_CLIENT"

func TestMain(m *testing.M) {
	if os.Getenv(asClient) != "" {
		main()
	}
	os.Exit(m.Run())
}

// desktop is a display to run programs on. With no name there is none.
type desktop struct {
	t    testing.TB
	name string
}

// newDesktop starts an X server, which ends with the test.
func newDesktop(t testing.TB) desktop {
	t.Helper()
	for _, tool := range []string{"Xvfb", "xdotool"} {
		if _, err := exec.LookPath(tool); err != nil {
			t.Skipf("%s is not installed; `make test` installs it", tool)
		}
	}
	x := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp", "-noreset")
	out, err := x.StdoutPipe()
	if err == nil {
		err = x.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		x.Process.Signal(syscall.SIGTERM)
		x.Wait()
	})
	number, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		t.Fatalf("Xvfb did not start: %v", err)
	}
	return desktop{t, ":" + strings.TrimSpace(number)}
}

// process is a program that has been prepared.
type process struct {
	*exec.Cmd
	out, err bytes.Buffer
}

// command's time limit is only against hanging.
func (d desktop) command(name string, args ...string) *process {
	ctx, cancel := context.WithTimeout(d.t.Context(), 8*time.Minute)
	d.t.Cleanup(cancel)
	p := &process{Cmd: exec.CommandContext(ctx, name, args...)}
	p.Env = append(os.Environ(), "DISPLAY="+d.name, asClient+"=1", "LIBGL_ALWAYS_SOFTWARE=1", "ALSOFT_DRIVERS=null", "THRONG_TOKEN=")
	p.Stdout, p.Stderr = &p.out, &p.err
	return p
}

func (d desktop) client(args ...string) *process {
	self, err := os.Executable()
	if err != nil {
		d.t.Fatal(err)
	}
	p := d.command(self, args...)
	p.Dir = d.t.TempDir()
	p.Env = append(p.Env, "THRONG_CACHE="+filepath.Join(p.Dir, "cache"))
	return p
}

// xdotool works the keyboard and the mouse.
func (d desktop) xdotool(words string) {
	d.t.Helper()
	if p := d.command("xdotool", strings.Fields(words)...); p.Run() != nil {
		d.t.Fatalf("xdotool %s: %s", words, &p.err)
	}
}

// focus waits for the client's window, and gives it the keyboard. A search fails if a window
// goes away under it, as those do that the client opens to ask about the driver.
func (d desktop) focus() {
	d.t.Helper()
	const words = "search --sync --onlyvisible --name ^Throng$ windowfocus --sync"
	for range 3 {
		if d.command("xdotool", strings.Fields(words)...).Run() == nil {
			return
		}
	}
	d.xdotool(words)
}

// report takes the end of a client that was given --json.
func (d desktop) report(p *process, ended error) (r loop.Report) {
	d.t.Helper()
	if ended == nil {
		ended = json.Unmarshal(p.out.Bytes(), &r)
	}
	if ended != nil {
		d.t.Fatalf("the client failed: %v\n%s%s", ended, &p.out, &p.err)
	}
	return r
}

// screenshot runs a client for one picture.
func (d desktop) screenshot(args ...string) (image.Image, loop.Report) {
	d.t.Helper()
	p := d.client(append(args, "--screenshot", "shot.png", "--size", "640x360", "--msaa", "off", "--no-hud", "--json")...)
	report := d.report(p, p.Run())
	return readPNG(d.t, filepath.Join(p.Dir, "shot.png")), report
}

// start runs a client for a person, and gives its window the keyboard.
func (d desktop) start(args ...string) *process {
	d.t.Helper()
	// GLFW drops a move to the very pixel at which it last let the mouse go.
	d.xdotool("mousemove 300 300")
	p := d.client(args...)
	if err := p.Start(); err != nil {
		d.t.Fatal(err)
	}
	d.focus()
	return p
}

// insists works the keys until something holds, since a client that is loading or baking ignores some.
func (d desktop) insists(words, what string, holds func() bool) {
	d.t.Helper()
	var last time.Time
	eventually(d.t, what, func() bool {
		if holds() {
			return true
		}
		if time.Since(last) > 2*time.Second {
			d.xdotool(words)
			last = time.Now()
		}
		return false
	})
}

// sees takes screenshots until one fits, and keeps the last.
func (d desktop) sees(p *process, what string, fits func(image.Image) bool) {
	d.t.Helper()
	eventually(d.t, what, func() bool {
		var shots []string
		d.insists("key F12", "a screenshot of "+what, func() bool {
			shots, _ = filepath.Glob(filepath.Join(p.Dir, "throng-*.png"))
			return len(shots) > 0
		})
		picture := readPNG(d.t, shots[0])
		if err := os.Remove(shots[0]); err != nil {
			d.t.Fatal(err)
		}
		keep(d.t, strings.ReplaceAll(what, " ", "-"), picture)
		return fits(picture)
	})
}

// eventually's limit is only against hanging.
func eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for limit := time.Now().Add(5 * time.Minute); !holds(); time.Sleep(30 * time.Millisecond) {
		if time.Now().After(limit) {
			t.Fatalf("waited in vain for %s", what)
		}
	}
}

// pausedAfter serves a world that has run for some seconds and stands still, so that a screenshot need not wait for it.
func pausedAfter(t *testing.T, world string, seconds float64) (url string) {
	h := clienttest.Serve(t, server.Options{World: world})
	for range int(seconds / server.TickSeconds) {
		h.Step()
	}
	h.SetPaused(true)
	return h.URL
}

func readPNG(t testing.TB, file string) image.Image {
	t.Helper()
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

// count returns how many pixels of an area fit, given channels from 0 to 255.
func count(picture image.Image, area image.Rectangle, fits func(r, g, b int) bool) (n int) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if r, g, b, _ := picture.At(x, y).RGBA(); fits(int(r>>8), int(g>>8), int(b>>8)) {
				n++
			}
		}
	}
	return n
}

// keep saves a picture where `go test -artifacts` leaves it to be looked at.
func keep(t testing.TB, name string, picture image.Image) {
	t.Helper()
	var data bytes.Buffer
	err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&data, picture)
	if err == nil {
		err = os.WriteFile(filepath.Join(t.ArtifactDir(), name+".png"), data.Bytes(), 0o644)
	}
	if err != nil {
		t.Fatal(err)
	}
}
