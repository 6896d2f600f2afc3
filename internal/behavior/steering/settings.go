// Package steering holds the forces of a particle model of crowd dispersal: points of interest, the way
// out, a boundary, noise, flocking and social repulsion.
//
// A term is a velocity in m/s, which is added to the one that a walker wants. A force per unit mass
// becomes one when it is multiplied by the time in which a walker adapts. Nothing here knows of minds
// or of the navmesh, and nothing allocates.
package steering

import (
	"cmp"

	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/geom"
)

// Settings is a behaviour's or a state's "steer". A term that is nil is off.
type Settings struct {
	Points    *Points    `json:"points" doc:"Points of interest attract, and negative ones repel, by the inverse square of the way to them."`
	Exit      *Exit      `json:"exit" doc:"The nearest exit pulls, in proportion to the urge to leave."`
	Boundary  *Boundary  `json:"boundary" doc:"The edge of a place pushes people back into it, unless they are leaving."`
	Noise     *Noise     `json:"noise" doc:"Wander: Ornstein-Uhlenbeck noise."`
	Flocking  *Flocking  `json:"flocking" doc:"Separation from neighbours, alignment with them and cohesion towards them."`
	Repulsion *Repulsion `json:"repulsion" doc:"Helbing's social repulsion between people."`
	Limit     *float64   `json:"limit" above:"0" max:"10" doc:"The most that the terms add up to, as a multiple of the person's walking speed. Below 1, a walker always makes headway. Default: 0.8."`
	Haste     *float64   `json:"haste" min:"0" max:"10" doc:"The most that the terms speed up somebody who walks to a goal, as a share of their walking speed. Default: 0.3."`
}

// Over returns the terms of s, and of base those that s lacks. Either may be nil.
// A term with no weight is left out.
func (s *Settings) Over(base *Settings) Settings {
	s, base = cmp.Or(s, &Settings{}), cmp.Or(base, &Settings{})
	return Settings{
		Points: weighty(s.Points, base.Points), Exit: weighty(s.Exit, base.Exit), Boundary: weighty(s.Boundary, base.Boundary),
		Noise: weighty(s.Noise, base.Noise), Flocking: weighty(s.Flocking, base.Flocking), Repulsion: weighty(s.Repulsion, base.Repulsion),
		Limit: cmp.Or(s.Limit, base.Limit, new(0.8)), Haste: cmp.Or(s.Haste, base.Haste, new(0.3)),
	}
}

// Off reports whether there is no term.
func (s Settings) Off() bool { return s == Settings{Limit: s.Limit, Haste: s.Haste} }

// Cut returns what is left of the terms' sum for somebody with that walking speed, whose goal already
// takes them in the unit direction ahead. That is zero if they have none.
func (s *Settings) Cut(sum, ahead geom.Vec2, speed float32) geom.Vec2 {
	if excess := sum.Dot(ahead) - float32(*s.Haste)*speed; excess > 0 {
		sum = sum.Sub(ahead.Scale(excess))
	}
	return sum.Limit(float32(*s.Limit) * speed)
}

type term interface {
	comparable
	weight() float64
}

func weighty[T term](own, inherited T) (none T) {
	if t := cmp.Or(own, inherited); t != none && t.weight() != 0 {
		return t
	}
	return none
}

// Points is the pull of the points of interest.
type Points struct {
	Weight float64      `json:"weight" short:"true" min:"0" max:"1e6" doc:"Well beyond the core, a point with an attraction of 1 pulls at this over the square of its distance: m/s times square metres."`
	Place  config.Names `json:"place" doc:"The points, by name, tag or kind. Default: every poi and stall, and any place with an attraction."`
	Core   float64      `json:"core" min:"0.1" max:"1000" doc:"The radius of the softened core, within which the pull fades to nothing, metres."`
	Within float64      `json:"within" above:"0" max:"10000" doc:"Points that are farther than this on foot are not felt, metres."`
}

// SetDefaults sets what the term gets when it says nothing.
func (p *Points) SetDefaults() { *p = Points{Weight: 8, Core: 2.5, Within: 40} }

