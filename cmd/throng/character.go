package main

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/throng-crowd/throng/internal/character"
	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/files"
)

type characterCommand struct {
	File nameArg `arg:"" help:"A character's .glb or .gltf file."`
}

func (characterCommand) Help() string {
	return `These are the names that an NPC's "hide" and "clips" take. Beside a clip stands what it is played for if "clips" says nothing.

Example:

	throng character hero.glb`
}

type characterResult struct {
	Height    float64           `json:"height"`
	Triangles int               `json:"triangles"`
	Bones     int               `json:"bones"`
	Meshes    []string          `json:"meshes"`
	Clips     []string          `json:"clips"`
	Plays     map[string]string `json:"plays"` // the file's clip for each standard one; empty for a still pose
}

func (c *characterCommand) Run(s *invocation) error {
	file := files.Find(string(c.File))
	outline, err := character.Survey(config.File{Ref: file})
	if err != nil {
		return err
	}
	model, err := character.Load(file, character.Settings{})
	if err != nil {
		return err
	}
	s.Warn(model.Warnings)
	result := characterResult{
		Height: math.Round(100*float64(model.Height)) / 100, Triangles: len(model.Levels[0].Indices) / 3, Bones: len(model.Bones),
		Meshes: outline.Meshes, Clips: append([]string{}, outline.Clips...), Plays: map[string]string{},
	}
	for _, name := range character.Standard {
		result.Plays[name] = model.Clips[model.Clip(name)].Name
	}
	return s.print(result, result.text())
}

func (r *characterResult) text() string {
	var text strings.Builder
	fmt.Fprintf(&text, "%g m high, %s, %s, %s\n\nmeshes:\n", r.Height, count(r.Triangles, "triangle"), count(r.Bones, "bone"), count(len(r.Clips), "clip"))
	for _, mesh := range r.Meshes {
		fmt.Fprintf(&text, "  %q\n", mesh)
	}
	if len(r.Clips) > 0 {
		fmt.Fprint(&text, "\nclips:\n")
	}
	for _, clip := range r.Clips {
		fmt.Fprintf(&text, "  %q", clip)
		if roles := slices.DeleteFunc(slices.Clone(character.Standard), func(name string) bool { return r.Plays[name] != clip }); len(roles) > 0 {
			fmt.Fprintf(&text, " for %s", strings.Join(roles, ", "))
		}
		fmt.Fprintln(&text)
	}
	return text.String()
}
