package people

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/client-g3n/internal/costume"
	"github.com/throng-crowd/throng/client-g3n/internal/skeleton"
	"github.com/throng-crowd/throng/client-g3n/internal/view"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/rng"
	"github.com/throng-crowd/throng/protocol"
)

const (
	velocityLag = 0.08 // seconds
	turnLag     = 0.11 // seconds
	fastestTurn = 10   // radians a second
	fadeSeconds = 0.25 // from one clip to another
	strolling   = 0.35 // m/s, above which the body points along its way and not where it is told to
	jump        = 3    // metres beyond a person's own pace in one frame, which are not walked
	shuffle     = 0.16 // metres that the feet walk in turning by a radian on the spot
)

// Person is one body as it is shown.
type Person struct {
	ID      uint32
	Config  *protocol.Config
	State   string
	Player  bool
	Feet    geom.Vec3
	Heading float32

	Mood     string // may be empty
	Link     uint32 // whom they are tied to, or zero
	Relation string

	costume  *costume.Costume
	look     costume.Look
	watching uint32
	velocity geom.Vec2
	seen     float32 // real seconds since they came into the replica
	age      float64 // of the world's seconds, from a start that differs between people
	stride   stride
	act, was action // the clip that fades in, and the one that fades out
	seated   bool
	fall     fall

	// These are kept up only while they are drawn.
	undrawn float32 // of the world's seconds
	gaze    gaze
	footing footing
	light   [27]float32
	litAt   geom.Vec3
	lit     bool
}

// action is a clip that a behaviour has asked for.
type action struct {
	name    string
	seconds float32
	weight  float32
}

func newPerson(pose *protocol.Pose, origin r3.Vec) *Person {
	r := rng.New(uint64(pose.ID))
	return &Person{
		ID: pose.ID, Player: pose.Player, Feet: geom.Local(pose.Position, origin), Heading: float32(pose.Heading),
		velocity: geom.Local(pose.Velocity, r3.Vec{}).Flat(), age: 100 * r.Float64(), stride: stride{phase: r.Float32()},
		act: action{name: pose.Clip, seconds: 10 * r.Float32(), weight: 1},
	}
}

// dress follows a change of config, and reports whether the person can be drawn.
func (p *Person) dress(pose *protocol.Pose, setting *Setting) bool {
	if p.Config == pose.Config {
		return true
	}
	c := setting.Costumes[pose.Config]
	if c == nil {
		return p.costume != nil // the old one will do until the new one has been fetched
	}
	first := p.costume == nil
	p.Config, p.costume, p.look = pose.Config, c, c.Look(pose.Appearance, pose.Config.Colors)
	p.look.Height, p.look.Girth = p.look.Height*pose.Config.Scale, p.look.Girth*pose.Config.Scale
	if first {
		p.stride.choose(c, p.velocity.Len()/p.look.Girth, 1)
	}
	return true
}

// Height returns how tall the person is when standing, in metres.
func (p *Person) Height() float32 { return p.costume.Model.Height * p.look.Height }

// Middle returns the point half-way up.
func (p *Person) Middle() geom.Vec3 { return p.Feet.Add(geom.Vec3{Y: p.Height() / 2}) }

// Crown returns the top of the head, or of the body if it lies.
func (p *Person) Crown() geom.Vec3 {
	if p.seated {
		return p.Feet.Add(geom.Vec3{Y: 0.8 * p.Height()})
	}
	return p.Feet.Add(geom.Vec3{Y: p.Height() * (1 - 0.8*p.fall.tipped())})
}

func (p *Person) advance(pose *protocol.Pose, feet geom.Vec3, dt float32) {
	moved := feet.Sub(p.Feet).Flat()
	clip := pose.Clip
	if p.fall.down {
		clip = "idle"
	}
	p.Feet, p.State, p.watching, p.seated = feet, pose.State, pose.Watching, clip == "sit"
	p.Mood, p.Link, p.Relation = pose.Mood, pose.Link, pose.Relation
	if dt <= 0 {
		return
	}
	if moved.Len() > jump+float32(r3.Norm(pose.Velocity))*dt {
		moved, p.Heading = geom.Vec2{}, float32(pose.Heading)
	}
	p.age, p.undrawn = p.age+float64(dt), p.undrawn+dt
	p.velocity = p.velocity.Lerp(moved.Scale(1/dt), view.Ease(dt, velocityLag))
	turned := view.Turn(p.Heading, p.course(float32(pose.Heading))) * view.Ease(dt, turnLag)
	turned = min(max(turned, -fastestTurn*dt), fastestTurn*dt)
	p.Heading = view.Turn(0, p.Heading+turned)

	walked, speed := moved.Len(), p.velocity.Len()
	if moved.Dot(geom.Facing(p.Heading)) < 0 {
		walked = -walked
	}
	if turning := shuffle * geom.Abs(turned); speed < strolling && turning > speed*dt {
		walked, speed = turning, min(turning/dt, strolling)
	}
	p.stride.advance(p.costume, walked/p.look.Girth, speed/p.look.Girth, dt)
	p.perform(clip, dt)
}

// course returns the heading for the body. Legs walk only forwards or backwards, so on the move it is along the way.
func (p *Person) course(told float32) float32 {
	if p.fall.down {
		return p.fall.heading
	}
	if p.seated || p.velocity.Len() < strolling {
		return told
	}
	way := p.velocity.Heading()
	if geom.Abs(view.Turn(told, way)) > 0.62*math.Pi {
		return way + math.Pi
	}
	return way
}

func (p *Person) perform(clip string, dt float32) {
	if clip != p.act.name {
		if p.act, p.was = p.was, p.act; clip != p.act.name {
			p.act = action{name: clip}
		}
	}
	p.act.weight = min(p.act.weight+dt/fadeSeconds, 1)
	p.act.seconds, p.was.seconds = p.act.seconds+dt, p.was.seconds+dt
	p.was.weight = 1 - p.act.weight
}

// layers returns the clips that make the pose. Their weights sum to one.
func (p *Person) layers(into []skeleton.Layer) []skeleton.Layer {
	c, moving := p.costume, float32(0)
	if p.fall.share == 1 {
		return appendLayer(into, c.Idle, 0, 1)
	}
	for _, a := range [...]action{p.act, p.was} {
		weight, clip := a.weight*a.weight*(3-2*a.weight), c.Model.Clip(a.name)
		if a.name == "move" || clip == c.Idle {
			moving += weight
			continue
		}
		// Someone who is pushed along while they wave or talk must still use their legs.
		if a.name != "sit" && p.stride.moving > 0.5 {
			share := weight * 2 * (p.stride.moving - 0.5)
			moving, weight = moving+share, weight-share
		}
		into = appendLayer(into, clip, a.seconds/c.Model.Clips[clip].Seconds, weight)
	}
	_, idled := math.Modf(p.age / float64(c.Model.Clips[c.Idle].Seconds))
	s := p.stride
	into = appendLayer(into, c.Idle, float32(idled), moving*(1-s.moving))
	into = appendLayer(into, c.Walk.Clip, s.phase+c.Walk.Start, moving*s.moving*(1-s.running))
	return appendLayer(into, c.Run.Clip, s.phase+c.Run.Start, moving*s.moving*s.running)
}

func appendLayer(into []skeleton.Layer, clip int, phase, weight float32) []skeleton.Layer {
	if weight < 1e-4 {
		return into
	}
	return append(into, skeleton.Layer{Clip: clip, Phase: phase, Weight: weight})
}
