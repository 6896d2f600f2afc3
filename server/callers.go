package server

import (
	"net"
	"net/http"
	"sync"
	"time"
)

const (
	mostCallers = 1024             // HTTP connections, not counting those that have become WebSockets
	mostHeader  = 16 << 10         // bytes
	stuckWriter = 30 * time.Second // that one write of a response may take
)

// callers bounds the HTTP connections. When there are too many the oldest is closed, so that
// those who call and say nothing cannot keep out the others.
type callers struct {
	most int

	mu    sync.Mutex
	count uint64
	open  map[net.Conn]uint64 // by when they came
}

// track is an [http.Server]'s ConnState.
func (c *callers) track(conn net.Conn, state http.ConnState) {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch state {
	case http.StateHijacked, http.StateClosed:
		delete(c.open, conn)
	case http.StateNew:
		if len(c.open) >= c.most {
			c.closeOldest()
		}
		c.count++
		c.open[conn] = c.count
	}
}

func (c *callers) closeOldest() {
	var oldest net.Conn
	for conn, came := range c.open {
		if oldest == nil || came < c.open[oldest] {
			oldest = conn
		}
	}
	delete(c.open, oldest)
	// Closing TLS would wait to say goodbye.
	if secure, ok := oldest.(interface{ NetConn() net.Conn }); ok {
		oldest = secure.NetConn()
	}
	oldest.Close()
}

// patientWriter lets a download take any time, so long as it keeps moving.
type patientWriter struct{ http.ResponseWriter }

func (w patientWriter) Write(p []byte) (int, error) {
	http.NewResponseController(w.ResponseWriter).SetWriteDeadline(time.Now().Add(stuckWriter))
	return w.ResponseWriter.Write(p)
}
