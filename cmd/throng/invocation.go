package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/throng-crowd/throng/internal/bake"
	"github.com/throng-crowd/throng/internal/cli"
	"github.com/throng-crowd/throng/internal/world"
)

// invocation is what every command is given.
type invocation struct {
	*cli.Program
	ctx      context.Context
	json     bool
	progress *cli.Progress
}

// print writes a result: the value for scripts, or the text for people.
func (s *invocation) print(value any, text string) error {
	if !s.json {
		_, err := fmt.Fprint(s.Out, text)
		return err
	}
	encoder := json.NewEncoder(s.Out)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// nameArg is an argument that cannot be empty, as an unset shell variable would leave it.
type nameArg string

func (n nameArg) Validate() error {
	if n == "" {
		return errors.New("the name is empty")
	}
	return nil
}

// worldFlags choose a world, for the commands that bake it.
type worldFlags struct {
	World   nameArg     `arg:"" help:"${world}"`
	Variant string      `placeholder:"NAME" help:"One of the world's variants."`
	Threads cli.Threads `placeholder:"N" help:"How many cores to use; the result is the same. Default: all."`
}

func (s *invocation) load(f worldFlags, light string) (*world.World, error) {
	w, err := world.Load(string(f.World), world.Options{Variant: f.Variant, Light: light})
	if err == nil {
		s.Warn(w.Warnings)
	}
	return w, err
}

func (s *invocation) bake(w *world.World, options bake.Options) (*bake.Level, error) {
	options.Progress = s.showBake
	level, err := bake.Open(s.ctx, w, options)
	s.progress.Close()
	if err == nil {
		s.Warn(level.Report.Warnings)
	}
	return level, err
}

func (s *invocation) showBake(stage bake.Stage, done, total int) {
	s.progress.Update(string(stage), done, total)
}

// printFiles lists the files that a command wrote, then any advice.
func (s *invocation) printFiles(files []string, advice string) error {
	return s.print(map[string]any{"files": files}, wrote(files)+advice)
}

func wrote(files []string) string { return "wrote " + strings.Join(files, "\nwrote ") + "\n" }
