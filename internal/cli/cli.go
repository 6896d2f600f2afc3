// Package cli holds what Throng's programs share at the command line: parsing, exit statuses,
// signals, progress, and the flags that start a server.
//
// Results go to standard output; progress, warnings and logs go to standard error.
package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"

	"github.com/alecthomas/kong"

	"github.com/throng-crowd/throng/internal/diag"
)

// The exit statuses.
const (
	Done   = 0
	Failed = 1 // bad input, or a failure
	Usage  = 2
)

// ErrReported is a failure that the command has already printed.
var ErrReported = errors.New("failed")

// Program is one run of a command-line program.
type Program struct {
	Name, Description string
	In                io.Reader
	Out, Err          io.Writer

	untilSignal, serving atomic.Bool
}

// NewProgram returns a program on the process's own streams.
func NewProgram(name, description string) *Program {
	return &Program{Name: name, Description: description, In: os.Stdin, Out: os.Stdout, Err: os.Stderr}
}

// exit carries a status out of kong, which expects its exit function not to return.
type exit int

// Parse fills a kong grammar from the arguments. If it returns nil, it has printed help or a
// mistake, and the program should end with the status.
func (p *Program) Parse(grammar any, args []string, options ...kong.Option) (parsed *kong.Context, status int) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case exit:
			parsed, status = nil, int(r)
		default:
			panic(r)
		}
	}()
	parser := kong.Must(grammar, append([]kong.Option{
		kong.Name(p.Name), kong.Description(p.Description), kong.Writers(p.Out, p.Err),
		kong.Exit(func(status int) { panic(exit(status)) }),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, WrapUpperBound: 110}),
		kong.Bind(p),
	}, options...)...)
	parsed, err := parser.Parse(args)
	if err == nil {
		return parsed, Done
	}
	command := p.Name
	if failed, ok := errors.AsType[*kong.ParseError](err); ok && failed.Context != nil && failed.Context.Selected() != nil {
		command += " " + failed.Context.Selected().Name
	}
	mistake := strings.Replace(err.Error(), `one of "",`, "one of ", 1) // an optional flag's empty default is no choice
	fmt.Fprintf(p.Err, "%s: %s\nFor flags and examples, run: %s --help\n", command, mistake, command)
	return nil, Usage
}

// Status prints an error, if there is one, and returns the exit status.
func (p *Program) Status(err error) int {
	_, isList := errors.AsType[diag.List](err)
	problem, isProblem := errors.AsType[*diag.Problem](err)
	switch {
	case err == nil, errors.Is(err, context.Canceled) && p.untilSignal.Load():
		return Done
	case errors.Is(err, ErrReported), errors.Is(err, syscall.EPIPE) && errors.As(err, new(*fs.PathError)): // as under head
	case errors.Is(err, context.Canceled):
		fmt.Fprintf(p.Err, "%s: interrupted; what was finished is kept, and nothing is half-written\n", p.Name)
	case isList || isProblem && problem.File != "":
		fmt.Fprintln(p.Err, err)
	default:
		fmt.Fprintf(p.Err, "%s: %v\n", p.Name, err)
	}
	return Failed
}

// Warn prints problems that do not stop the program.
func (p *Program) Warn(problems diag.List) {
	if len(problems) > 0 {
		fmt.Fprintln(p.Err, problems.Sorted())
	}
}

// Print writes a result: the value for scripts, or the text for people.
func (p *Program) Print(asJSON bool, value any, text string) error {
	if !asJSON {
		_, err := fmt.Fprint(p.Out, text)
		return err
	}
	encoder := json.NewEncoder(p.Out)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// Given reports whether a flag is on the command line.
func Given(parsed *kong.Context, name string) bool {
	return slices.ContainsFunc(parsed.Path, func(p *kong.Path) bool { return p.Flag != nil && p.Flag.Name == name && !p.Resolved })
}
