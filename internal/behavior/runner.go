package behavior

import (
	"slices"
	"unique"

	"github.com/throng-crowd/throng/internal/crowd"
	"github.com/throng-crowd/throng/internal/dense"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/note"
	"github.com/throng-crowd/throng/internal/parallel"
	"github.com/throng-crowd/throng/internal/person"
	"github.com/throng-crowd/throng/internal/place"
)

// Runner holds a mind for each body of a crowd, in the same slot. Each tick, call [Runner.Sense],
// [Runner.Think] and [Runner.Act] in that order, and then step the crowd.
type Runner struct {
	*Program
	crowd  *crowd.Crowd
	pool   *parallel.Pool
	board  *place.Board
	minds  []mind
	exits  exits
	kin    kin
	wounds wounds
	knowing
	parties bool // somebody has followed a leader

	tick    uint32
	clock   float64
	players []Player
	lookout lookout

	orders    map[int32]order // by slot; only looked up
	trace     *trace          // nil unless steps are kept
	functions Functions
	visitors  *visitors // nil unless the program has a dispersal

	errands []*Errand // by slot; none until somebody has one

	living  []int32 // during Think
	workers []thought
	think   func(worker, from, to int)
	effects []effect
	report  Report
	notes   []note.Note
}

// NewRunner returns a runner for an empty crowd. The pool may be nil.
func NewRunner(p *Program, c *crowd.Crowd, pool *parallel.Pool) *Runner {
	r := &Runner{Program: p, crowd: c, pool: pool, board: place.NewBoard(p.places), workers: make([]thought, pool.Workers())}
	r.lookout.searcher = navmesh.NewSearcher(p.mesh)
	r.think = func(worker, from, to int) { r.workers[worker].attendAll(r.living[from:to]) }
	r.Grow()
	r.startVisitors()
	r.openExits(func(int32) *exit { return nil })
	return r
}

// Grow makes a mind for every slot that the crowd has by now, and the room that their thoughts need.
func (r *Runner) Grow() {
	slots := r.crowd.Slots()
	r.minds = dense.Grow(r.minds, slots)
	r.growVisitors()
	room := min(slots, 4096)
	for i := range r.workers {
		t := &r.workers[i]
		t.Runner, t.near, t.queued = r, slices.Grow(t.near[:0], room), slices.Grow(t.queued[:0], room)
		t.values = slices.Grow(t.values[:0], r.Variables())
	}
	r.effects = slices.Grow(r.effects[:0], room)
	r.exits.leavers = slices.Grow(r.exits.leavers, room)
	r.growAwareness()
	r.lookout.reserve(min(room, 256))
	r.report.reserve(min(room, 256))
}

// Birth is how a person gets a body.
type Birth struct {
	ID       uint32
	Person   *person.Person  // the runner keeps it until the body is removed
	Behavior string          // to start in
	Leader   int32           // the slot of their group's leader, or −1
	Relation person.Relation // to that group
	Apart    bool            // they do not follow its leader

	At      navmesh.Point
	Facing  geom.Vec2     // they are already walking that way
	Goal    navmesh.Point // where to go first, if they wander
	HasGoal bool

	AtRest bool    // they only look that way
	Delay  float64 // seconds for which they stand before their first thought
	Exit   string  // the name, tag or kind of the exits assigned to them

	Errand *Errand // or nil
}

// Add puts a body into the crowd, and gives it a mind, which thinks in the coming tick.
func (r *Runner) Add(slot int32, b Birth) {
	r.takeErrand(slot, &b)
	p, m := b.Person, &r.minds[slot]
	*m = mind{id: b.ID, person: p, first: unique.Make(b.Behavior), born: r.tick, speed: p.Speed(r.catalog), assigned: unique.Make(b.Exit), current: none, seat: seat{held: none}}
	m.dice.actions = p.Random(person.ForActions).Sub(uint64(p.Lives))
	m.dice.chances = p.Random(person.ForChances).Sub(uint64(p.Lives))
	if b.Leader >= 0 && !b.Apart {
		r.join(slot, b.Leader)
	}
	if p.Lives++; p.Lives == 1 {
		p.Vars = r.variables.first(p.Kind, b.Behavior, p.Vars)
	}
	r.addVisitor(slot)
	start := r.named[b.Behavior]
	body := crowd.Body{ID: b.ID, At: b.At, Heading: b.Facing.Heading(), Radius: float32(r.catalog.Kinds[p.Kind].Radius)}
	if delay := ticks(b.Delay); delay > 0 {
		m.rouse = r.tick + delay
	}
	if !r.states[start].stands && !b.AtRest {
		body.Vel = b.Facing.Scale(m.speed * r.states[start].pace)
	}
	r.crowd.Add(slot, body)
	r.serially(slot).enter(start)
	if b.HasGoal {
		r.crowd.Intent(slot).Goal, m.memory.index = b.Goal, sentToGoal
	}
	r.welcome(slot, &b)
	r.recall(slot)
}

// Remove takes a body out of the crowd, and frees the slot of a place that it held.
func (r *Runner) Remove(slot int32) {
	r.forsake(slot)
	r.endErrand(slot)
	r.release(slot)
	r.part(slot)
	r.crowd.Remove(slot)
	r.minds[slot] = mind{}
}

// Think lets every mind that is due have a thought, on all cores.
func (r *Runner) Think() {
	r.gatherSteps()
	r.living = r.crowd.Living()
	r.pool.For(len(r.living), thinkChunk, r.think)
	r.thinkInTurn()
	r.steerAll()
	r.gatherNotes()
}

// serially returns a thought of one mind, for use while nobody else thinks.
func (r *Runner) serially(slot int32) *thought {
	r.workers[0].turnTo(slot)
	return &r.workers[0]
}

// FetchLook is for a mind whose look will be asked for in a moment; see [dense.Fetch].
func (r *Runner) FetchLook(slot int32) { dense.Fetch(&r.minds[slot].wake) }

// Board returns who holds each slot of the program's places. The caller must not change it.
func (r *Runner) Board() *place.Board { return r.board }
