package client

import (
	"bytes"
	"context"
	"errors"
	"net"
	"time"

	"github.com/gorilla/websocket"
	"github.com/throng-crowd/throng/protocol"
)

const (
	chorePeriod = 50 * time.Millisecond // between cameras, and between acknowledgements with no intent to ride on
	pingPeriod  = time.Second
	silence     = 10 * time.Second // pongs come every second, so this much means that the server is gone
	farewell    = time.Second      // the time given to a closing message
	maxEvents   = 1 << 16          // a host may hear of thousands in one tick
)

// counted is a network connection that counts its bytes.
type counted struct {
	net.Conn
	owner *Conn
}

func (c *counted) Read(p []byte) (int, error) {
	n, err := c.Conn.Read(p)
	c.owner.received.Add(int64(n))
	return n, err
}

func (c *counted) Write(p []byte) (int, error) {
	n, err := c.Conn.Write(p)
	c.owner.sent.Add(int64(n))
	return n, err
}

func (c *Conn) start() {
	c.life, c.end = context.WithCancelCause(context.Background())
	c.clock = newClock(c.welcome, time.Now())
	c.running.Go(func() {
		c.end(c.read())
		c.abandon()
	})
	c.running.Go(c.write)
	c.running.Go(func() {
		<-c.life.Done()
		// A closing message gives up the player's body, which a lost connection may yet resume.
		if !errors.Is(c.Err(), ErrLost) {
			c.socket.WriteControl(websocket.CloseMessage, websocket.FormatCloseMessage(websocket.CloseNormalClosure, ""), time.Now().Add(farewell))
		}
		c.socket.Close()
	})
}

func (c *Conn) read() error {
	var (
		decoder protocol.Decoder
		data    bytes.Buffer
	)
	for {
		c.socket.SetReadDeadline(time.Now().Add(silence))
		_, r, err := c.socket.NextReader()
		if err == nil {
			data.Reset()
			_, err = data.ReadFrom(r)
		}
		if err != nil {
			return c.readError(err, ErrLost)
		}
		m, err := decoder.Decode(data.Bytes())
		if err == nil {
			err = c.take(m, time.Now())
		}
		if err != nil {
			return c.errorf(ErrProtocol, "%v", err)
		}
	}
}

func (c *Conn) take(m protocol.Message, now time.Time) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch m := m.(type) {
	case *protocol.Delta:
		c.clock.arrived(m.Tick, now)
		c.applied(m.Self.Seq, now)
		c.events = append(c.events, m.Events...)
		c.events = c.events[max(0, len(c.events)-maxEvents):]
	case *protocol.Pace:
		c.clock.setPace(*m, now)
	case *protocol.Pong:
		if m.N == c.ping && !c.pinged.IsZero() {
			c.stats.Ping, c.pinged = now.Sub(c.pinged), time.Time{}
		}
	case *protocol.Result:
		c.resolve(m)
	case *protocol.Answer:
		if _, awaited := c.answers[m.N]; awaited {
			c.answers[m.N] = m
		}
	}
	if c.changed != nil {
		close(c.changed)
		c.changed = nil
	}
	return c.replica.Apply(m)
}

// write sends until the connection ends. A failure is left for the reader, which may yet learn its reason.
func (c *Conn) write() {
	var (
		encoder protocol.Encoder
		data    []byte
		batch   []protocol.Message
		pingDue time.Time
	)
	chores := time.NewTicker(chorePeriod)
	defer chores.Stop()
	for {
		select {
		case <-c.life.Done():
			return
		case <-c.wake:
		case <-chores.C:
			c.doChores(&pingDue)
		}
		c.mu.Lock()
		batch, c.outbox = c.outbox, batch[:0]
		c.mu.Unlock()
		for _, m := range batch {
			data = encoder.Append(data[:0], m)
			if c.socket.WriteMessage(websocket.BinaryMessage, data) != nil {
				return
			}
		}
	}
}

func (c *Conn) doChores(pingDue *time.Time) {
	c.mu.Lock()
	defer c.mu.Unlock()
	now := time.Now()
	c.postPlaces()
	if c.camera != nil {
		c.post(c.camera)
		c.camera = nil
	}
	moving := len(c.unapplied) > 0 && now.Sub(c.unapplied[len(c.unapplied)-1].at) < 2*chorePeriod
	if n := c.replica.Deltas(); n != c.acked && !moving {
		c.acked = n
		c.post(&protocol.Ack{N: n})
	}
	if c.pinged.IsZero() && now.After(*pingDue) {
		c.ping++
		c.pinged, *pingDue = now, now.Add(pingPeriod)
		c.post(&protocol.Ping{N: c.ping})
	}
}
