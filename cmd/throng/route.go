package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/throng-crowd/throng/internal/bake"
	"github.com/throng-crowd/throng/internal/cli/pairs"
	"github.com/throng-crowd/throng/internal/files"
)

type routeCommand struct {
	worldFlags
	Pairs nameArg `required:"" placeholder:"FILE" help:"A CSV file with the columns from_x, from_y, from_z, to_x, to_y and to_z; - is standard input."`
}

func (routeCommand) Help() string {
	return `It prints CSV with a row for each pair: reachable (1 or 0), and length (horizontal metres; 0 if unreachable).
With --json, each route has its corners too. It bakes only the navmesh.

Examples:

	throng route town --pairs pairs.csv > lengths.csv
	throng route level.obj --pairs pairs.csv --json`
}

func (c *routeCommand) Run(s *invocation) error {
	queries, err := c.read(s)
	if err != nil {
		return err
	}
	w, err := s.load(c.worldFlags, "")
	if err != nil {
		return err
	}
	level, err := s.bake(w, bake.Options{Until: bake.Navmesh, Workers: int(c.Threads)})
	if err != nil {
		return err
	}
	answers, err := pairs.Route(s.ctx, &level.Baked, queries, int(c.Threads))
	if err != nil {
		return err
	}
	s.Warn(pairs.Strays(queries, answers))
	var csv strings.Builder
	csv.WriteString("reachable,length\n")
	for _, a := range answers {
		fmt.Fprintf(&csv, "%d,%.3f\n", map[bool]int{true: 1}[a.Reachable], a.Length)
	}
	return s.print(map[string]any{"routes": answers}, csv.String())
}

func (c *routeCommand) read(s *invocation) ([]pairs.Pair, error) {
	name, read := string(c.Pairs), files.Disk(string(c.Pairs)).Read
	if name == "-" {
		name, read = "standard input", func() ([]byte, error) { return io.ReadAll(s.In) }
	}
	data, err := read()
	if err != nil {
		return nil, err
	}
	return pairs.Parse(name, data)
}
