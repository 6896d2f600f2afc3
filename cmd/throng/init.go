package main

import (
	"fmt"
	"runtime"
	"strings"

	"github.com/throng-crowd/throng/internal/world"
)

type initCommand struct {
	Level nameArg `arg:"" help:"A level file; or a bundled world's name (${bundled}), for a copy of that world."`
	Dir   nameArg `arg:"" help:"The folder to write. No file in it is overwritten."`
}

func (initCommand) Help() string {
	return `The world names the level where it lies, so exporting the level again changes the world.
Its files link a JSON Schema, which gives an editor completion and checks.

Examples:

	throng init level.glb my-world
	throng init town my-town`
}

func (c *initCommand) Run(s *invocation) error {
	written, warnings, err := world.Init(string(c.Level), string(c.Dir))
	if err != nil {
		return err
	}
	s.Warn(warnings)
	return s.printFiles(written, fmt.Sprintf("walk in it with: client-g3n %s\n", quoted(string(c.Dir))))
}

// quoted returns a name as a shell takes it.
func quoted(name string) string {
	switch {
	case !strings.ContainsAny(name, " \t'\"&()$;<>|*?#"):
		return name
	case runtime.GOOS == "windows": // where no name holds a double quote, and cmd knows no other kind
		return `"` + name + `"`
	}
	return "'" + strings.ReplaceAll(name, "'", `'\''`) + "'"
}

type schemaCommand struct{}

func (schemaCommand) Help() string {
	return `Use it to bring the copy that init wrote up to date.

Example:

	throng schema > my-world/world.schema.json`
}

func (schemaCommand) Run(s *invocation) error {
	_, err := s.Out.Write(world.Schema())
	return err
}
