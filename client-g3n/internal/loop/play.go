package loop

import (
	"context"
	"errors"
	"fmt"
	"image/png"
	"io"
	"time"

	"github.com/throng-crowd/throng/client-g3n/internal/game"
	"github.com/throng-crowd/throng/client-g3n/internal/input"
	"github.com/throng-crowd/throng/client-g3n/internal/script"
	"github.com/throng-crowd/throng/internal/atomicfile"
)

// errQuit is the user leaving.
var errQuit = errors.New("the window was closed before the end")

// Plan is what to do unattended, in the order of its fields. With none set, a person plays.
type Plan struct {
	Walk       *script.Script
	Benchmark  bool
	Screenshot string // a file's name
}

// session is a game on a screen.
type session struct {
	*Screen
	ctx        context.Context
	game       *game.Game
	unattended bool
	last       time.Time // when the last frame began
}

// take is how to run one frame.
type take struct {
	script   *script.Script
	oneByOne bool
	unseen   bool   // the game moves on, and nothing is drawn
	save     string // a file for the picture
	tally    *Tally
}

// Play runs a game until the plan is done, or the user leaves, or the context ends.
func (s *Screen) Play(ctx context.Context, g *game.Game, plan Plan) (*Report, error) {
	p := session{Screen: s, ctx: ctx, game: g, unattended: plan != Plan{}, last: time.Now()}
	report := &Report{Driver: s.Driver()}
	var err error
	if p.unattended {
		err = p.follow(plan, report)
	} else {
		for err == nil {
			err = p.frame(take{tally: &report.Tally})
		}
		if errors.Is(err, errQuit) || ctx.Err() != nil {
			err = nil
		}
	}
	report.close(g)
	return report, err
}

func (p *session) frame(t take) error {
	time.Sleep(p.shortest - time.Since(p.last))
	began := time.Now()
	in := game.Input{Seconds: float32(began.Sub(p.last).Seconds()), Events: p.Events(), OneByOne: t.oneByOne}
	in.Width, in.Height, in.Scale = p.Size()
	p.last = began
	if t.script != nil {
		in.Script = t.script.Play(min(in.Seconds, game.LongestFrame))
	}
	snap, quit := p.windowKeys(in.Events)
	f := p.game.Step(in)
	p.Capture(p.game.Captured())
	if err := p.stopped(quit); err != nil || t.unseen {
		return err
	}
	cost, err := p.renderer.Draw(f)
	if err == nil && t.save != "" {
		err = p.save(t.save)
	}
	if snap {
		p.snap()
	}
	p.Present()
	if t.tally != nil && p.game.Playing() {
		time.Sleep(p.shortest - time.Since(began))
		t.tally.add(time.Since(began), cost, f.People.People)
	}
	return err
}

// stopped returns why not to go on. A person can wait out trouble, once there is a level to look at.
func (p *session) stopped(quit bool) error {
	switch {
	case quit || p.Closing():
		return errQuit
	case p.ctx.Err() != nil:
		return p.ctx.Err()
	case p.unattended || !p.game.Playing():
		return p.game.Trouble()
	}
	return nil
}

// windowKeys acts on the keys that are about the window, and not the game.
func (p *session) windowKeys(events []input.Event) (snap, quit bool) {
	for _, e := range events {
		if e.Pressed(input.F11) {
			p.ToggleFullscreen()
		}
		snap, quit = snap || e.Pressed(input.F12), quit || e.Pressed('Q') && e.Control
	}
	return snap, quit
}

func (p *session) save(file string) error {
	if err := atomicfile.Write(file, func(w io.Writer) error { return png.Encode(w, p.Picture()) }); err != nil {
		return fmt.Errorf("cannot save the screenshot: %w", err)
	}
	return nil
}

// snap saves a screenshot in the working folder.
func (p *session) snap() {
	file := time.Now().Format("throng-20060102-150405.000.png")
	if err := p.save(file); err != nil {
		p.game.Say(err.Error())
	} else {
		p.game.Say("Saved " + file)
	}
}
