package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"strings"

	"github.com/throng-crowd/throng/internal/bake"
	"github.com/throng-crowd/throng/internal/cli"
	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/world"
)

// invocation is what every command is given.
type invocation struct {
	*cli.Program
	ctx      context.Context
	json     bool
	progress *cli.Progress
	warnings diag.List // so far
}

// Warn prints problems that do not stop the command, and keeps them for its result.
func (s *invocation) Warn(problems diag.List) {
	s.Program.Warn(problems)
	s.warnings = append(s.warnings, problems...)
}

// print writes a result: the text for people, or for scripts the value, an object, with the "warnings" so far.
func (s *invocation) print(value any, text string) error {
	if !s.json {
		return s.Print(false, nil, text)
	}
	var object map[string]json.RawMessage
	data, err := json.Marshal(value)
	if err = cmp.Or(err, json.Unmarshal(data, &object)); err != nil {
		return err
	}
	object["warnings"], err = json.Marshal(append(diag.List{}, s.warnings.Sorted()...))
	if err != nil {
		return err
	}
	return s.Print(true, object, "")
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
	World   nameArg `arg:"" help:"${world}"`
	Variant string  `placeholder:"NAME" help:"One of the world's variants."`
	cli.ThreadsFlag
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
