// Package bots joins a server with real clients that walk about, and measures what they are sent.
package bots

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"sync"
	"time"

	"github.com/throng-crowd/throng/internal/rng"
	"github.com/throng-crowd/throng/protocol/client"
)

// Options say where the bots go, and for how long.
type Options struct {
	URL       string
	Players   int
	For       time.Duration // that each walks for
	Token     string
	Seed      uint64          // chooses their ways
	Range     float64         // see [client.Options]
	Transport *http.Transport // see [client.Options]
}

const (
	mostPlayers = 10000
	dialers     = 16 // bots that join at once, which keeps within any listener's backlog
)

// Run walks the bots until their time is up or the context ends. The error is for bad options, or a
// server that the first bot cannot join; what goes wrong after that is in the report.
func Run(ctx context.Context, o Options) (*Report, error) {
	switch {
	case o.Players < 1 || o.Players > mostPlayers:
		return nil, fmt.Errorf("%d is not a number of players; give one from 1 to %d", o.Players, mostPlayers)
	case o.For <= 0:
		return nil, errors.New("the bots need some time to walk; give one such as 30s")
	}
	first, err := o.dial(ctx, 0)
	if err != nil {
		return nil, err
	}
	var (
		tallies = make([]tally, o.Players)
		turns   = make(chan struct{}, dialers)
		running sync.WaitGroup
	)
	running.Go(func() { tallies[0] = o.walk(ctx, 0, first) })
	for i := 1; i < o.Players; i++ {
		running.Go(func() {
			turns <- struct{}{}
			conn, err := o.dial(ctx, i)
			<-turns
			if err == nil {
				tallies[i] = o.walk(ctx, i, conn)
			} else if ctx.Err() == nil {
				tallies[i].err = err
			}
		})
	}
	running.Wait()
	return summarize(tallies), nil
}

func (o *Options) dial(ctx context.Context, i int) (*client.Conn, error) {
	return client.Dial(ctx, o.URL, client.Options{Name: fmt.Sprintf("bot %d", i+1), Token: o.Token, Range: o.Range, Transport: o.Transport})
}

func (o *Options) walk(ctx context.Context, i int, conn *client.Conn) tally {
	ctx, cancel := context.WithTimeout(ctx, o.For)
	defer cancel()
	defer conn.Close()
	b := bot{conn: conn, legs: newWalker(rng.New(o.Seed, uint64(i)))}
	b.run(ctx)
	return b.tally
}
