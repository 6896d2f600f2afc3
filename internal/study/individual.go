package study

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/note"
	"github.com/throng-crowd/throng/internal/sim"
	"github.com/throng-crowd/throng/internal/study/record"
	"github.com/throng-crowd/throng/internal/study/stats"
)

// individual is what a run keeps of somebody from their first body until their last has gone.
type individual struct {
	first   sim.Entrant
	entered uint32
	bodies  int
	body    uint32 // the ID of the present one, or zero

	// Of the bodies that are over.
	travel
	displacement float64
	end          geom.Vec3
	state        int // into the names, or −1
	exit         string
	left         uint32

	story
	samples []stats.Sample // by the world's names; nil until there is one
}

func who(e *sim.Entrant) note.Who { return note.Who{Population: e.Population, Ordinal: e.Ordinal} }

// embody returns the person whom a new body belongs to.
func (r *run) embody(e sim.Entrant) *individual {
	p := r.known[who(&e)]
	if p == nil || p.body != 0 {
		p = &individual{first: e, entered: r.tick, story: blankStory}
		r.summary.People++
	} else {
		r.away--
	}
	p.bodies, p.body = p.bodies+1, e.ID
	if r.known != nil || e.Again {
		r.register()[who(&e)] = p
	}
	return p
}

// register returns everybody who is not yet done. Most worlds never need it.
func (r *run) register() map[note.Who]*individual {
	if r.known == nil {
		r.known = map[note.Who]*individual{}
		for i := range r.walkers {
			r.known[who(&r.walkers[i].person.first)] = r.walkers[i].person
		}
	}
	return r.known
}

// absent returns those who are between two bodies, in the order in which they first came.
func (r *run) absent() []*individual {
	all := slices.DeleteFunc(slices.Collect(maps.Values(r.known)), func(p *individual) bool { return p.body != 0 })
	slices.SortFunc(all, func(a, b *individual) int { return cmp.Compare(a.first.ID, b.first.ID) })
	return all
}

// depart is for somebody whose last body has gone.
func (r *run) depart(p *individual) {
	if p.refuge != "" {
		r.conclude(p, record.Sheltered)
		return
	}
	if r.summary.Left++; p.exit != "" {
		r.summary.Exits[p.exit]++
	}
	r.conclude(p, record.Left)
}

// conclude gives somebody their row, and forgets them.
func (r *run) conclude(p *individual, outcome string) {
	row := r.describe(p, outcome)
	tell(r.People, row)
	r.ledger.add(&row)
	delete(r.known, who(&p.first))
}

func (r *run) describe(p *individual, outcome string) record.Person {
	const leastDisplacement = 0.01 // metres
	e, none := &p.first, math.NaN()
	row := record.Person{
		ID: e.ID, Population: e.Population, Ordinal: e.Ordinal, NPC: r.names.Configs[e.Config].Name,
		Age: e.Age, FreeSpeed: float64(e.Speed), Delay: e.Delay,
		Outcome: outcome, Entered: seconds(p.entered), Started: none, Left: none,
		PathLength: p.path, Displacement: p.displacement, MeanSpeed: none, SpeedSD: none, Tortuosity: none,
		Visited: p.visited, MeanUrge: none, Bodies: p.bodies,
		Role: r.roles[who(e)], Refuge: p.refuge, Reunited: p.reunited, Injured: p.injured, Fell: p.fell, Cause: p.cause,
	}
	delete(r.roles, who(e))
	row.StartX, row.StartY, row.StartZ = r.inWorld(e.At)
	row.EndX, row.EndY, row.EndZ = r.inWorld(p.end)
	switch outcome {
	case record.Left:
		row.Exit, row.Left = p.exit, seconds(p.left)
	case record.Sheltered:
		row.Left = p.sheltered
	}
	if p.body == 0 && !row.Gone() {
		row.State = record.Away
	} else if p.state >= 0 {
		row.State = r.names.States[p.state]
	}
	if p.started != 0 {
		row.Started, row.MeanSpeed = seconds(p.started-1), p.speeds/float64(p.ticks)
		row.SpeedSD = math.Sqrt(max(0, p.squares/float64(p.ticks)-row.MeanSpeed*row.MeanSpeed))
	}
	if p.displacement >= leastDisplacement {
		row.Tortuosity = p.path / p.displacement
	}
	r.describeSamples(p, &row)
	return row
}

func (r *run) describeSamples(p *individual, row *record.Person) {
	for i, sample := range p.samples {
		name := r.sim.Sampled()[i]
		if name == note.Urge {
			row.MeanUrge = sample.Mean()
			continue
		}
		if row.Means == nil {
			row.Means = map[string]float64{}
		}
		row.Means[name] = sample.Mean()
	}
}

// otherSamples returns the names of those that have no column of their own in a [record.Person].
func (r *run) otherSamples() []string {
	return slices.DeleteFunc(slices.Sorted(slices.Values(r.sim.Sampled())), func(name string) bool { return name == note.Urge })
}

// takeSamples relies on both the samples and the walkers being in the order of IDs.
func (r *run) takeSamples(f *sim.Frame) {
	i := 0
	for _, s := range f.Samples {
		for r.walkers[i].id < s.ID {
			i++
		}
		p := r.walkers[i].person
		if p.samples == nil {
			p.samples = make([]stats.Sample, len(r.sim.Sampled()))
		}
		if !math.IsInf(s.Value, 0) {
			p.samples[s.Of].Add(s.Value)
		}
	}
}