// Exit is the pull of the way out.
type Exit struct {
	Weight float64      `json:"weight" short:"true" min:"0" max:"100" doc:"The pull when the urge to leave is 1, m/s."`
	Place  config.Names `json:"place" doc:"The exits, by name, tag or kind. Default: all."`
}

// SetDefaults sets what the term gets when it says nothing.
func (e *Exit) SetDefaults() { *e = Exit{Weight: 0.4} }

// Boundary is the push that keeps people in a place.
type Boundary struct {
	Weight float64      `json:"weight" short:"true" min:"0" max:"100" doc:"The push at the edge and beyond it, m/s."`
	Place  config.Names `json:"place" doc:"The places to keep to, by name, tag or kind."`
	Range  float64      `json:"range" min:"0.05" max:"1000" doc:"The push falls by a factor of e with each so many metres inside."`
}

// SetDefaults sets what the term gets when it says nothing.
func (b *Boundary) SetDefaults() { *b = Boundary{Weight: 1, Range: 1.5} }

// Noise is an Ornstein-Uhlenbeck process on each axis.
type Noise struct {
	Weight float64         `json:"weight" short:"true" min:"0" max:"100" doc:"Its standard deviation on each axis, m/s."`
	Time   config.Duration `json:"time" min:"0.05" max:"86400" doc:"Its correlation time."`
}

// SetDefaults sets what the term gets when it says nothing.
func (n *Noise) SetDefaults() { *n = Noise{Weight: 0.25, Time: 2} }

// Flocking is the three rules of Reynolds (1987).
type Flocking struct {
	Weight     float64 `json:"weight" short:"true" min:"0" max:"100" doc:"A factor on all three rules."`
	Radius     float64 `json:"radius" min:"0.1" max:"20" doc:"Those this near are neighbours, metres."`
	Separation Rule    `json:"separation" doc:"Away from the neighbours. Default: weight 0.2, range 0.6."`
	Alignment  Rule    `json:"alignment" doc:"Towards their mean velocity. Default: weight 0.1, range 1.5."`
	Cohesion   Rule    `json:"cohesion" doc:"Towards their mean position. Default: weight 0.1, range 2.5."`
}

// Rule is one part of flocking.
type Rule struct {
	Weight float64 `json:"weight" short:"true" min:"0" max:"100" doc:"The length of its velocity, m/s."`
	Range  float64 `json:"range" min:"0.05" max:"1000" doc:"A neighbour counts for exp(-distance/range), metres."`
}

// SetDefaults sets what the term gets when it says nothing.
func (f *Flocking) SetDefaults() {
	*f = Flocking{Weight: 1, Radius: 3, Separation: Rule{0.2, 0.6}, Alignment: Rule{0.1, 1.5}, Cohesion: Rule{0.1, 2.5}}
}

// Repulsion is the social force between two people, in the circular form of Helbing, Farkas and Vicsek (2000),
// weakened from behind as by Johansson, Helbing and Shukla (2007).
type Repulsion struct {
	Weight float64 `json:"weight" short:"true" min:"0" max:"100" doc:"The push from somebody ahead whose body just touches, m/s."`
	Range  float64 `json:"range" min:"0.02" max:"3" doc:"It falls by a factor of e with each so many metres between the bodies."`
	Behind float64 `json:"behind" min:"0" max:"1" doc:"The share of it that is felt from somebody straight behind."`
}

// SetDefaults sets what the term gets when it says nothing.
func (r *Repulsion) SetDefaults() { *r = Repulsion{Weight: 0.6, Range: 0.3, Behind: 0.5} }

func (p *Points) weight() float64    { return p.Weight }
func (e *Exit) weight() float64      { return e.Weight }
func (b *Boundary) weight() float64  { return b.Weight }
func (n *Noise) weight() float64     { return n.Weight }
func (f *Flocking) weight() float64  { return f.Weight }
func (r *Repulsion) weight() float64 { return r.Weight }
