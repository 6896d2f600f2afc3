package spawn_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/spawn"
)

const (
	tick    = 0.05
	density = 0.04
)

// field is a game on open ground, 1,200 m by 200, whose people walk in straight lines.
// It fails the test whenever someone appears on top of another, or comes or goes in view.
type field struct {
	t       testing.TB
	pool    *spawn.Pool
	spawner *spawn.Spawner
	points  []spawn.Point
	random  *rand.Rand

	viewers []spawn.Viewer
	exempt  map[uint64]int // for how many more steps a viewer who joined or teleported may see people appear
	people  []walker       // by slot
	entered []int          // by kind
	exited  int
}

type walker struct {
	out          bool
	kind, leader int
	at, velocity r3.Vec
}

func usual() spawn.Config {
	return spawn.Config{
		Areas: []spawn.Area{{Radius: 72, Density: density}}, Despawn: spawn.Area{Radius: 84},
		Chances: []float64{1}, Sight: spawn.DefaultSight(), Gap: 0.6, Stay: 120,
	}
}

// newField puts the ground north of z = 0 in zone 1.
func newField(t testing.TB, config spawn.Config, limits ...int) *field {
	f := &field{t: t, pool: spawn.NewPool(limits), random: rand.New(rand.NewPCG(1, 1)), exempt: map[uint64]int{}, entered: make([]int, len(limits))}
	for x := -98.0; x < 1100; x += 4 {
		for z := -98.0; z < 100; z += 4 {
			p := spawn.Point{Spot: spawn.Spot{At: r3.Vec{X: x, Z: z}}, Ground: 16}
			if z < 0 {
				p.Zone = 1
			}
			f.points = append(f.points, p)
		}
	}
	f.people, f.spawner = make([]walker, f.pool.Slots()), spawn.NewSpawner(f.points, f.pool, f, config)
	return f
}

func (f *field) Blocked(from, to r3.Vec) bool { return false }

func (f *field) Position(slot int) r3.Vec { return f.people[slot].at }

func (f *field) Beside(point int, offset r3.Vec) (r3.Vec, bool) {
	return r3.Add(f.points[point].At, offset), true
}

func (f *field) Enter(a spawn.Arrival) {
	f.mustBeUnseen("appeared", a.At)
	for _, other := range f.people {
		if other.out && r3.Norm2(r3.Sub(other.at, a.At)) < 0.6*0.6 {
			f.t.Fatalf("someone appeared at %v, on top of someone at %v", a.At, other.at)
		}
	}
	if f.people[a.Slot].out {
		f.t.Fatalf("slot %d was given out twice", a.Slot)
	}
	f.people[a.Slot] = walker{true, a.Kind, a.Leader, a.At, r3.Scale(1.3, a.Facing)}
	f.entered[a.Kind]++
}

func (f *field) Exit(slot int) {
	f.mustBeUnseen("vanished", f.people[slot].at)
	f.people[slot].out = false
	f.exited++
}

func (f *field) mustBeUnseen(what string, feet r3.Vec) {
	for _, v := range f.viewers {
		to := r3.Sub(r3.Add(feet, r3.Vec{Y: 1}), v.Eye)
		if f.exempt[v.Key] <= 0 && r3.Norm(to) < 61 && r3.Cos(to, v.Look) > math.Cos(v.FOV/2+0.5) {
			f.t.Fatalf("someone %s at %v, in view of %+v", what, feet, v)
		}
	}
}

// join adds a viewer who looks east.
func (f *field) join(x, z float64) {
	key := uint64(len(f.viewers) + 1)
	f.viewers = append(f.viewers, spawn.Viewer{Key: key, Eye: r3.Vec{X: x, Y: 1.6, Z: z}, Look: r3.Vec{X: 1}, FOV: math.Pi / 2})
	f.exempt[key] = 1
}

// run steps for some seconds, while every viewer goes east at the speed.
func (f *field) run(seconds, speed float64) {
	for range int(math.Round(seconds / tick)) {
		for i := range f.viewers {
			f.viewers[i].Eye.X += speed * tick
		}
		f.spawner.Step(tick, f.viewers)
		for key := range f.exempt {
			f.exempt[key]--
		}
		f.walk()
	}
}

func (f *field) walk() {
	live := 0
	for i := range f.people {
		p := &f.people[i]
		if !p.out {
			continue
		}
		live++
		if p.leader >= 0 {
			p.velocity = f.people[p.leader].velocity
		} else if f.random.Float64() < tick/30 {
			sin, cos := math.Sincos(2 * math.Pi * f.random.Float64())
			p.velocity = r3.Vec{X: 1.3 * sin, Z: 1.3 * cos}
		}
		p.at = r3.Add(p.at, r3.Scale(tick, p.velocity))
	}
	if live != f.pool.Live() {
		f.t.Fatalf("%d people walk, and the pool has %d out", live, f.pool.Live())
	}
}

func (f *field) count(is func(walker) bool) (n float64) {
	for _, p := range f.people {
		if p.out && is(p) {
			n++
		}
	}
	return n
}

// round returns the density within a distance of a viewer, as a part of the usual one.
func (f *field) round(viewer int, radius float64) float64 {
	n := f.count(func(p walker) bool { return r3.Norm(r3.Sub(p.at, f.viewers[viewer].Eye)) < radius })
	return n / (math.Pi * radius * radius * density)
}

// ahead is round for the quarter that the viewer sees.
func (f *field) ahead(viewer int, radius float64) float64 {
	v := f.viewers[viewer]
	n := f.count(func(p walker) bool {
		to := r3.Sub(p.at, v.Eye)
		return r3.Norm(to) < radius && r3.Cos(to, v.Look) > math.Cos(math.Pi/4)
	})
	return n / (math.Pi * radius * radius / 4 * density)
}

func (f *field) expect(what string, got, low, high float64) {
	f.t.Helper()
	f.t.Logf("%s: %.2f", what, got)
	if !(got >= low && got <= high) {
		f.t.Errorf("%s is %.2f, want %g to %g", what, got, low, high)
	}
}
