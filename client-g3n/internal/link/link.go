// Package link keeps the client joined to a server. In the background it fetches and prepares the
// level and the characters, follows reloads, and dials again when the connection is lost.
package link

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/throng-crowd/throng/protocol"
	"github.com/throng-crowd/throng/protocol/client"
)

const (
	firstPause   = 250 * time.Millisecond // before trying again
	longestPause = 4 * time.Second
)

// State is how things stand at one moment.
type State struct {
	Conn  *client.Conn // never nil; after a loss it is the one that has ended
	Level *Level       // nil until the first has been loaded; after a reload it lags behind Conn.World
	Lost  error        // why there is no connection now
	Stale error        // why Level could not be brought up to date
}

// Link is a connection that mends itself. It is safe for concurrent use.
type Link struct {
	address string
	options client.Options
	stop    context.CancelFunc
	running sync.WaitGroup

	mu    sync.Mutex
	state State
}

// Open joins a server, or says in one line why it cannot. The context bounds the link's whole life.
func Open(ctx context.Context, address string, o client.Options) (*Link, error) {
	conn, err := client.Dial(ctx, address, o)
	if err != nil {
		return nil, err
	}
	l := &Link{address: address, options: o, state: State{Conn: conn}}
	ctx, l.stop = context.WithCancel(ctx)
	l.running.Go(func() { l.keep(ctx, conn) })
	return l, nil
}

// State returns how things stand.
func (l *Link) State() State {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.state
}

// Close leaves the world, and returns once the background work has ended.
func (l *Link) Close() {
	l.stop()
	l.running.Wait()
}

func (l *Link) update(change func(*State)) {
	l.mu.Lock()
	defer l.mu.Unlock()
	change(&l.state)
}

func (l *Link) keep(ctx context.Context, conn *client.Conn) {
	for conn != nil {
		l.follow(ctx, conn)
		lost := conn.Err()
		conn.Close()
		l.options.Resume = conn.Welcome().Resume
		conn = l.redial(ctx, lost)
	}
}

// follow keeps the level up to date until the connection or the context ends.
func (l *Link) follow(ctx context.Context, conn *client.Conn) {
	// A download is a connection of its own, which might hang on after this one has been given up.
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	l.running.Go(func() {
		<-conn.Done()
		stop()
	})
	for ctx.Err() == nil && conn.Err() == nil {
		world := conn.World()
		level, err := load(ctx, conn, world, l.State().Level)
		patience, cancel := ctx, func() {}
		switch {
		case err == nil:
			l.update(func(s *State) { s.Level, s.Stale = level, nil })
		case conn.World() == world && conn.Err() == nil && ctx.Err() == nil:
			l.update(func(s *State) { s.Stale = err })
			if !errors.Is(err, errUnreadable) {
				patience, cancel = context.WithTimeout(ctx, longestPause)
			}
		}
		// However it returns, the loop's own condition says whether to go on.
		_ = conn.Wait(patience, func(r *protocol.Replica) bool { return r.World() != world })
		cancel()
	}
}

// redial returns a new connection, or nil once the context has ended. It outlasts refusals too:
// a full server may empty, and one restarted with the wrong token may be restarted again.
func (l *Link) redial(ctx context.Context, why error) *client.Conn {
	for pause := firstPause; ctx.Err() == nil; pause = min(2*pause, longestPause) {
		l.update(func(s *State) { s.Lost = why })
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(pause):
		}
		conn, err := client.Dial(ctx, l.address, l.options)
		if err == nil {
			l.update(func(s *State) { s.Conn, s.Lost = conn, nil })
			return conn
		}
		if !errors.Is(err, client.ErrNoServer) {
			why = err
		}
	}
	return nil
}
