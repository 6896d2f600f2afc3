//go:build unix

package main

import (
	"cmp"
	"slices"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/sim"
)

// spell is how many ticks one side runs before the other has its turn, and both are looked at.
const spell = 10

// gait is how well a crowd walks, judged for both sides from positions alone.
type gait struct {
	last            []geom.Vec2
	looks           int
	metres          float64
	overlaps        int
	goals           []geom.Vec3 // ours
	arrivals, ahead float64     // so far, and before the first look
}

// look takes everybody's position at the end of a spell.
func (g *gait) look(at []geom.Vec2) {
	if g.last != nil {
		for i, p := range at {
			g.metres += float64(p.Dist(g.last[i]))
		}
		g.looks, g.overlaps = g.looks+1, g.overlaps+overlaps(at)
	} else {
		g.ahead = g.arrivals
	}
	g.last = at
}

// overlaps counts the pairs of bodies, 0.5 m wide, that are more than 5 cm into each other.
func overlaps(at []geom.Vec2) (pairs int) {
	const least = 0.45
	at = slices.SortedFunc(slices.Values(at), func(a, b geom.Vec2) int { return cmp.Compare(a.X, b.X) })
	for i, p := range at {
		for k := i + 1; k < len(at) && at[k].X-p.X < least; k++ {
			if p.Sub(at[k]).Len2() < least*least {
				pairs++
			}
		}
	}
	return pairs
}

// watch looks at our crowd. Somebody has arrived whose goal has changed while they are beside the old one.
func (g *gait) watch(r *running) {
	at, questions := make([]geom.Vec2, r.frame.Live), make([]sim.Question, r.frame.Live)
	for i := range questions {
		questions[i].ID = uint32(i + 1)
	}
	g.goals = append(g.goals, make([]geom.Vec3, len(at)-len(g.goals))...)
	for i, answer := range r.Ask(questions) {
		at[i] = answer.At.Flat()
		if answer.Goal != g.goals[i] && g.goals[i].Flat().Dist(at[i]) < 2.5 {
			g.arrivals++
		}
		g.goals[i] = answer.Goal
	}
	g.look(at)
}

// walking prints how well ours walked, and the peer's if there is one.
func (b *bench) walking(key string, sides ...*gait) {
	var speeds, overlaps, arrivals []float64
	for _, g := range sides {
		people, seconds := float64(len(g.last)), float64(g.looks)*spell*sim.TickSeconds
		speeds, overlaps = append(speeds, g.metres/people/seconds), append(overlaps, float64(g.overlaps)/float64(g.looks)*1e4/people)
		arrivals = append(arrivals, (g.arrivals-g.ahead)/people/seconds*60)
	}
	b.row(key+"_speed", "  mean speed, m/s", speeds...)
	b.row(key+"_overlaps", "  overlapping pairs in 10,000 people", overlaps...)
	b.row(key+"_arrivals", "  arrivals a minute, each", arrivals...)
}

// crowds starts both sides from the same points.
func (b *bench) crowds() {
	const people = 10_000
	heading("10,000 wanderers in the grid town, one thread", "Throng", "DetourCrowd")
	t := newTown(people, 0)
	w, level := t.bake()
	ours := start(w, level, 1, 1)
	defer ours.Close()
	var starts []geom.Vec3
	for _, p := range ours.frame.People {
		starts = append(starts, p.Pos)
	}
	b.peer.goToTown(largeTile)
	b.peer.ask('c', floats(starts)...)

	warm := b.rounds(900, 100)
	ours.run(warm)
	b.peer.ask('s', float32(warm))
	var walked [2]gait
	var theirs times
	for round := range 1 + b.rounds(60, 14) {
		if round == 1 {
			ours.ticks, theirs = nil, nil
		}
		ours.run(spell)
		walked[0].watch(ours)
		seconds, answer := b.peer.ask('s', spell)
		theirs, walked[1].arrivals = append(theirs, seconds/spell), float64(answer[0])
		var at []geom.Vec2
		for p := range slices.Chunk(answer[1:], 2) {
			at = append(at, geom.Vec2{X: p[0], Z: p[1]})
		}
		walked[1].look(at)
	}
	b.row("crowd_us", "µs a tick for each", ours.cost(), theirs.mean()*1e6/people)
	b.walking("crowd", &walked[0], &walked[1])
	b.row("crowd_ratio", "times as fast", theirs.mean()/ours.ticks.mean())
}
