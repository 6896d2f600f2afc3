package main

import (
	"errors"
	"fmt"

	"github.com/throng-crowd/throng/internal/cli"
	"github.com/throng-crowd/throng/internal/validation"
)

type validateCommand struct {
	Cases    []string `arg:"" optional:"" name:"case" help:"The cases to run. Default: all."`
	MaxSeeds *int     `placeholder:"N" help:"Use at most so many seeds a case, for a quick look."`
	Out      *nameArg `placeholder:"DIR" help:"Where to write validation.md and its plots. Default: docs after a full run, and otherwise nowhere."`
	cli.ThreadsFlag
}

func (validateCommand) Help() string {
	return `It prints each figure with its band, and exits with 1 if any lies outside. A full run takes some minutes.

The cases are rimea-1 to rimea-16, doors, gate, corridor, two-way, head-on, counterflow, unseen, faster-is-slower and
thin-wall. Each is a bundled world, named validation/CASE, which the other commands take too.

Examples:

	throng validate
	throng validate doors gate --max-seeds 2
	throng simulate validation/gate --out gate`
}

func (c *validateCommand) Validate() error {
	if c.MaxSeeds != nil && *c.MaxSeeds < 1 {
		return errors.New("--max-seeds: must be at least 1")
	}
	return validation.CheckNames(c.Cases)
}

func (c *validateCommand) Run(s *invocation) error {
	options := validation.Options{Cases: c.Cases, Workers: int(c.Threads)}
	options.Progress = func(done, total int) { s.progress.Show("validating", done, total) }
	if c.MaxSeeds != nil {
		options.Seeds = *c.MaxSeeds
	}
	results, err := validation.Run(s.ctx, options)
	s.progress.Close()
	if err != nil {
		return err
	}
	if err := s.print(results.JSON(), results.String()); err != nil {
		return err
	}
	if dir := c.folder(); dir != "" {
		files, err := results.Write(dir)
		if err != nil {
			return err
		}
		fmt.Fprint(s.Err, wrote(files))
	}
	if len(results.Missed()) > 0 {
		return cli.ErrReported
	}
	return nil
}

// folder keeps part of the results from replacing all of them unasked.
func (c *validateCommand) folder() string {
	switch {
	case c.Out != nil:
		return string(*c.Out)
	case len(c.Cases) == 0 && c.MaxSeeds == nil:
		return "docs"
	}
	return ""
}
