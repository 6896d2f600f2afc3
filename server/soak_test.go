package server

import (
	"context"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/throng-crowd/throng/assets"
	"github.com/throng-crowd/throng/internal/atomicfile"
	"github.com/throng-crowd/throng/internal/sim"
	"github.com/throng-crowd/throng/protocol"
	"github.com/throng-crowd/throng/protocol/client"
)

var (
	soakFor   = flag.Duration("soak.for", 5*time.Second, "how long the soak's bots come and go")
	soakBots  = flag.Int("soak.bots", 8, "how many there are at once")
	soakWorld = flag.String("soak.world", "", "a bundled world, whose people are all ambient, in place of a small yard")
)

// soak is a server on loopback, the truth that it keeps, and all that is done to it.
type soak struct {
	*yard
	truth truth
	scale time.Duration // of a visit, and between edits

	joins, goodbyes, drops, resumes, stalls, stallsClosed, malformed atomic.Int64
	commands, goodEdits, badEdits, replicas, poses, faults           atomic.Int64

	leftOut uint32 // of the pool's slots, in the empty world

	mu        sync.Mutex
	abandoned map[string]time.Time // the secrets of bodies that were left standing, and when
}

func TestSoak(t *testing.T) {
	defer goleak.VerifyNone(t, goleak.IgnoreCurrent())
	s := startSoak(t)
	stop := s.serveOnLoopback()
	defer stop()
	idle, fresh := s.settle(0), s.heap()

	ctx, cancel := context.WithTimeout(t.Context(), *soakFor)
	defer cancel()
	var all sync.WaitGroup
	for i := range *soakBots {
		all.Go(func() { s.haunt(ctx, i) })
	}
	all.Go(func() { s.command(ctx) })
	all.Go(func() { s.edit(ctx) })
	heap := s.weigh(ctx)
	all.Wait()
	ticks := s.gauges.tick.Load()

	s.fetchAbandoned()
	s.checkEmpty()
	left := s.settle(idle)
	rested := s.heap()
	early, late := median(heap[len(heap)/4:len(heap)/2]), median(heap[len(heap)*3/4:])
	if left > idle || late > 1.1*early+4 {
		t.Errorf("goroutines went from %d to %d, and the heap went %.1f MB", idle, left, heap)
	}
	if rested > 1.1*fresh+16 {
		t.Errorf("the empty server grew from %.1f MB to %.1f", fresh, rested)
	}
	stop()
	replayed := s.checkReplay()
	s.report(ticks)
	t.Logf("goroutines  %d before, %d after", idle, left)
	t.Logf("live heap   %.1f MB in the second quarter, %.1f MB in the last, bots included; in turn %.0f", early, late, heap)
	t.Logf("at rest     %.1f MB before the bots came, %.1f MB once they had gone", fresh, rested)
	t.Logf("replay      %d ticks and %d reloads to the same hash, from %.1f MB", replayed.Ticks, replayed.Reloads, megabytes(s.options.Record))
}

func startSoak(t *testing.T) *soak {
	if *soakBots < 1 || *soakBots > 500 || *soakFor < time.Second {
		t.Fatal("a soak takes from 1 to 500 bots, and a second at least")
	}
	o := Options{Token: "sesame", HostToken: "master", Light: "off", Record: filepath.Join(t.TempDir(), "soak.rec")}
	if *soakWorld != "" {
		o.World = filepath.Join(t.TempDir(), *soakWorld)
		bundled, _ := fs.Sub(assets.Worlds, *soakWorld)
		if err := os.CopyFS(o.World, bundled); err != nil {
			t.Fatal(err)
		}
	}
	s := &soak{yard: newYard(t, o), scale: min(*soakFor/5, 20*time.Second), abandoned: map[string]time.Time{}}
	s.folder, s.logged.most = s.options.World, 64<<10
	s.truth.origin = s.latest.Load().level.Origin
	s.witness = func(f *sim.Frame) { s.fault(s.truth.keep(f)) }
	return s
}

func (s *soak) serveOnLoopback() (stop func()) {
	listener, err := Listen("127.0.0.1:0", s.options)
	s.must(err)
	s.address = listener.Addr().String()
	served := make(chan error)
	go func() { served <- s.Serve(s.t.Context(), listener) }()
	s.eventually("the first tick", func() bool { return s.gauges.tick.Load() > 0 })
	return sync.OnceFunc(func() {
		s.Close()
		s.fault(<-served)
	})
}

// fault fails the test, and shows the first few errors.
func (s *soak) fault(err error) {
	if err != nil && s.faults.Add(1) <= 20 {
		s.t.Errorf("at tick %d: %v", s.gauges.tick.Load(), err)
	}
}

func (s *soak) eventually(what string, holds func() bool) {
	for began := time.Now(); !holds(); time.Sleep(tickLength) {
		if time.Since(began) > time.Minute {
			s.fault(fmt.Errorf("waited in vain for %s: %+v, and %d NPCs", what, s.gateway.Stats(), s.gauges.live.Load()))
			return
		}
	}
}

