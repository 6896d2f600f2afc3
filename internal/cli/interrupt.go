package cli

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/throng-crowd/throng/internal/atomicfile"
)

const (
	echo          = 250 * time.Millisecond // in which sudo or timeout may pass the same signal on again
	patience      = 500 * time.Millisecond // for work to notice that its context has ended
	servingLeeway = 10 * time.Second       // for a server to part with its clients and close its recording
)

// Interruptible returns a context that ends at Ctrl-C, SIGTERM or the loss of the terminal. If the program has
// not ended soon after, or a second signal comes, it is ended from here, with its unfinished files removed.
// So work that heeds no context, such as reading a level, is stopped as promptly as any.
func (p *Program) Interruptible() context.Context {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) { // as under nohup
		signal.Notify(signals, syscall.SIGHUP)
	}
	signal.Ignore(syscall.SIGPIPE) // Ctrl-C ends the tee that reads the log too, which must not kill us half-way
	ctx, cancel := context.WithCancel(context.Background())
	go func() {
		<-signals
		cancel()
		p.await(signals)
		atomicfile.Abandon()
		os.Exit(p.cutShort())
	}()
	return ctx
}

// UntilSignal says that a signal is how the program is meant to end, and so no failure.
func (p *Program) UntilSignal() { p.untilSignal.Store(true) }

// Serving says that the program has things to finish after a signal, and needs longer for them.
func (p *Program) Serving() { p.serving.Store(true) }

func (p *Program) await(signals <-chan os.Signal) {
	time.Sleep(echo)
	if len(signals) > 0 {
		<-signals
	}
	wait := patience
	if p.serving.Load() {
		wait = servingLeeway
	}
	select {
	case <-signals:
	case <-time.After(wait):
	}
}

func (p *Program) cutShort() (status int) {
	if isTerminal(p.Err) {
		fmt.Fprintln(p.Err) // below any progress bar
	}
	if p.serving.Load() {
		fmt.Fprintf(p.Err, "%s: stopped before it had shut down\n", p.Name)
		return Failed
	}
	return p.Status(context.Canceled)
}
