package server

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/internal/gateway/memnet"
	"github.com/throng-crowd/throng/internal/sim"
	"github.com/throng-crowd/throng/protocol"
)

// truth is the simulation's own frames of the last few seconds, to hold replicas to.
type truth struct {
	origin r3.Vec
	bodies atomic.Int64 // in the last frame

	mu     sync.RWMutex
	frames [256]sim.Frame // by tick
	most   int            // NPCs
}

// keep copies a frame, and checks that every slot out of the pool has a body.
func (t *truth) keep(f *sim.Frame) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	kept := &t.frames[int(f.Tick)%len(t.frames)]
	*kept = sim.Frame{Tick: f.Tick, Names: f.Names, People: append(kept.People[:0], f.People...)}
	t.bodies.Store(int64(len(f.People)))
	t.most = max(t.most, f.Live)
	npcs := 0
	for i := range f.People {
		if !f.People[i].IsPlayer {
			npcs++
		}
	}
	if npcs != f.Live {
		return fmt.Errorf("%d slots are out of the pool, for %d bodies", f.Live, npcs)
	}
	return nil
}

func (t *truth) bytes() (bytes int) {
	t.mu.RLock()
	defer t.mu.RUnlock()
	for i := range t.frames {
		bytes += cap(t.frames[i].People) * int(reflect.TypeFor[sim.Person]().Size())
	}
	return bytes
}

// check holds a player's replica to the frame of its tick: everyone in range is in it, as they really are,
// and nobody else. It returns how many that is, or zero if the frame is not to be had.
func (t *truth) check(r *protocol.Replica, tiers []protocol.Tier) (checked int, err error) {
	t.mu.RLock()
	defer t.mu.RUnlock()
	self, feet, placed := r.Self()
	f := &t.frames[int(r.Tick())%len(t.frames)]
	if !placed || f.Tick != r.Tick() {
		return 0, nil
	}
	const rounding, linger = 0.002, 3 // metres
	poses, reach := r.Latest(nil), r.World().Range
	for i := range f.People {
		p := &f.People[i]
		at := p.Pos.Add(p.Offset).World(t.origin)
		distance := math.Hypot(at.X-feet.X, at.Z-feet.Z)
		j, shown := slices.BinarySearchFunc(poses, p.ID, func(p protocol.Pose, id uint32) int { return int(p.ID) - int(id) })
		if shown && distance > reach+linger+rounding || !shown && distance < reach-rounding || p.ID == self.ID && distance > rounding {
			return 0, fmt.Errorf("person %d is %.2f m from player %d in tick %d; shown: %v", p.ID, distance, self.ID, f.Tick, shown)
		}
		if !shown {
			continue
		}
		got, tier := &poses[j], tierAt(tiers, distance+rounding)
		off := r3.Sub(got.Position, at)
		if math.Hypot(off.X, off.Z) > tier.Horizontal+rounding || math.Abs(off.Y) > tier.Vertical+rounding || !looksLike(got, p, f.Names) {
			return 0, fmt.Errorf("in tick %d the replica has %+v, %v off the true %+v", f.Tick, *got, off, *p)
		}
		checked++
	}
	if checked != len(poses) {
		return 0, fmt.Errorf("in tick %d the replica has %d people who do not exist", f.Tick, len(poses)-checked)
	}
	return checked, nil
}

func tierAt(tiers []protocol.Tier, distance float64) protocol.Tier {
	return tiers[slices.IndexFunc(tiers, func(t protocol.Tier) bool { return distance <= t.Within || t.Within == 0 })]
}

func looksLike(got *protocol.Pose, p *sim.Person, names *sim.Names) bool {
	return got.Config.Name == names.Configs[p.Config].Name && got.State == names.States[p.State] && got.Clip == names.Clips[p.Clip] &&
		got.Appearance == p.Appearance && got.Watching == p.Watching && got.Player == p.IsPlayer
}

func TestTheTruthTellsAWrongReplica(t *testing.T) {
	inMemory(t, Options{NoWatch: true}, func(t *testing.T, y *yard) {
		var (
			kept truth
			last sim.Frame
		)
		y.stepping.Lock()
		y.witness = func(f *sim.Frame) { last = *f }
		y.stepping.Unlock()
		conn := y.join(memnet.Link{})
		y.SetPaused(true)
		time.Sleep(time.Second)
		y.stepping.Lock()
		right := last
		y.stepping.Unlock()
		for name, spoil := range map[string]func(*sim.Frame){
			"":        func(*sim.Frame) {},
			"moved":   func(f *sim.Frame) { f.People[9].Pos.X += 0.6 },
			"changed": func(f *sim.Frame) { f.People[9].Appearance++ },
			"gone":    func(f *sim.Frame) { f.People, f.Live = f.People[:9], 8 },
			"unseen":  func(f *sim.Frame) { f.People = append(f.People, sim.Person{ID: 1 << 20, IsPlayer: true}) },
			"leaked":  func(f *sim.Frame) { f.Live++ },
		} {
			f := right
			f.People = slices.Clone(f.People)
			spoil(&f)
			conn.View(func(r *protocol.Replica) {
				leak := kept.keep(&f)
				if n, err := kept.check(r, conn.Welcome().Tiers); (name == "") != (leak == nil && err == nil) || name == "" && n != r.Len() {
					t.Errorf("%q gives %d, %v, %v", name, n, leak, err)
				}
			})
		}
	})
}
