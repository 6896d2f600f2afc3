package main

import (
	"github.com/throng-crowd/throng/internal/bake"
	"github.com/throng-crowd/throng/internal/cli"
	"github.com/throng-crowd/throng/internal/export"
)

type exportCommand struct {
	worldFlags
	cli.LightFlag
	For  string  `required:"" enum:"${targets}" placeholder:"TARGET" help:"What to write for: ${enum}."`
	Out  nameArg `required:"" placeholder:"DIR" help:"The folder to write."`
	Flip string  `enum:"x,z" default:"x" help:"For unity, which is left-handed: the axis that your level's importer negates, x or z."`
}

func (exportCommand) Help() string {
	return `It bakes whatever is stale first.

Examples:

	throng export my-world --for unity --out Assets/Throng
	throng export town --for gltf --out town-navmesh`
}

func (c *exportCommand) Run(s *invocation) error {
	w, err := s.load(c.worldFlags, c.Light)
	if err != nil {
		return err
	}
	level, err := s.bake(w, bake.Options{Workers: int(c.Threads)})
	if err != nil {
		return err
	}
	written, err := export.Write(level, string(c.Out), export.Options{Target: c.For, Flip: c.Flip})
	if err != nil {
		return err
	}
	return s.printFiles(written, "")
}
