package protocol

import (
	"cmp"
	"errors"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"
)

// Replica is a client's copy of what the server shows it. The zero value awaits a [Welcome].
// It is for one goroutine at a time.
type Replica struct {
	welcome *Welcome
	world   *World
	pace    Pace
	closed  *Closed
	hazards []Hazard
	notices []Notice // by topic
	status  Status
	self    Self
	feet    r3.Vec // of self, in the level's own coordinates
	tick    uint32
	n       uint32

	figures []*figure // by rising id, with those who left in the last [history] ticks
	inView  int
	drawn   float64 // the tick of the last call of Poses
}

// Pose is one person at one moment.
type Pose struct {
	ID         uint32
	Position   r3.Vec // of the feet, in the level's own coordinates
	Velocity   r3.Vec // m/s
	Heading    float64
	Config     *Config // never nil; not to be changed
	State      string
	Clip       string
	Appearance uint16
	Watching   uint32 // the player in this NPC's trigger radius, or zero
	Player     bool
	Key        uint32 // for one of this host's own players, their [PlayerPose.Key]
	Mood       string // see [World.Moods]
	Link       uint32 // the body that it is tied to, which may be out of view; or zero
	Relation   string // what ties them
}

// Apply takes the server's next message, and keeps it: do not change it afterwards. Messages that
// do not bear on a replica, and nil, are ignored. After an error the replica is safe to read,
// but no longer true.
func (r *Replica) Apply(m Message) error {
	switch m := m.(type) {
	case *Welcome:
		*r = Replica{welcome: m, world: &m.World, tick: m.Tick, pace: Pace{Speed: 1}}
	case *Delta:
		if r.welcome == nil {
			return errors.New("a delta came before the welcome")
		}
		return r.applyDelta(m)
	case *Reload:
		r.world, r.self, r.closed, r.hazards = &m.World, Self{}, nil, nil
	case *Hazards:
		return r.applyHazards(m)
	case *Closed:
		r.closed = m
	case *Pace:
		r.pace = *m
	case *Notice:
		r.notices = slices.DeleteFunc(slices.Clone(r.notices), func(n Notice) bool { return n.Topic == m.Topic })
		if m.Text != "" {
			r.notices = append(r.notices, *m)
			slices.SortFunc(r.notices, func(a, b Notice) int { return cmp.Compare(a.Topic, b.Topic) })
		}
	}
	return nil
}

// World returns the world's description, or nil before the welcome. What it points to never
// changes: a reload gives a new pointer.
func (r *Replica) World() *World { return r.world }

// Tick returns the tick of the last delta.
func (r *Replica) Tick() uint32 { return r.tick }

// Deltas returns the [Delta.N] of the last delta, to acknowledge.
func (r *Replica) Deltas() uint32 { return r.n }

// Pace returns how fast the world runs.
func (r *Replica) Pace() Pace { return r.pace }

// Closed returns the places that stand closed. The slice never changes, and is not to be changed.
func (r *Replica) Closed() []Closure {
	if r.closed == nil {
		return nil
	}
	return r.closed.Places
}

// Hazards returns the dangers that stand. The slice never changes, and is not to be changed.
func (r *Replica) Hazards() []Hazard { return r.hazards }

// Status returns the clock and the pool, as of at most half a second before the last delta.
func (r *Replica) Status() Status { return r.status }

// Notices returns the notices that stand, by topic. The slice never changes, and is not to be changed.
func (r *Replica) Notices() []Notice { return r.notices }

// Self returns the player's own pose, and their feet in the level's own coordinates. There is none for
// a spectator, before the first delta, or between a reload and the next delta.
func (r *Replica) Self() (self Self, feet r3.Vec, ok bool) { return r.self, r.feet, r.self.ID != 0 }

// Len returns how many people are in view at the last delta, players among them.
func (r *Replica) Len() int { return r.inView }

// Latest appends everyone in view at the last delta, by rising id, exactly where their tracks put
// them: within the tolerance of their [Tier] of where the server has them.
func (r *Replica) Latest(into []Pose) []Pose {
	for _, f := range r.figures {
		if f.inView() {
			into = append(into, f.exact(float64(r.tick), r.welcome.TickSeconds))
		}
	}
	return into
}

// Poses appends everyone as they are to be drawn at a tick, by rising id. The tick is best two or
// three before [Replica.Tick], may be up to 40 before it, and should not fall from call to call.
// Beyond the last delta people walk on for 20 ticks, and then hold still.
//
// The motion is continuous: a new track is eased in, from no earlier than the tick last asked for.
// Only someone who turns out to be more than 4 m away jumps there.
func (r *Replica) Poses(tick float64, into []Pose) []Pose {
	tick = min(tick, float64(r.tick)+coast)
	r.drawn = tick
	for _, f := range r.figures {
		if tick >= f.entered && tick < f.left {
			into = append(into, f.eased(tick, r.welcome.TickSeconds))
		}
	}
	return into
}
