package main

import (
	"context"
	"errors"
	"fmt"
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/client-g3n/internal/display"
	"github.com/throng-crowd/throng/client-g3n/internal/game"
	"github.com/throng-crowd/throng/client-g3n/internal/host"
	"github.com/throng-crowd/throng/client-g3n/internal/link"
	"github.com/throng-crowd/throng/client-g3n/internal/loop"
	"github.com/throng-crowd/throng/client-g3n/internal/people"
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
	h, start := v.host(ctx)
	if !screen.Await(func() { err = start() }, cancel, h.Baking) && err != nil {
		return nil // the window was closed during the bake
	}
	if err != nil {
		return err
	}
	defer h.Close()
	if !v.flags.JSON {
		fmt.Fprintf(v.Err, "serving on %s\n", h.URL)
	}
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
	h, start := v.host(ctx)
	if err := start(); err != nil {
		return err
	}
	defer h.Close()
	v.Serving()
	fmt.Fprintln(v.Err, "no display to open a window on, so serving without one until Ctrl-C")
	if err := v.PrintAddress(v.flags.JSON, h.URL); err != nil {
		return err
	}
	return h.Wait()
}

// host returns the client's own server, and what starts it.
func (v *visit) host(ctx context.Context) (h *host.Host, start func() error) {
	f, progress := v.flags, cli.NewProgress(v.Err)
	o := host.Options{Server: f.Options(f.World), World: f.WorldOptions(), Address: string(f.Listen), AnyPort: !v.ownAddress}
	if o.AnyPort && f.unattended() {
		o.Address = "127.0.0.1:0" // leave the usual port to a server that someone means to join
	}
	o.Server.Logger = cli.NewLogger(v.Err, f.JSON)
	if !f.JSON {
		o.Server.Progress = progress.Update
	}
	h = host.New(o)
	return h, func() error {
		defer progress.Close()
		return h.Start(ctx)
	}
}

func (v *visit) dialOptions(cache string) client.Options {
	o := client.Options{Name: v.Name, Token: string(v.flags.Token), Cache: cache}
	if v.flags.Spectate {
		o.Role = protocol.RoleSpectator
	}
	return o
}

func (v *visit) openScreen() (*loop.Screen, error) {
	f := v.flags
	o := display.Options{Width: f.Size.width, Height: f.Size.height, Title: "Throng", Smooth: display.SmoothIfCheap, Unthrottled: f.Benchmark}
	switch {
	case f.MSAA == "off":
		o.Smooth = display.SmoothNever
	case f.MSAA == "on" || f.Screenshot != "" && !f.Benchmark && f.Walk == nil:
		o.Smooth = display.SmoothAlways
	}
	return loop.Open(o, f.FPS)
}

// play runs the game. The host is nil on someone else's server.
func (v *visit) play(ctx context.Context, screen *loop.Screen, l *link.Link, h *host.Host) error {
	v.Serving()
	f := v.flags
	o := game.Options{
		View: map[string]view.Mode{"first": view.FirstPerson, "third": view.ThirdPerson, "free": view.Free}[f.View],
		Eye:  (*r3.Vec)(f.Camera), LookAt: (*r3.Vec)(f.LookAt), FOV: float32(f.FOV * math.Pi / 180), Mouse: float32(f.Mouse * math.Pi / 180),
		Detail: people.Fine, NoHUD: f.NoHUD, Attended: !f.unattended(), Spectate: f.Spectate,
	}
	if screen.Software() && (f.Screenshot == "" || f.Benchmark || f.Walk != nil) {
		o.Detail = people.Thrifty
	}
	if h != nil {
		o.Pacer, o.Host = h, h.Server.Host
	}
	defer plugIn(&o, f, h)()
	report, err := screen.Play(ctx, game.New(l, o), loop.Plan{Screenshot: f.Screenshot, Walk: f.Walk, Benchmark: f.Benchmark})
	if err != nil || !f.JSON && f.Walk == nil && !f.Benchmark {
		return err
	}
	return v.Print(f.JSON, report, report.String())
}
