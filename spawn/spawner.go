package spawn

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"
)

const (
	roundSeconds      = 0.2 // between counts of the crowd
	everywhereSeconds = 1   // likewise, when no viewer can move the ground to fill
	firstFillSeconds  = 1.5 // the longest that a first fill may take
)

// Spawner checks people out of a pool at points round the viewers, and checks them in again
// when they are left behind. Nobody appears or vanishes where a viewer could see it, except that
// a viewer who has just joined or teleported sees their own surroundings fill.
//
// Several spawners may share a pool: see [Spawner.ShareWith]. A step allocates only if there are more viewers, or slots, than ever before.
type Spawner struct {
	config  Config
	pool    *Pool
	host    Host
	lookout *Lookout
	random  *rand.Rand
	ground  ground
	areas   []shape
	despawn shape
	reach   float64 // of the farthest area
	zones   []zone
	people  []resident // by slot
	rivals  []*Spawner

	now, surveyed float64 // seconds
	hurry         float64 // until when head counts are put right at once, after a change of settings
	round         uint64
	allowance     float64 // what the lookout's count of rays may rise to
	cursors       struct{ retire, fill int }

	// The survey of this round.
	active   []int32 // cells that an area covers
	parties  []party
	accounts []account
	bodies   []occupants // by square
	shortage float64     // slots that are needed and not free
	held     []int       // how many are ours, by kind
	draws    []bool      // by kind: it has a chance somewhere round the viewers
	wants    []float64   // of every party that needs those kinds, the rivals' too
	weights  []float64   // scratch, by kind
	kinds    []int       // scratch
}

// NewSpawner returns a spawner with nobody out. It keeps the points, which must not change.
func NewSpawner(points []Point, pool *Pool, host Host, config Config) *Spawner {
	const smallestCell, largestCell = 1, 8 // metres
	config.fillIn(len(pool.limits))
	s := &Spawner{
		config: config, pool: pool, host: host,
		lookout:  NewLookout(config.Sight, host),
		random:   rand.New(rand.NewPCG(config.Seed, 0)),
		despawn:  newShape(config.Despawn),
		surveyed: math.Inf(-1),
	}
	size := float64(largestCell)
	for _, a := range config.Areas {
		s.areas, s.reach = append(s.areas, newShape(a)), max(s.reach, a.Reach())
		size = max(smallestCell, min(size, a.narrowest()/4))
	}
	s.ground = newGround(points, size)
	s.bodies = make([]occupants, s.ground.squares.count())
	for _, p := range points {
		for len(s.zones) <= p.Zone {
			s.zones = append(s.zones, zone{})
			s.SetZone(len(s.zones)-1, Zone{Factor: 1, Chances: config.Chances})
		}
	}
	return s
}

// Adopt takes over the people and the viewers of a spawner that will not be stepped again, as when
// settings change under a running game. Its people must have the same slots in this spawner's pool.
func (s *Spawner) Adopt(old *Spawner) {
	s.people, s.random, s.now = old.people, old.random, old.now
	s.hurry = s.now + 2.5*s.period()
	for i := range s.zones {
		s.zones[i].changed = s.hurry
	}
	s.lookout.eyes = old.lookout.eyes
	for slot := range s.people {
		s.people[slot].due = 0
	}
}

// Meet tells a spawner that starts in a running game, before its first step, of the viewers
// who are there already. They get no first fill.
func (s *Spawner) Meet(viewers []Viewer) { s.lookout.Track(0, viewers) }

// Step does what is due after that many more seconds. Call it at every tick, before people move.
func (s *Spawner) Step(seconds float64, viewers []Viewer) {
	s.now += seconds
	s.lookout.Track(seconds, viewers)
	period := s.period()
	due := s.now-s.surveyed > period-1e-6
	for i := range s.lookout.eyes {
		e := &s.lookout.eyes[i]
		if e.grace -= seconds; e.arrived {
			e.grace, e.owed, due = firstFillSeconds, 0, true
		}
	}
	if due {
		s.runRound(min(s.now-s.surveyed, period))
		s.surveyed = s.now
	}
}

func (s *Spawner) period() float64 {
	if s.config.Everywhere > 0 {
		return everywhereSeconds
	}
	return roundSeconds
}

// Sees reports whether any viewer of the last step could see someone who stands there.
func (s *Spawner) Sees(feet r3.Vec) bool { return s.lookout.Sees(feet) }

func (s *Spawner) runRound(seconds float64) {
	s.round++
	s.reserve()
	rays := math.Inf(1)
	if s.config.Rays > 0 {
		// A look that has begun is finished, and what it overdrew comes off the next round.
		rays = s.config.Rays*seconds + min(0, s.allowance-float64(s.lookout.rays))
	}
	start := float64(s.lookout.rays)

	s.allowance = start + rays/8
	s.survey()
	s.allowance = start + rays/2
	s.retire()
	s.allowance = start + rays
	if s.fill() {
		for i := range s.lookout.eyes {
			e := &s.lookout.eyes[i]
			e.grace = min(e.grace, math.SmallestNonzeroFloat64) // it ends with this step
		}
	}
}

// reserve makes room for the most that the present pool and viewers could ever need.
func (s *Spawner) reserve() {
	const companions = 32
	if missing := s.pool.Slots() - len(s.people); missing > 0 {
		s.people = append(s.people, make([]resident, missing)...)
	}
	parties, cells := max(1, len(s.lookout.eyes)), len(s.ground.cells)
	s.active, s.parties = slices.Grow(s.active[:0], cells), slices.Grow(s.parties[:0], parties)
	s.accounts = slices.Grow(s.accounts[:0], min(cells, parties*len(s.zones)*max(1, len(s.areas))*standings))
	s.weights = slices.Grow(s.weights[:0], len(s.pool.limits))
	s.wants, s.kinds = slices.Grow(s.wants[:0], parties*(1+len(s.rivals))), slices.Grow(s.kinds[:0], companions)
}

func (s *Spawner) mayLook() bool { return float64(s.lookout.rays) < s.allowance }

// zeroed returns a list of n zeros, in the memory of the old one if that is enough.
func zeroed[T any](old []T, n int) []T {
	list := slices.Grow(old[:0], n)[:n]
	clear(list)
	return list
}
