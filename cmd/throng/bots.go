package main

import (
	"errors"
	"strings"
	"time"

	"github.com/throng-crowd/throng/internal/bots"
	"github.com/throng-crowd/throng/internal/cli"
	"github.com/throng-crowd/throng/internal/config"
)

type botsCommand struct {
	URL     string          `arg:"" help:"The server's address, as in ws://127.0.0.1:7777/ws."`
	Players int             `default:"1" help:"How many players to join with."`
	For     config.Duration `default:"30s" help:"How long they walk."`
	Token   cli.Secret      `env:"THRONG_TOKEN" placeholder:"SECRET" help:"The server's token."`
	Seed    uint64          `default:"1" help:"Chooses where they walk."`
}

func (botsCommand) Help() string {
	return `Each player is a real client with its own connection. The exit status is 1 if any of them met an error.

Examples:

	throng bots ws://127.0.0.1:7777/ws --players 20 --for 30s
	throng bots ws://127.0.0.1:7777/ws --json`
}

func (c *botsCommand) Validate() error {
	const mostPlayers, longest = 10_000, 365 * 24 * time.Hour
	switch {
	case c.Players < 1 || c.Players > mostPlayers:
		return errors.New("--players must be from 1 to 10000")
	case c.For <= 0 || c.For.Seconds() > longest.Seconds():
		return errors.New("--for must be above zero and at most a year, as in 30s or 5m")
	}
	return nil
}

func (c *botsCommand) Run(s *invocation) error {
	report, err := bots.Run(s.ctx, bots.Options{
		URL: c.URL, Players: c.Players, For: time.Duration(c.For.Seconds() * float64(time.Second)), Token: string(c.Token), Seed: c.Seed,
	})
	if err != nil {
		return err
	}
	if err := s.print(report, strings.TrimRight(report.String(), "\n")+"\n"); err != nil || len(report.Errors) == 0 {
		return err
	}
	return cli.ErrReported
}
