// Command client-g3n walks through a Throng world in a window: on a server of its own, or on someone else's.
package main

import (
	"cmp"
	"os"
	"runtime"

	"github.com/throng-crowd/throng/internal/cli"
)

// A window belongs to the thread that opened it, and on macOS that must be the first.
func init() { runtime.LockOSThread() }

func main() {
	os.Exit(run(cli.NewProgram("client-g3n", description), os.Args[1:]))
}

func run(p *cli.Program, args []string) int {
	var f flags
	parsed, status := p.Parse(&f, args)
	if parsed == nil {
		return status
	}
	if !f.unattended() {
		p.UntilSignal()
	}
	ctx := p.Interruptible()
	v := visit{Program: p, flags: &f, ownAddress: cli.Given(parsed, "listen")}
	if err := v.run(ctx); err != nil {
		return p.Status(cmp.Or(ctx.Err(), err)) // a signal also ends the server, and so the connection
	}
	return cli.Done
}
