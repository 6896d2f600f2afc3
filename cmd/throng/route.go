package main

import (
	"fmt"
	"strings"

	"github.com/throng-crowd/throng/internal/bake"
	"github.com/throng-crowd/throng/internal/cli/pairs"
)

type routeCommand struct {
	worldFlags
	Pairs nameArg `required:"" placeholder:"FILE" help:"A table (CSV, xlsx or JSON) with the columns from_x, from_y, from_z, to_x, to_y and to_z; - is standard input."`
}

func (routeCommand) Help() string {
	return `It prints CSV with a row for each pair: reachable (1 or 0), and length (horizontal metres; 0 if unreachable).
With --json, each route has its corners too. It bakes only the navmesh.

Examples:

	throng route town --pairs pairs.csv > lengths.csv
	throng route level.obj --pairs pairs.csv --json`
}

func (c *routeCommand) Run(s *invocation) error {
	queries, err := pairs.Read(string(c.Pairs), s.In)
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
