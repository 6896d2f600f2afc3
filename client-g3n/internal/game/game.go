// Package game is the client without its window: it takes a frame's input, moves the player and the
// camera, and says what to draw. Tests run it with no display.
package game

import (
	"github.com/throng-crowd/throng/client-g3n/internal/addon"
	"github.com/throng-crowd/throng/client-g3n/internal/canvas"
	"github.com/throng-crowd/throng/client-g3n/internal/frame"
	"github.com/throng-crowd/throng/client-g3n/internal/hud"
	"github.com/throng-crowd/throng/client-g3n/internal/input"
	"github.com/throng-crowd/throng/client-g3n/internal/link"
	"github.com/throng-crowd/throng/client-g3n/internal/people"
	"github.com/throng-crowd/throng/client-g3n/internal/script"
	"github.com/throng-crowd/throng/client-g3n/internal/signs"
	"github.com/throng-crowd/throng/client-g3n/internal/view"
	"github.com/throng-crowd/throng/protocol"
	"github.com/throng-crowd/throng/protocol/client"
	"github.com/throng-crowd/throng/server"
	"gonum.org/v1/gonum/spatial/r3"
)

// LongestFrame is the most seconds that one frame may move the player by, as after the window was dragged.
const LongestFrame = 0.5

// Pacer is a server that this program owns.
type Pacer interface {
	Pace() protocol.Pace
	SetPaused(bool)
	SetSpeed(float64) error
}

// Options are how a game starts.
type Options struct {
	Pacer       Pacer                                          // nil for someone else's server
	Host        func(server.HostOptions) (*server.Host, error) // joins it as a host; likewise
	View        view.Mode
	Eye, LookAt *r3.Vec // in the level's own coordinates; either may be nil
	FOV         float32 // radians from the top of the screen to the bottom
	Mouse       float32 // radians a point
	Detail      people.Detail
	Attended    bool // a person is there: the mouse looks round from the start, and warnings are shown
	NoHUD       bool
	Spectate    bool // the link has no player
	Modes       []addon.Mode
	Mode        addon.Mode // one of Modes to start in, or nil
	Observers   []addon.Observer
}

// Input is what has happened since the last frame.
type Input struct {
	Seconds              float32
	Events               []input.Event
	Script               script.Move
	Width, Height, Scale float32 // the window's size in points, and pixels a point
	OneByOne             bool    // draws people the slow way, for the benchmark
}

// Game is one player's view of a world.
type Game struct {
	options Options
	link    *link.Link
	state   link.State
	news    news
	frame   frame.Frame

	controls  controls
	rig       view.Rig
	placed    bool // the camera has been put in the level
	body      body
	crowd     people.Crowd
	poses     []protocol.Pose
	tick      float64 // that is shown
	speech    speech
	inspector inspector
	meter     meter
	board     board
	arrival   arrival
	ground    signs.Ground
	feelings  signs.Crowd
	signals   []sentSignal
	works     works
}

// news is what the replica says of the world as a whole.
type news struct {
	world   *protocol.World
	status  protocol.Status
	pace    protocol.Pace
	notices []protocol.Notice
	closed  []protocol.Closure
	hazards []protocol.Hazard
	tick    uint32
}

// New returns a game that is played over a link.
func New(l *link.Link, o Options) *Game {
	g := &Game{options: o, link: l, frame: frame.Frame{Canvas: canvas.New()}}
	g.rig.Mode, g.controls = o.View, controls{hud: !o.NoHUD, minimap: true, inspect: true, feelings: true, captured: o.Attended}
	return g
}

// Step plays one frame, and returns what to draw. That is valid until the next step.
func (g *Game) Step(in Input) *frame.Frame {
	f := &g.frame
	g.listen()
	f.Canvas.Begin(in.Width, in.Height, in.Scale)
	f.Sketch.Reset()
	f.Scale, f.OneByOne, f.Camera.Width, f.Camera.Height = in.Scale, in.OneByOne, in.Width, in.Height
	g.meter.note(in.Seconds, g.state.Conn.Stats())
	in.Seconds = min(in.Seconds, LongestFrame)
	if g.state.Level != nil {
		g.body.reconcile(g.state)
		g.place()
	}
	if g.placed {
		g.play(in)
	} else {
		hud.Splash(f.Canvas, "Fetching the level", -1)
	}
	hud.Banners(f.Canvas, g.banners(in.Seconds))
	return f
}

func (g *Game) play(in Input) {
	for _, e := range in.Events {
		g.handle(e)
	}
	g.steer(in)
	g.aim(in.Seconds)
	g.animate(in)
	g.drawBarriers()
	g.drawGround()
	g.hearOfSignals()
	g.work()
	g.overlay(in.Seconds)
	g.controls.keys.EndFrame()
}

// listen takes the link's state for this frame.
func (g *Game) listen() {
	before := g.state
	g.state = g.link.State()
	if g.state.Conn != before.Conn {
		// A server that was restarted counts its ids and its ticks afresh.
		g.crowd, g.body, g.speech, g.inspector, g.tick = people.Crowd{}, body{}, speech{}, inspector{}, 0
	}
	if level := g.state.Level; level != before.Level {
		g.enter(before.Level, level)
	}
	g.state.Conn.View(func(r *protocol.Replica) {
		g.news = news{r.World(), r.Status(), r.Pace(), r.Notices(), r.Closed(), r.Hazards(), r.Tick()}
	})
}

// Conn returns the connection that the last frame was of.
func (g *Game) Conn() *client.Conn { return g.state.Conn }

// Crowd returns everyone as the last frame showed them.
func (g *Game) Crowd() *people.Crowd { return &g.crowd }

// Trouble returns why the world is not being shown as it is, or nil.
func (g *Game) Trouble() error {
	if g.state.Lost != nil {
		return g.state.Lost
	}
	return g.state.Stale
}

// Playing reports whether there has been a level to show.
func (g *Game) Playing() bool { return g.placed }
