package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"sync/atomic"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/client-g3n/internal/display"
	"github.com/throng-crowd/throng/client-g3n/internal/game"
	"github.com/throng-crowd/throng/client-g3n/internal/host"
	"github.com/throng-crowd/throng/client-g3n/internal/link"
	"github.com/throng-crowd/throng/client-g3n/internal/people"
	"github.com/throng-crowd/throng/client-g3n/internal/player"
	"github.com/throng-crowd/throng/client-g3n/internal/view"
	"github.com/throng-crowd/throng/internal/cli"
	"github.com/throng-crowd/throng/protocol"
	"github.com/throng-crowd/throng/protocol/client"
)

// visit is one run of the program.
type visit struct {
	*cli.Program
	flags      *flags
	ownAddress bool // --listen was given, so no other port will do

	baking atomic.Pointer[player.Progress]
}

func (v *visit) run(ctx context.Context) error {
	if v.flags.remote() {
		return v.join(ctx)
	}
	screen, err := v.openScreen()
	if errors.Is(err, display.ErrNoDisplay) && !v.flags.unattended() {
		return v.serve(ctx)
	}
	if err != nil {
		return err
	}
	defer screen.Close()

	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	var h *host.Host
	if !screen.Await(func() { h, err = v.host(ctx) }, cancel, v.baking.Load) && err != nil {
		return nil // the window was closed during the bake
	}
	if err != nil {
		return err
	}
	defer h.Close()
	fmt.Fprintf(v.Err, "serving on %s\n", h.URL)
	l, err := link.Open(ctx, h.URL, v.dialOptions(""))
	if err != nil {
		return err
	}
	defer l.Close()
	return v.play(ctx, screen, l, h)
}

// join plays on someone else's server. It dials first, so that no window flashes up for a server that is not there.
func (v *visit) join(ctx context.Context) error {
	l, err := link.Open(ctx, v.flags.World, v.dialOptions(v.flags.cache()))
	if err != nil {
		return err
	}
	defer l.Close()
	screen, err := v.openScreen()
	if err != nil {
		return err
	}
	defer screen.Close()
	return v.play(ctx, screen, l, nil)
}

// serve is all that can be done with no display.
func (v *visit) serve(ctx context.Context) error {
	h, err := v.host(ctx)
	if err != nil {
		return err
	}
	defer h.Close()
	fmt.Fprintln(v.Err, "no display to open a window on, so serving without one until Ctrl-C")
	if err := v.print(map[string]string{"url": h.URL}, fmt.Sprintf("serving on %s\njoin with: client-g3n %[1]s\n", h.URL)); err != nil {
		return err
	}
	return h.Wait()
}

func (v *visit) host(ctx context.Context) (*host.Host, error) {
	f, progress := v.flags, cli.NewProgress(v.Err)
	defer progress.Close()
	o := host.Options{Server: f.Options(f.World), World: f.WorldOptions(), Address: string(f.Listen), AnyPort: !v.ownAddress}
	if o.AnyPort && f.unattended() {
		o.Address = "127.0.0.1:0" // leave the usual port to a server that someone means to join
	}
	o.Server.Logger = cli.NewLogger(v.Err, f.JSON)
	o.Server.Progress = func(stage string, done, total int) {
		v.baking.Store(&player.Progress{Doing: "Baking the " + stage, Share: float32(done) / float32(max(total, 1))})
		progress.Update(stage, done, total)
	}
	return host.Start(ctx, o)
}

func (v *visit) dialOptions(cache string) client.Options {
	o := client.Options{Name: v.Name, Token: v.flags.Token, Cache: cache}
	if v.flags.Spectate {
		o.Role = protocol.Spectator
	}
	return o
}

func (v *visit) openScreen() (*player.Screen, error) {
	f := v.flags
	o := display.Options{Width: f.Size.width, Height: f.Size.height, Title: "Throng", Smooth: display.SmoothIfCheap, Unthrottled: f.Benchmark}
	switch {
	case f.MSAA == "off":
		o.Smooth = display.SmoothNever
	case f.MSAA == "on" || f.Screenshot != "" && !f.Benchmark && f.Walk == nil:
		o.Smooth = display.SmoothAlways
	}
	return player.Open(o, f.FPS)
}

// play runs the game. The host is nil on someone else's server.
func (v *visit) play(ctx context.Context, screen *player.Screen, l *link.Link, h *host.Host) error {
	f := v.flags
	o := game.Options{
		View: map[string]view.Mode{"first": view.FirstPerson, "third": view.ThirdPerson, "free": view.Free}[f.View],
		Eye:  (*r3.Vec)(f.Camera), LookAt: (*r3.Vec)(f.LookAt), FOV: float32(f.FOV * math.Pi / 180), Mouse: float32(f.Mouse * math.Pi / 180),
		Detail: people.Fine, NoHUD: f.NoHUD, Captured: !f.unattended(), Spectate: f.Spectate,
	}
	if screen.Software() && (f.Screenshot == "" || f.Benchmark || f.Walk != nil) {
		o.Detail = people.Thrifty
	}
	if h != nil {
		o.Pacer = h
	}
	defer plugIn(&o, f, h)()
	report, err := screen.Play(ctx, game.New(l, o), player.Plan{Screenshot: f.Screenshot, Walk: f.Walk, Benchmark: f.Benchmark})
	if err != nil || !f.JSON && f.Walk == nil && !f.Benchmark {
		return err
	}
	return v.print(report, report.String())
}

// print writes a result, as JSON or as text.
func (v *visit) print(result any, text string) error {
	if v.flags.JSON {
		return json.NewEncoder(v.Out).Encode(result)
	}
	_, err := fmt.Fprint(v.Out, text)
	return err
}
