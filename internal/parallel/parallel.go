// Package parallel spreads a loop over several cores without allocating.
//
// Which worker gets which part is up to the scheduler, so a loop is deterministic only
// if each index writes its own results and reads nothing that another index writes.
package parallel

import (
	"runtime"
	"sync/atomic"
)

// Pool is a set of goroutines that wait for loops. It runs one loop at a time.
// A nil Pool runs loops on the caller's goroutine.
//
// Waking a goroutine takes as long as moving dozens of people, so a worker looks out for the next loop for a
// moment before it sleeps, and a loop never waits for a worker that has taken none of it.
type Pool struct {
	helpers []sleeper // one for each worker but the caller
	caller  sleeper

	body     func(worker, from, to int)
	n, chunk int
	chunks   int64
	untaken  atomic.Int64 // chunks; the rest of a loop is set before this is
	undone   atomic.Int64
	last     atomic.Int64 // the last chunk that a helper took
}

type sleeper struct {
	asleep atomic.Bool
	bell   chan struct{}
}

// vigil is how many times a worker looks before it sleeps: about a tenth of a millisecond.
const vigil = 300_000

// await returns once a count is above zero, or once it is not. It is false if the pool is closed.
func (s *sleeper) await(count *atomic.Int64, above bool) (open bool) {
	for range vigil {
		if count.Load() > 0 == above {
			return true
		}
	}
	s.asleep.Store(true)
	for open = true; open && count.Load() > 0 != above; {
		_, open = <-s.bell
	}
	s.asleep.Store(false)
	return open
}

func (s *sleeper) wake() {
	if s.asleep.Load() {
		select {
		case s.bell <- struct{}{}:
		default:
		}
	}
}

// NewPool returns a pool of that many workers, the caller among them; zero means one a core.
func NewPool(workers int) *Pool {
	if workers <= 0 {
		workers = runtime.GOMAXPROCS(0)
	}
	p := &Pool{helpers: make([]sleeper, workers-1), caller: sleeper{bell: make(chan struct{}, 1)}}
	for i := range p.helpers {
		helper := &p.helpers[i]
		helper.bell = make(chan struct{}, 1)
		go func() {
			for helper.await(&p.untaken, true) {
				p.work(i + 1)
			}
		}()
	}
	return p
}

// Workers returns how many workers there are, for sizing their scratch space.
func (p *Pool) Workers() int {
	if p == nil {
		return 1
	}
	return len(p.helpers) + 1
}

// For calls body on ranges of at most chunk indices that together cover [0, n), and waits for them.
// Making a closure or a method value allocates, so a tick makes its bodies once and keeps them.
func (p *Pool) For(n, chunk int, body func(worker, from, to int)) {
	if p.Workers() == 1 || n <= chunk {
		for from := 0; from < n; from += chunk {
			body(0, from, min(n, from+chunk))
		}
		return
	}
	p.body, p.n, p.chunk, p.chunks = body, n, chunk, int64((n+chunk-1)/chunk)
	p.undone.Store(p.chunks)
	p.last.Store(p.chunks)
	p.untaken.Store(p.chunks)
	for i := range min(len(p.helpers), int(p.chunks)-1) {
		p.helpers[i].wake()
	}
	p.work(0)
	p.caller.await(&p.undone, false)
	p.body = nil
}

// Chunk returns a size of chunk that gives each worker a few of a loop's, within bounds that suit its body.
func (p *Pool) Chunk(n, least, most int) int {
	return min(max(n/(3*p.Workers())/least*least, least), most)
}

// work takes chunks while there are any. The caller takes them from the front and the helpers from the back,
// so that much of what a core had in its cache in the last tick is its own again.
func (p *Pool) work(worker int) {
	for next := 0; p.untaken.Add(-1) >= 0; next++ {
		if worker > 0 {
			next = int(p.last.Add(-1))
		}
		from := next * p.chunk
		p.body(worker, from, min(p.n, from+p.chunk))
		if p.undone.Add(-1) == 0 {
			p.caller.wake()
		}
	}
}

// Close ends the goroutines. Later loops run on the caller's.
func (p *Pool) Close() {
	if p == nil {
		return
	}
	for i := range p.helpers {
		close(p.helpers[i].bell)
	}
	p.helpers = nil
}
