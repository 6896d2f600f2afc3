package main

import (
	"fmt"

	"github.com/throng-crowd/throng/internal/bake"
	"github.com/throng-crowd/throng/internal/cli"
	"github.com/throng-crowd/throng/internal/cli/review"
	"github.com/throng-crowd/throng/internal/diag"
)

type checkCommand struct {
	World  nameArg `arg:"" help:"${world}"`
	Strict bool    `help:"Fail on warnings too."`
}

func (checkCommand) Help() string {
	return `It checks the world's files, every variant, the level, and that each place can be reached. It writes nothing.
The exit status is 1 if there is a mistake.

Examples:

	throng check my-world
	throng check my-world --strict --json`
}

type checkResult struct {
	Mistakes int       `json:"mistakes"`
	Warnings int       `json:"warnings"`
	Problems diag.List `json:"problems"`
}

func (c *checkCommand) Run(s *invocation) error {
	problems, err := review.World(s.ctx, string(c.World), bake.Options{Progress: s.showBake})
	s.progress.Close()
	if err != nil {
		return err
	}
	result, text := checkResult{Problems: append(diag.List{}, problems...)}, ""
	for _, p := range problems {
		if p.Warning {
			result.Warnings++
		} else {
			result.Mistakes++
		}
	}
	if len(problems) > 0 {
		text = problems.Error() + "\n"
	}
	text += fmt.Sprintf("%s: %s, %s\n", c.World, count(result.Mistakes, "mistake"), count(result.Warnings, "warning"))
	if err := s.Print(s.json, result, text); err != nil {
		return err
	}
	if result.Mistakes > 0 || c.Strict && result.Warnings > 0 {
		return cli.ErrReported
	}
	return nil
}

func count(n int, noun string) string {
	switch n {
	case 0:
		return "no " + noun + "s"
	case 1:
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
