package editor

import (
	"context"
	"errors"
	"fmt"

	"github.com/throng-crowd/throng/internal/world"
)

// status is how the last thing that was asked for went.
type status struct {
	text string
	bad  bool
}

// outcome is what a job leaves for the frames' goroutine.
type outcome struct {
	status  status       // empty leaves the last one standing
	world   *world.World // the files as they were read, or nil
	baked   bool
	running changes // what the world runs with, if it was baked
	written changes // to the world's own files
	copied  changes // to a new world
}

// job is slow work. It shares nothing with the frames.
type job func(context.Context, Host) outcome

// bench runs one job at a time.
type bench struct {
	host   Host
	status status
	stale  bool // the files may have changed since they were read

	doing string // the job under way, for people; empty for a mere look at the files
	stop  context.CancelCauseFunc
	done  chan outcome // nil when idle
	next  func()       // waits for a look at the files to end
}

func newBench(h Host) *bench { return &bench{host: h, stop: func(error) {}} }

func (b *bench) busy() bool { return b.doing != "" }

// progress words how far the job has got. A stage that is over is the last bake's, or soon gives way.
func (b *bench) progress() (text string, share float32) {
	stage, share := b.host.Baking()
	if stage == "" || share >= 1 {
		return b.doing + "…", 0
	}
	return fmt.Sprintf("Baking the %s, %.0f%%", stage, 100*share), share
}

// start runs a job, at once or after the look at the files that is under way.
func (b *bench) start(doing string, j job) {
	if b.doing = doing; b.done != nil {
		b.next = func() { b.start(doing, j) }
		return
	}
	ctx, stop := context.WithCancelCause(context.Background())
	done := make(chan outcome, 1)
	b.stop, b.done = stop, done
	go func() {
		defer stop(nil)
		done <- j(ctx, b.host)
	}()
}

// poll returns the outcome of a job that has ended, and starts what is due.
func (b *bench) poll() (o outcome) {
	select {
	case o = <-b.done:
		next := b.next
		if b.done, b.doing, b.next = nil, "", nil; next != nil {
			next()
		}
		if o.status.text != "" {
			b.status = o.status
		}
	default:
	}
	if b.stale && b.done == nil {
		b.stale = false
		b.start("", look)
	}
	return o
}

// cancel ends the job, also one that has yet to begin.
func (b *bench) cancel() {
	if start := b.next; start != nil {
		b.next = func() { start(); b.stop(nil) }
	}
	b.stop(nil)
}

// errLeaving is why a job's bake is cancelled when the program ends.
var errLeaving = errors.New("the editor is closing")

// leave cuts the job short, and waits until its outcome can be polled. It reports whether there was one.
func (b *bench) leave() bool {
	if b.stale = false; b.done == nil {
		return false
	}
	b.stop(errLeaving)
	b.done <- <-b.done
	return true
}