// settle returns the number of goroutines, once they have had time to fall to the given one.
func (s *soak) settle(most int) int {
	if most > 0 {
		s.eventually("goroutines to end", func() bool { return runtime.NumGoroutine() <= most })
	}
	return runtime.NumGoroutine()
}

// edit reloads the world, by saving its file and by patches, with a mistake every few times.
func (s *soak) edit(ctx context.Context) {
	text, err := os.ReadFile(s.path("world.json"))
	s.fault(err)
	patches := []string{
		`{"npcs": {"a-first": {"model": "senior", "chance": 20}}}`, `{"movement": {"model": "social-force"}}`,
		`{"player": {"run": 6}, "navmesh": {"radius": 0.25}}`, ``,
	}
	save := func(text string, mistaken bool) {
		s.fault(atomicfile.WriteBytes(s.path("world.json"), []byte(text)))
		s.eventually("an edit to be read", func() bool { return mistaken == (s.mistakes.Load() != nil) })
	}
	for i := 0; sleep(ctx, s.scale/2); i++ {
		save(string(text[:len(text)/2]), true)
		save(fmt.Sprintf("%s\n// %d\n", text, i), false)
		s.fault(s.try(s.t.Context(), []byte(patches[i%len(patches)])))
		s.badEdits.Add(1)
		s.goodEdits.Add(2)
	}
}

// weigh returns the live heap at twenty moments.
func (s *soak) weigh(ctx context.Context) (heap []float64) {
	for range 20 {
		sleep(ctx, *soakFor/22)
		heap = append(heap, s.heap())
	}
	return heap
}

// heap returns the MB that are live. The truth that the test keeps is left out.
func (s *soak) heap() float64 {
	runtime.GC()
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	return float64(int(memory.HeapAlloc)-s.truth.bytes()) / 1e6
}

// fetchAbandoned says goodbye for the bodies that may still be waiting. The others must have gone by themselves.
func (s *soak) fetchAbandoned() {
	for secret := range s.abandoned {
		conn, err := client.Dial(s.t.Context(), s.address, client.Options{Token: s.options.Token, Resume: secret})
		if s.fault(err); err == nil {
			conn.Close()
		}
	}
}

// checkEmpty sees every body leave and every slot return to the pool, and then the pool serve a newcomer.
func (s *soak) checkEmpty() {
	s.eventually("the world to empty", func() bool {
		stats := s.gateway.Stats()
		return stats.Players+stats.Spectators+stats.Hosts+stats.Absent == 0 && s.truth.bodies.Load() == 0 && s.gauges.live.Load() == 0
	})
	s.leftOut = s.gauges.live.Load()
	conn, err := client.Dial(s.t.Context(), s.address, client.Options{Token: s.options.Token})
	s.must(err)
	defer conn.Close()
	s.await(conn, "a new crowd", func(r *protocol.Replica) bool { return r.Len() > 30 })
}

func (s *soak) report(ticks uint32) {
	t, stats := s.t, s.gateway.Stats()
	t.Logf("soak        %d bots and a host for %v in %s: %d ticks, and up to %d NPCs", *soakBots, *soakFor, s.latest.Load().world.Name, ticks, s.truth.most)
	t.Logf("visits      %d joins, %d goodbyes, %d drops, %d resumes", s.joins.Load(), s.goodbyes.Load(), s.drops.Load(), s.resumes.Load())
	t.Logf("bad clients %d stalled readers, of whom the server closed %d; %d malformed", s.stalls.Load(), s.stallsClosed.Load(), s.malformed.Load())
	t.Logf("reloads     %d good, %d with mistakes; %d host commands", s.goodEdits.Load(), s.badEdits.Load(), s.commands.Load())
	t.Logf("sent        %.1f MB in %d deltas; %d held back", float64(stats.Sent)/1e6, stats.Deltas, stats.HeldDeltas)
	t.Logf("replicas    %d checked, of %d people in all; %d faults", s.replicas.Load(), s.poses.Load(), s.faults.Load())
	t.Logf("pool        held to the bodies in each of %d ticks; %d slots out once everybody had gone", s.gauges.tick.Load(), s.leftOut)
	for what, count := range map[string]*atomic.Int64{"replica": &s.replicas, "resume": &s.resumes, "stall": &s.stalls, "malformed message": &s.malformed, "command": &s.commands, "reload": &s.goodEdits} {
		if count.Load() == 0 && *soakBots >= len(visits) {
			t.Errorf("the soak had no %s", what)
		}
	}
	if s.stallsClosed.Load() == 0 && *soakBots >= len(visits) && *soakFor >= time.Minute {
		t.Error("the server closed no stalled reader")
	}
	if log := s.logged.String(); strings.Contains(log, "panic") {
		t.Error(log)
	}
}

// sleep reports false if the context ended first.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}

// median passes over the moments at which a reload was holding two worlds.
func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

func megabytes(name string) float64 {
	return float64(stamp(name).Size()) / 1e6
}
