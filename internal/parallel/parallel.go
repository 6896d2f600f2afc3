// Package parallel spreads a loop over several cores without allocating.
//
// Which worker gets which part is up to the scheduler, so a loop is deterministic only
// if each index writes its own results and reads nothing that another index writes.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Pool is a set of goroutines that wait for loops. It runs one loop at a time.
// A nil Pool runs loops on the caller's goroutine.
type Pool struct {
	wake []chan struct{} // one for each worker but the caller
	busy sync.WaitGroup

	body     func(worker, from, to int)
	n, chunk int
	next     atomic.Int64
}

// NewPool returns a pool of that many workers, the caller among them; zero means one a core.
func NewPool(workers int) *Pool {
	if workers <= 0 {
		workers = runtime.GOMAXPROCS(0)
	}
	p := &Pool{}
	for worker := 1; worker < workers; worker++ {
		wake := make(chan struct{}, 1)
		p.wake = append(p.wake, wake)
		go func() {
			for range wake {
				p.work(worker)
				p.busy.Done()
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
	return len(p.wake) + 1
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
	p.body, p.n, p.chunk = body, n, chunk
	p.next.Store(0)
	helpers := p.wake[:min(len(p.wake), (n-1)/chunk)]
	p.busy.Add(len(helpers))
	for _, wake := range helpers {
		wake <- struct{}{}
	}
	p.work(0)
	p.busy.Wait()
	p.body = nil
}

func (p *Pool) work(worker int) {
	for {
		from := int(p.next.Add(int64(p.chunk))) - p.chunk
		if from >= p.n {
			return
		}
		p.body(worker, from, min(p.n, from+p.chunk))
	}
}

// Close ends the goroutines. Later loops run on the caller's.
func (p *Pool) Close() {
	if p == nil {
		return
	}
	for _, wake := range p.wake {
		close(wake)
	}
	p.wake = nil
}
