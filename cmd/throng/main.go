// Throng fills a 3D level with people. For its commands, run throng --help.
package main

import (
	"context"
	"os"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/throng-crowd/throng/internal/cli"
	"github.com/throng-crowd/throng/internal/export"
	"github.com/throng-crowd/throng/internal/world"
)

const description = `Throng fills a 3D level with people.

WORLD is a world.json, its folder, a bundled world's name (${bundled}), or a bare level file.
The exit status is 0 when done, 1 for bad input or a failure, and 2 for wrong usage.

Examples:

	throng serve town
	throng init level.glb my-world
	throng check my-world`

type commands struct {
	Serve     serveCommand     `cmd:"" help:"Run a world in real time, for clients to join."`
	Init      initCommand      `cmd:"" help:"Write a commented starter world round a level, or copy a bundled world to edit."`
	Check     checkCommand     `cmd:"" help:"Report every mistake in a world, with its file, line and column."`
	Character characterCommand `cmd:"" help:"List the meshes and clips of a character's model."`
	Bake      bakeCommand      `cmd:"" help:"Work out the navmesh, spawn points and light, and write them."`
	Export    exportCommand    `cmd:"" help:"Write the bake as another engine takes it."`
	Route     routeCommand     `cmd:"" help:"Find the shortest routes between pairs of points."`
	Simulate  simulateCommand  `cmd:"" help:"Run a world headless, for any seeds and variants, and write the results and a report."`
	Report    reportCommand    `cmd:"" help:"Write one report from run folders, made on one machine or many."`
	Replay    replayCommand    `cmd:"" help:"Run a recording again, and check that it reaches the same state."`
	Bots      botsCommand      `cmd:"" help:"Join a server with players that walk, and report bytes, delay and errors."`
	Validate  validateCommand  `cmd:"" help:"Compare the movement models with measured people."`
	Schema    schemaCommand    `cmd:"" help:"Print the JSON Schema of a world file."`

	JSON    bool            `name:"json" help:"Print the result as JSON, for scripts."`
	Version cli.VersionFlag `help:"Print the version, and those of the wire and the file formats."`
}

func main() {
	program := cli.NewProgram("throng", description)
	os.Exit(run(program.Interruptible(), program, os.Args[1:]))
}

// words are what the help and the grammar refer to as ${name}.
var words = kong.Vars{
	"bundled": strings.Join(world.Bundled(), ", "),
	"targets": strings.Join(export.Targets(), ","),
	"world":   "A world.json, its folder, a bundled world's name, or a bare level file.",
}

func run(ctx context.Context, program *cli.Program, args []string) int {
	var grammar commands
	switch {
	case len(args) == 0:
		program.Out = program.Err
		program.Parse(&grammar, []string{"--help"}, words)
		return cli.Usage
	case args[0] == "help":
		args = slices.Concat(args[1:], []string{"--help"})
	case args[0] == "version":
		args = slices.Concat([]string{"--version"}, args[1:])
	}
	parsed, status := program.Parse(&grammar, args, words)
	if parsed == nil {
		return status
	}
	s := &invocation{Program: program, ctx: ctx, json: grammar.JSON, progress: cli.NewProgress(program.Err)}
	err := parsed.Run(s)
	s.progress.Close()
	return program.Status(err)
}
