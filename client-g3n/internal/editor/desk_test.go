package editor

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/client-g3n/internal/addon"
	"github.com/throng-crowd/throng/client-g3n/internal/clienttest"
	"github.com/throng-crowd/throng/client-g3n/internal/frame"
	"github.com/throng-crowd/throng/client-g3n/internal/game"
	"github.com/throng-crowd/throng/client-g3n/internal/input"
	"github.com/throng-crowd/throng/client-g3n/internal/link"
	"github.com/throng-crowd/throng/client-g3n/internal/people"
	"github.com/throng-crowd/throng/client-g3n/internal/view"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/protocol/client"
	"github.com/throng-crowd/throng/server"
)

// court is ground 24 m square, far from the origin, with a block 3 m high in its north-east. The block's roof cannot be reached.
var court = "v 988 0 -12\nv 988 0 12\nv 1012 0 12\nv 1012 0 -12\nf 1 2 3 4\n" + block(1002, -10, 1010, -2, 3)

func block(x0, z0, x1, z1, top float64) (obj string) {
	for _, y := range []float64{0, top} {
		obj += fmt.Sprintf("v %g %g %g\nv %[1]g %[2]g %[5]g\nv %[4]g %[2]g %[5]g\nv %[4]g %[2]g %[3]g\n", x0, y, z0, x1, z1)
	}
	return obj + "f -4 -3 -2 -1\nf -8 -7 -3 -4\nf -7 -6 -2 -3\nf -6 -5 -1 -2\nf -5 -8 -4 -1\n"
}

const courtWorld = `// The court.
{
  "scene": {"file": "court.obj"},
  "start": [995, 0, 5], // by the gate
  "spawn_points": {
    // Wide, for a small crowd.
    "spacing": 2,
    "exclude": {"well": "POLYGON((988 -12, 992 -12, 992 -8, 988 -8, 988 -12))"},
  },
  "light": {"quality": "off"},
  "npcs": {"walker": {"max": 3}},
}
`

// courtFiles returns a folder with the court's world.json and court.obj.
func courtFiles(t *testing.T) string {
	t.Setenv("THRONG_CACHE", t.TempDir())
	folder := t.TempDir()
	write(t, filepath.Join(folder, "court.obj"), court)
	write(t, filepath.Join(folder, "world.json"), courtWorld)
	return folder
}

func write(t *testing.T, file, text string) {
	t.Helper()
	if err := os.WriteFile(file, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

func contents(t *testing.T, file ...string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(file...))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// desk is an editor in a real game on a real server, worked through its input alone.
type desk struct {
	*Editor
	t     *testing.T
	game  *game.Game
	frame *frame.Frame
}

// sit looks at the court from the south, and from above. Adjust may change the editor's options.
func sit(t *testing.T, world string, adjust func(*Options)) *desk {
	t.Helper()
	h := clienttest.Serve(t, server.Options{World: world})
	l, err := link.Open(t.Context(), h.URL, client.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(l.Close)
	o := Options{Host: h}
	if adjust != nil {
		adjust(&o)
	}
	d := &desk{Editor: New(o), t: t}
	t.Cleanup(func() { d.Close() })
	d.game = game.New(l, game.Options{
		FOV: view.DefaultFOV, Detail: people.Thrifty, Eye: &r3.Vec{X: 1000, Y: 22, Z: 20}, LookAt: &r3.Vec{X: 1000},
		Modes: []addon.Mode{d.Editor}, Mode: d.Editor,
	})
	d.until("the level and its settings", func() bool { return d.survey != nil && (o.Host == nil || d.editable()) })
	return d
}

func (d *desk) step(events ...input.Event) {
	d.frame = d.game.Step(game.Input{Seconds: 0.02, Events: events, Width: 1280, Height: 720, Scale: 1})
}

// until's limit is only against hanging.
func (d *desk) until(what string, holds func() bool) {
	d.t.Helper()
	for limit := time.Now().Add(time.Minute); !holds(); d.step() {
		if time.Now().After(limit) {
			d.t.Fatalf("waited in vain for %s; the editor says %q", what, d.said())
		}
		time.Sleep(20 * time.Millisecond)
	}
}

func (d *desk) said() string {
	text, _ := d.note()
	return text
}

func (d *desk) hears(text string) {
	d.t.Helper()
	d.until(text, func() bool { return strings.Contains(d.said(), text) })
}

func (d *desk) tap(keys ...input.Key) {
	for _, key := range keys {
		d.step(input.Event{Kind: input.KeyDown, Key: key}, input.Event{Kind: input.KeyUp, Key: key})
	}
}

func (d *desk) controlS() { d.step(input.Event{Kind: input.KeyDown, Key: 'S', Control: true}) }

// enter types as a keyboard does, with a key's press before its character, and then presses Enter.
func (d *desk) enter(text string) {
	d.tap(input.Backspace)
	for _, r := range text {
		key := input.Key(strings.ToUpper(string(r))[0])
		d.step(input.Event{Kind: input.KeyDown, Key: key}, input.Event{Kind: input.Typed, Rune: r}, input.Event{Kind: input.KeyUp, Key: key})
	}
	d.tap(input.Enter)
}

func (d *desk) clickAt(x, y float32) {
	d.step(input.Event{Kind: input.ButtonDown, X: x, Y: y}, input.Event{Kind: input.ButtonUp, X: x, Y: y})
}

// clickOn clicks the widget of that name.
func (d *desk) clickOn(name string) {
	d.t.Helper()
	for _, target := range d.panels.targets {
		if target.name == name {
			d.clickAt(target.X+target.W/2, target.Y+target.H/2)
			return
		}
	}
	d.t.Fatalf("there is no %q to click", name)
}

// clickIn clicks a position in the level's own coordinates.
func (d *desk) clickIn(x, y, z float64) {
	across, down, _ := d.frame.Camera.Project(geom.Local(r3.Vec{X: x, Y: y, Z: z}, d.level.World.Origin))
	d.clickAt(across, down)
}

func (d *desk) set(label, text string) {
	d.t.Helper()
	d.clickOn(label)
	d.enter(text)
}

// shown counts the corners that the frame has in a kind's colour.
func (d *desk) shown(k kind) (n int) {
	for _, v := range d.frame.Sketch.Solids {
		if v.Color == symbols[k].color {
			n++
		}
	}
	return n
}

func (d *desk) spacing(metres float32) func() bool {
	return func() bool { return d.survey.Points.Spacing == metres && !d.bench.busy() }
}
