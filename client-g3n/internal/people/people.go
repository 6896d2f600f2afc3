// Package people brings the replica's poses to life: it picks and blends clips, turns heads, sets feet on
// the ground, and chooses how finely each person is drawn. It uses no OpenGL.
//
// Each frame, call [Crowd.Advance] and then [Crowd.Draw].
package people

import (
	"cmp"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/client-g3n/internal/costume"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/lighting"
	"github.com/throng-crowd/throng/internal/scene"
	"github.com/throng-crowd/throng/protocol"
)

// Setting is the level that people stand in.
type Setting struct {
	Origin   r3.Vec
	Ground   *scene.BVH // of what is both solid and drawn
	Light    *lighting.Baked
	Costumes map[*protocol.Config]*costume.Costume
}

// Footfall is a foot landing.
type Footfall struct {
	ID      uint32
	At      geom.Vec3
	Left    bool
	Running bool
	Own     bool    // the player's own
	Height  float32 // of the person, metres
}

// Crowd is everyone that the client knows of. The zero value is empty.
type Crowd struct {
	// Footfalls are those of the last [Crowd.Advance].
	Footfalls []Footfall

	setting        *Setting
	people, before []*Person // by rising id
	own            uint32
	coarseness     float32 // how many times the allowed error is raised, to keep to the budget of triangles
}

// Step is what has happened since the last frame.
type Step struct {
	Poses []protocol.Pose // by rising id
	World float32         // seconds of the world's time
	Real  float32         // seconds
	// Own is the id of the player's body, which moves by prediction and so has a time of its own.
	Own        uint32
	OwnSeconds float32
}

// Advance moves everyone to their new poses. Whoever has no costume yet is left out.
func (c *Crowd) Advance(setting *Setting, step Step) {
	if setting != c.setting {
		c.enter(setting)
	}
	c.own, c.Footfalls = step.Own, c.Footfalls[:0]
	c.before, c.people = c.people, c.before[:0]
	known := c.before
	for i := range step.Poses {
		pose := &step.Poses[i]
		for len(known) > 0 && known[0].ID < pose.ID {
			known = known[1:]
		}
		var p *Person
		if len(known) > 0 && known[0].ID == pose.ID {
			p = known[0]
		} else {
			p = newPerson(pose, setting.Origin)
		}
		if p.dress(pose, setting) {
			c.people = append(c.people, p)
			c.advance(p, pose, step)
		}
	}
	clear(c.before)
}

func (c *Crowd) enter(setting *Setting) {
	if c.setting != nil && c.setting.Origin != setting.Origin {
		c.people = nil
	}
	c.setting = setting
	for _, p := range c.people {
		p.lit = false
	}
}

func (c *Crowd) advance(p *Person, pose *protocol.Pose, step Step) {
	dt := step.World
	if p.ID == step.Own {
		dt = step.OwnSeconds
	}
	feet := geom.Local(pose.Position, c.setting.Origin)
	p.tumble(pose, feet, c.setting.Ground, dt)
	p.seen += step.Real
	p.stride.phase -= float32(geom.Floor(p.stride.phase))
	half := geom.Floor(2 * p.stride.phase)
	p.advance(pose, feet, dt)
	if now := geom.Floor(2 * p.stride.phase); now != half && p.stride.moving > 0.3 {
		c.Footfalls = append(c.Footfalls, Footfall{
			ID: p.ID, At: p.Feet, Left: now&1 == 0, Running: p.stride.running > 0.5, Own: p.ID == step.Own, Height: p.Height(),
		})
	}
}

// People returns everyone, by rising id. The slice is valid until the next [Crowd.Advance].
func (c *Crowd) People() []*Person { return c.people }

// Find returns the person with an id, or nil.
func (c *Crowd) Find(id uint32) *Person {
	if i, ok := slices.BinarySearchFunc(c.people, id, func(p *Person, id uint32) int { return cmp.Compare(p.ID, id) }); ok {
		return c.people[i]
	}
	return nil
}

// Pick returns the first person but the player that a ray meets within far, or nil. Its direction is a unit vector.
func (c *Crowd) Pick(from, direction geom.Vec3, far float32) (first *Person) {
	flat := direction.Flat()
	for _, p := range c.people {
		// Seen from straight above, every point of the ray is as near as any other.
		along := p.Feet.Lerp(p.Crown(), 0.5).Sub(from).Dot(direction)
		if flat.Len2() > 0.05 && !p.fall.down {
			along = p.Feet.Sub(from).Flat().Dot(flat) / flat.Len2()
		}
		if along <= 0 || along >= far || p.ID == c.own {
			continue
		}
		off := from.Add(direction.Scale(along)).Sub(p.Feet)
		if off.Flat().Len() < 0.22*p.Height() && off.Y > 0 && off.Y < p.Crown().Y-p.Feet.Y+0.05*p.Height() {
			first, far = p, along
		}
	}
	return first
}
