package behavior

import (
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/internal/behavior/steering"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/person"
	"github.com/throng-crowd/throng/internal/place"
)

// Program is a world's behaviours, compiled for its NPCs and its level. It never changes.
type Program struct {
	States []string // "behaviour/state"
	Clips  []string // the first is "move"

	Sampled []string // the names of the values that a study samples

	catalog  *person.Catalog
	places   *place.Map
	mesh     *navmesh.Mesh
	origin   r3.Vec
	injuries Health

	dispersal *dispersal // nil unless something steers, visits or stays

	states    []state          // as States
	named     map[string]int32 // by "behaviour/state", and a behaviour's start by its own name
	variables variables
	signals   []string  // each has a bit of mind.heard
	heeded    []string  // those of them that a condition reads
	doorways  []doorway // by place
	lore
	trigger float32 // the largest trigger radius
}

// The clips that every program has.
const (
	moveClip uint16 = iota
	sitClip
)

type state struct {
	source   State
	behavior string
	helm     *helm          // nil if it does not steer
	stay     *steering.Stay // its behaviour's

	task    task
	clip    uint16
	pace    float32
	span    *Span   // after which the action is done, or nil
	serial  bool    // it calls the game, so nobody else may think meanwhile
	stands  bool    // the action does not walk
	slotsOf []int32 // the places whose slots it uses; its clip and its time then start at [thought.settle]

	ways      []transition // in the order in which they are tried
	alarms    []uint32     // rising ticks since it was entered, at which a condition on elapsed may turn
	timed     bool         // time alone may take one of the ways, at a tick that the alarms do not tell
	eventBits uint64       // of the ways that read events

	samplers []sampler
}

type transition struct {
	when   func(*thought) float64
	why    string // the condition as written
	to     int32
	chance float32
	every  uint32 // ticks, or zero
	bit    uint64 // in mind.drawn, if its chance is drawn as the condition becomes true

	fromAny     bool
	barred      bool // in this state; it is listed only so that its bit follows its condition
	readsEvents bool
	readsTime   bool
}

// reach returns which states can follow from the given ones.
func (p *Program) reach(from ...int32) []bool {
	reached := make([]bool, len(p.states))
	for len(from) > 0 {
		i := from[len(from)-1]
		from = from[:len(from)-1]
		if reached[i] {
			continue
		}
		reached[i] = true
		for _, way := range p.states[i].ways {
			if !way.barred {
				from = append(from, way.to)
			}
		}
	}
	return reached
}

// starts returns, for each kind of NPC, the states that its people may start in.
func (p *Program) starts() [][]int32 {
	starts := make([][]int32, len(p.catalog.Kinds))
	add := func(npc, behavior string) {
		kind, known := p.catalog.Index(npc)
		if start, ok := p.named[behavior]; ok && known {
			starts[kind] = append(starts[kind], start)
		}
	}
	for _, kind := range p.catalog.Kinds {
		add(kind.Name, kind.Behavior)
		if kind.Group != nil {
			for _, member := range kind.Group.With {
				add(member.NPC, kind.Group.BehaviorOf(member.NPC))
			}
		}
	}
	return starts
}

// clip returns the number of a clip, and adds it if it is new.
func (p *Program) clip(name string) uint16 {
	if name == "" {
		return moveClip
	}
	if !slices.Contains(p.Clips, name) {
		p.Clips = append(p.Clips, name)
	}
	return uint16(slices.Index(p.Clips, name))
}

// Moods returns the label of each state's mental state, which may be empty.
func (p *Program) Moods() []string {
	moods := make([]string, len(p.states))
	for i := range p.states {
		moods[i] = p.states[i].source.Mood
	}
	return moods
}
