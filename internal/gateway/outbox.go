package gateway

import (
	"sync"
	"time"

	"github.com/gorilla/websocket"
	"github.com/throng-crowd/throng/protocol"
)

// batch is messages end to end.
type batch struct {
	data []byte
	ends []int
}

// newBatch has room for the small deltas of a writer that is held up, so that a hiccup costs the tick no allocation.
func newBatch() batch { return batch{make([]byte, 0, 16<<10), make([]int, 0, 2*maxFlight)} }

// closing is why a connection ends.
type closing struct {
	code   int
	reason string
}

// outbox holds what is to be written to one client. It never blocks on the socket: the writer swaps
// its own batch for the one that has filled, so two buffers serve for good.
type outbox struct {
	wake chan struct{} // there is something to take
	done chan struct{} // closed with the outbox

	mu      sync.Mutex
	encoder protocol.Encoder
	waiting batch
	why     closing   // zero while open
	at      time.Time // when it closed
}

func (o *outbox) init() {
	o.wake, o.done, o.waiting = make(chan struct{}, 1), make(chan struct{}), newBatch()
}

// send queues a message, or closes the outbox of a client that has let too much pile up.
func (o *outbox) send(m protocol.Message) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if len(o.waiting.data) > maxBacklog {
		o.closeLocked(closing{protocol.CloseSlow, "the client stopped reading"})
	}
	if o.why.code != 0 {
		return
	}
	o.waiting.data = o.encoder.Append(o.waiting.data, m)
	o.waiting.ends = append(o.waiting.ends, len(o.waiting.data))
	select {
	case o.wake <- struct{}{}:
	default:
	}
}

// take returns what is waiting, and keeps the spent batch to fill next.
func (o *outbox) take(spent batch) batch {
	o.mu.Lock()
	defer o.mu.Unlock()
	full := o.waiting
	o.waiting = batch{spent.data[:0], spent.ends[:0]}
	return full
}

// backlog returns how many bytes the writer has yet to take.
func (o *outbox) backlog() int {
	o.mu.Lock()
	defer o.mu.Unlock()
	return len(o.waiting.data)
}

// close ends the connection, for the first reason given.
func (o *outbox) close(code int, reason string) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.closeLocked(closing{code, reason})
}

func (o *outbox) closeLocked(why closing) {
	if o.why.code == 0 {
		o.why, o.at = why, time.Now()
		close(o.done)
	}
}

// closed returns why the outbox was closed, if it was.
func (o *outbox) closed() (closing, bool) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.why, o.why.code != 0
}

// dropped is [outbox.closed] for a player's berth. The time is that of the close if the link failed,
// and zero if the client left or broke a rule.
func (o *outbox) dropped() (at time.Time, closed bool) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.why.code == websocket.CloseAbnormalClosure || o.why.code == protocol.CloseSlow {
		at = o.at
	}
	return at, o.why.code != 0
}

// discard lets go of what will never be written, since a berth may keep the session for a while.
func (o *outbox) discard() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.waiting = batch{}
}
