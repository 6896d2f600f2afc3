package main

import (
	"slices"
	"testing"

	"github.com/throng-crowd/throng/internal/cli"
)

func TestCharacterListsWhatAnNPCMayName(t *testing.T) {
	const file = "../../assets/characters/child.glb"
	got := result[characterResult](t, cli.Done, "character", file)
	if got.Height < 1 || got.Height > 1.5 || len(got.Meshes) == 0 || !slices.Contains(got.Clips, "wave") || got.Plays["walk"] != "walk" {
		t.Errorf("got %+v", got)
	}
	out, _ := throng(t, cli.Done, "character", file)
	holds(t, out, "meshes:", `"walk" for walk`)
	_, log := throng(t, cli.Failed, "character", "nobody.glb")
	holds(t, log, "nobody.glb")
}
